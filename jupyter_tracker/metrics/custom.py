"""Makes a metric of a user's function."""

import inspect
import re
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

import numpy as np

from jupyter_tracker.errors import TrackerError
from jupyter_tracker.metrics.catalog import Better, Metric
from jupyter_tracker.metrics.rowwise import FromRows, Rows, UndefinedError
from jupyter_tracker.metrics.tally import Need, Outputs
from jupyter_tracker.metrics.task import Truth

FAILED = "the function raised"
_NEEDS: dict[str, Need] = {"y_score": "scores", "y_prob": "probabilities", "y_proba": "probabilities"}


def metric(
    function: Callable[..., Any],
    *,
    name: str | None = None,
    better: Literal["higher", "lower"] | None = None,
    needs: Literal["predictions", "scores", "probabilities"] | None = None,
) -> Metric:
    """Describes a function of (y_true, y_pred) for `compare`, where its own names do not.

    By scikit-learn's convention, higher is better if its name ends in _score, and lower if in _loss, _error or
    _deviance. It gets scores if its second parameter is y_score, and probabilities if y_prob or y_proba.
    """
    if better not in (None, "higher", "lower") or needs not in (None, "predictions", "scores", "probabilities"):
        raise TrackerError("better= is 'higher' or 'lower', and needs= is 'predictions', 'scores' or 'probabilities'.")
    if hasattr(function, "_score_func"):  # One of scikit-learn's scorers.
        scorer: Any = function
        better = better or ("higher" if scorer._sign > 0 else "lower")
        needs = needs or ("predictions" if scorer._response_method in (None, "predict") else "scores")
        function = partial(scorer._score_func, **scorer._kwargs)
    own_name = getattr(getattr(function, "func", function), "__name__", type(function).__name__).strip("<>")
    try:
        parameters = inspect.signature(function).parameters
    except (TypeError, ValueError):
        raise TrackerError(
            f"A metric is an id such as 'f1', or a function of (y_true, y_pred), not {function!r}."
        ) from None
    need = needs or _NEEDS.get([*parameters, "", ""][1], "predictions")
    by_name: Better = (
        "lower" if re.search("_(loss|error|deviance)$", own_name) else "higher" if own_name.endswith("_score") else None
    )
    name = name or own_name
    call = partial(_call, function, name, need, {*parameters} - {*getattr(function, "keywords", ())})
    description = f"Your function {own_name}."
    tasks: Any = ("binary", "multiclass", "regression")
    # A user's function may not be safe to run in threads.
    return Metric(
        name, name, description, better or by_name, tasks, need, FromRows(call, in_threads=False), from_catalog=False
    )


def _call(function: Any, name: str, need: Need, free: set[str], truth: Truth, model: Outputs, rows: Rows) -> float:
    target, answer, options = truth.target.take(rows), model.prediction.take(rows), dict[str, Any]()
    bound = getattr(function, "keywords", {})
    if truth.weights is not None:
        if "sample_weight" not in free:
            raise TrackerError(f"The dataset has weights, and {name} takes no sample_weight. Add that parameter.")
        options["sample_weight"] = truth.weights.take(rows)
    if truth.task != "regression":
        labels = np.array(truth.classes, None if len({*map(type, truth.classes)}) == 1 else object)
        if need == "predictions":
            if answer.max() >= len(labels):
                raise UndefinedError("the model predicts labels that the dataset lacks")
            answer = labels[answer]
        else:
            assert model.scores is not None
            # Without pos_label, scikit-learn takes a single score to be for the last class.
            chosen = truth.scored_classes if "pos_label" in free or truth.positive is None else [1]
            if "pos_label" in bound and truth.positive is not None:
                chosen = [truth.classes.index(bound["pos_label"])] if bound["pos_label"] in truth.classes else chosen
            answer = np.column_stack([model.scores[code].take(rows) for code in chosen])
            answer = answer[:, 0] if len(chosen) == 1 else answer
            options |= {"labels": labels} if "labels" in free else {}
        target = labels[target]
        options |= {"pos_label": labels[truth.positive]} if "pos_label" in free and truth.positive is not None else {}
    # Undefined is not 0. But in an average, scikit-learn would drop such a class, and so reward ignoring it.
    takes_nan = "zero_division" in free and "jaccard_score" not in repr(function)
    options |= {"zero_division": np.nan} if takes_nan and bound.get("average", "binary") == "binary" else {}
    try:
        with warnings.catch_warnings(action="ignore"):
            value = float(function(target, answer, **options))
    except Exception as error:  # It may fail on one odd cohort, such as one with a single class.
        raise UndefinedError(f"{FAILED} {type(error).__name__}: {str(error)[:200]}") from error
    if not np.isfinite(value):
        raise UndefinedError(f"the function returned {value}")
    return value
