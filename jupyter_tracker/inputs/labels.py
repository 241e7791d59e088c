"""Decides a dataset's task and classes, and writes labels as positions in that list."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from jupyter_tracker.cohorts.columns import clean
from jupyter_tracker.errors import TrackerError, listing
from jupyter_tracker.inputs.models.answer import Answer, Family
from jupyter_tracker.inputs.sample import Sample
from jupyter_tracker.inputs.spelling import Spellings, loose_value
from jupyter_tracker.inputs.tables.cells import DOUBTFUL
from jupyter_tracker.metrics.task import Floats, Label, Truth

MAX_CLASSES = 1_000
_SURELY_CLASSES = 20
"""Whole numbers with more distinct values than this could as well be counts."""


def as_label(value: Any) -> Label:
    value = value.item() if isinstance(value, np.generic) and value.dtype.kind != "M" else value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, bool | int | float):
        return value
    return clean(value.decode(errors="replace") if isinstance(value, bytes) else str(value))


def factorize(values: Any) -> tuple[NDArray[np.intp], list[Label]]:
    """Each row's position among the distinct labels, or -1 where it is missing, and those labels."""
    codes, distinct = pd.factorize(values)
    places: dict[Label, int] = {}
    merged = [places.setdefault(as_label(value), len(places)) for value in distinct.tolist()]
    return (codes if len(places) == len(merged) else np.array([*merged, -1])[codes]), list(places)


def in_order(labels: Sequence[Label]) -> list[Label]:
    return sorted(labels, key=lambda label: (isinstance(label, str), label))


def as_numbers(values: Any) -> Floats | None:
    """None where any value is no number."""
    try:
        numbers: Floats = pd.Series(values).to_numpy(np.float64, na_value=np.nan)
    except (TypeError, ValueError):
        return None
    return None if values.dtype.kind in "mM" else numbers


def has_fractions(values: Any) -> bool:
    return values.dtype.kind == "f" and bool((np.floor(values) < values).any())


def family_named(task: str | None) -> Family | None:
    if task not in (None, "classification", "binary", "multiclass", "regression"):
        raise TrackerError(f"task= is 'classification', 'binary', 'multiclass' or 'regression', not {task!r}.")
    return None if task is None else "regression" if task == "regression" else "classification"


def infer_family(target: pd.Series, answer: Answer) -> Family:
    """For a model that does not say whether it classifies."""
    said = answer.arrays()[0]
    if answer.scores is not None or said.size > len(said) or target.dtype.kind not in "iuf":
        return "classification"
    distinct = target.unique()
    if has_fractions(distinct):
        return "regression"
    if len(distinct) <= 2:
        return "classification"
    if has_fractions(said):
        return "regression"
    if len(distinct) > _SURELY_CLASSES:
        raise TrackerError(
            f"The target has {len(distinct):,} distinct whole numbers, which could be classes or quantities. "
            "Say which with task='classification' or task='regression'."
        )
    return "classification"


def regression_truth(target: pd.Series, weights: Floats | None) -> Truth:
    values = as_numbers(target)
    if values is None or not np.isfinite(values).all():
        odd = target[~np.isfinite(pd.to_numeric(target.astype(str), errors="coerce"))]
        raise TrackerError(
            f"A regression needs finite numbers as its target, but row {odd.index[0]} has {str(odd.iloc[0])!r}. "
            "Correct it, or pass task='classification' if the target holds classes."
        )
    return Truth("regression", [], None, values, weights)


def classification_truth(sample: Sample, answer: Answer, task: str | None, positive: Any) -> Truth:
    """The classes are the target's labels and the model's. Where both have one, the model's spelling stands."""
    weights = sample.weights
    codes, labels = factorize(sample.target)
    if len(labels) > MAX_CLASSES:
        raise TrackerError(
            f"The target has {len(labels):,} distinct values, and the limit is {MAX_CLASSES:,} classes. "
            "If it is a quantity, use a regression model or pass task='regression'."
        )
    known = Spellings(map(as_label, answer.classes or ()))
    labels = [*map(known.respell, labels)]
    _refuse_twins(labels, known.known)
    _refuse_doubtful(sample, labels, answer)
    classes = list(dict.fromkeys([*labels, *known.known]))
    if len(classes) == 1:
        classes = _with_second_class(classes[0], answer, positive)
    classes = in_order(classes)
    if len(classes) > 2 and task == "binary":
        raise TrackerError(f"task='binary' needs two classes, but there are {len(classes)}: {listing(classes)}.")
    target_codes = np.array([classes.index(label) for label in labels], np.int16)[codes]
    if len(classes) > 2 or task == "multiclass":
        return Truth("multiclass", classes, None, target_codes, weights)
    return Truth("binary", classes, 1, target_codes, weights)


def positive_place(label: Any, task: str, classes: Sequence[Label]) -> int:
    if task != "binary":
        holds = f" Its classes are {listing(classes)}." if classes else ""
        raise TrackerError(f"Only a binary task has a positive class, and this one is {task}.{holds}")
    place = Spellings(classes).place(as_label(label))
    if place is None:
        raise TrackerError(f"The positive class must be one of {listing(classes)}, not {label!r}.")
    return place


def _refuse_twins(labels: list[Label], known: list[Label]) -> None:
    spellings = defaultdict(set)
    for label in labels:
        spellings[loose_value(label)].add(label)
    for twins in spellings.values():
        if len(twins) > 1 and not twins <= set(known):
            raise TrackerError(
                f"The target has the labels {listing(in_order(list(twins)))}, which look like one class spelled "
                "in different ways. Spell them alike, or list every class with classes= if they do differ."
            )


def _refuse_doubtful(sample: Sample, labels: list[Label], answer: Answer) -> None:
    """Taking a file's word for "no label" as a class would change the task and every figure."""
    doubtful = [label for label in labels if label in DOUBTFUL]
    if not doubtful or answer.classes or not sample.table.spelled or "keep_default_na" in sample.table.options:
        return
    predicted = [] if answer.predictions is None else factorize(answer.predictions)[1]
    if unconfirmed := [label for label in doubtful if label not in predicted]:
        raise TrackerError(
            f"The target has the value {unconfirmed[0]!r}, which is never predicted. If it means no label, pass "
            f"read_options={{'na_values': [{unconfirmed[0]!r}]}}; if it is a class, {{'keep_default_na': False}}."
        )


def _with_second_class(only: Label, answer: Answer, positive: Any) -> list[Label]:
    predicted = [] if answer.predictions is None else factorize(answer.predictions)[1]
    named = [] if positive is None else [as_label(positive)]
    usual: list[Label] = [False, True] if isinstance(only, bool) else [0, 1] if only in (0, 1) else []
    for others in (named, usual, predicted):
        others = [label for label in others if loose_value(label) != loose_value(only)]
        if len(others) == 1:
            return [only, *others]
    raise TrackerError(f"Every row's target is {only!r}, and nothing names the other class. List both with classes=.")
