"""Checks a model's answer against the targets, and turns it into the record that metrics read."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.errors import TrackerError, listing
from jupyter_tracker.inputs.classes import refuse_contradiction, unnamed_columns, with_named_classes
from jupyter_tracker.inputs.labels import as_label, as_numbers, factorize, has_fractions, positive_place
from jupyter_tracker.inputs.models.answer import Answer, Family
from jupyter_tracker.inputs.overlap import NAME_THEM, check_overlap
from jupyter_tracker.inputs.spelling import Spellings
from jupyter_tracker.metrics.task import Floats, Label, Truth


@dataclass(frozen=True)
class Scored:
    prediction: NDArray[Any]
    """Values, or positions in `labels`."""
    labels: list[Label] = field(default_factory=list)
    """The dataset's classes, then any others that the model predicts or scores."""
    scores: dict[int, Floats] = field(default_factory=dict)
    """By position in `labels`. Empty, or with an entry for at least each of the dataset's classes."""
    probabilities: bool = False
    scored_class: int | None = None
    """The class that a single score was for; the other class's is derived from it."""
    threshold: float | None = None
    notes: list[str] = field(default_factory=list)


def check_shapes(answer: Answer, rows: int) -> Answer:
    """One finite answer per row, with single columns flattened."""
    checked: dict[str, Any] = {}
    for what in ("predictions", "scores", "output"):
        array = getattr(answer, what)
        if array is None:
            continue
        if array.ndim == 0 or len(array) != rows:
            raise TrackerError(
                f"The table has {rows:,} rows, but the model's {what} has {len(array) if array.ndim else 1:,}. "
                "It must give one per row; if it takes something other than the table, pass that as inputs=."
            )
        array = array.reshape(rows) if array.size == rows else array
        if array.ndim > (1 if what == "predictions" else 2):
            raise TrackerError(
                f"The model's {what} has the shape {array.shape}, not one value per row. "
                "Register one target at a time, and give a column for each class as scores=."
            )
        checked[what] = array
    return replace(answer, **checked)


def settle_output(answer: Answer, family: Family, classes: Any) -> Answer:
    """Tells predictions from scores, and applies the user's names for the model's classes."""
    output = answer.output
    if output is not None:
        fractions = has_fractions(output) or (answer.coded and output.dtype.kind == "f")
        if family == "classification" and (output.ndim == 2 or fractions):
            answer = replace(answer, output=None, scores=output)
        else:
            answer = replace(answer, output=None, predictions=output)
    return answer if classes is None else with_named_classes(answer, classes)


def score_regression(answer: Answer) -> Scored:
    if answer.predictions is None or answer.predictions.ndim > 1:
        raise TrackerError("A regression needs one predicted value per row: give predictions=, not class scores.")
    return Scored(_finite(answer.predictions, "predictions"))


def score_classification(answer: Answer, truth: Truth, threshold: float | None) -> Scored:
    """A single score is for the positive class, unless the model says otherwise."""
    labels = list(truth.classes)
    known = Spellings(truth.classes)

    def place(label: Any) -> int:
        found = known.place(as_label(label))
        if found is None:
            labels.append(as_label(label))
        return len(labels) - 1 if found is None else found

    named = [place(label) for label in answer.classes or ()]
    known = Spellings(labels)
    scored = Scored(np.empty(0), labels)
    if answer.predictions is not None:
        if threshold is not None:
            raise TrackerError("threshold= applies only where scores alone are given, and this model predicts labels.")
        codes, said = factorize(answer.predictions)
        if (codes < 0).any():
            raise _not_finite(codes < 0, "predictions")
        places = [place(label) for label in said]
        scored = replace(scored, prediction=np.array(places, np.int16 if len(labels) < 2**15 else np.int32)[codes])
    if answer.scores is not None:
        scored = _with_scores(scored, answer, named, truth)
        if answer.predictions is not None and not answer.coded:
            refuse_contradiction(scored.scores, scored.prediction, truth.classes)
    if answer.predictions is None:
        scored = _with_derived_labels(scored, truth, threshold)
    scored.notes.extend(check_overlap(scored.prediction, labels, named, truth, answer.confirmed))
    return scored


def _finite(values: NDArray[Any], what: str) -> Floats:
    numbers = as_numbers(values.reshape(-1))
    if numbers is None:
        raise TrackerError(
            f"The {what} must be numbers, but they include {listing(factorize(values.reshape(-1))[1], 3)}."
        )
    numbers = numbers.reshape(values.shape)
    if not np.isfinite(numbers).all():
        raise _not_finite(~np.isfinite(numbers).reshape(len(values), -1).all(axis=1), what)
    return numbers


def _not_finite(rows: Any, what: str) -> TrackerError:
    return TrackerError(
        f"{rows.sum():,} of the {what} are missing, NaN or infinite, the first at position {rows.argmax():,}. "
        "Look for missing or extreme inputs in those rows, and correct or drop them."
    )


def _with_scores(scored: Scored, answer: Answer, named: list[int], truth: Truth) -> Scored:
    assert answer.scores is not None
    scores, probabilities = _on_scale(_finite(answer.scores, "scores"), answer.scale, scored.notes)
    if scores.ndim == 2 or len(named) == 1:
        scores = scores.reshape(len(scores), -1)
        places = named or unnamed_columns(scores, scored.prediction, truth, scored.notes)
        if len(places) != scores.shape[1]:
            raise TrackerError(f"There are {scores.shape[1]} columns of scores for {len(places)} classes. {NAME_THEM}")
        columns = dict.fromkeys(
            range(len(truth.classes)),
            np.zeros(len(scores)) if probabilities else np.full(len(scores), scores.min() - 1),
        )
        columns |= {place: np.ascontiguousarray(column) for place, column in zip(places, scores.T, strict=True)}
        return replace(scored, scores=columns, probabilities=probabilities)
    if len(named or truth.classes) != 2:
        raise TrackerError(
            f"One score per row suits two classes, but there are more: {listing(scored.labels)}. "
            "Give a column of scores for each class, or pass task='regression' if these are quantities."
        )
    if answer.coded:
        other, own = named or unnamed_columns(np.c_[-scores, scores], scored.prediction, truth, scored.notes)
    else:
        own = 1 if truth.positive is None else truth.positive
        if answer.scored_label is not None:
            own = positive_place(answer.scored_label, "binary", truth.classes)
        other = 1 - own
        scored.notes.append(f"The score is taken to be for the class {truth.classes[own]!r}.")
    columns = dict.fromkeys(range(len(truth.classes)), np.zeros(len(scores)))
    columns |= {own: scores, other: 1 - scores if probabilities else -scores}
    return replace(scored, scores=columns, probabilities=probabilities, scored_class=own)


def _on_scale(scores: Floats, scale: str, notes: list[str]) -> tuple[Floats, bool]:
    """The scores, with logits turned into probabilities, and whether they are probabilities."""
    in_range = bool(scores.min() >= -1e-6 and scores.max() <= 1 + 1e-6)
    # Probabilities that were rounded for a file add up only roughly.
    probabilities = in_range and (scores.ndim == 1 or np.allclose(scores.sum(axis=1), 1, rtol=0, atol=0.021))
    if scale == "logit" or (scale == "network" and not probabilities):
        from scipy.special import expit, softmax

        notes.append("The model's outputs are logits, and were turned into probabilities.")
        return (expit(scores) if scores.ndim == 1 else softmax(scores, axis=1)), True
    if scale == "margin" or not probabilities:
        notes.append("The scores are not probabilities, so there is no log loss.")
    return scores, probabilities and scale != "margin"


def _with_derived_labels(scored: Scored, truth: Truth, threshold: float | None) -> Scored:
    own = truth.positive if scored.scored_class is None else scored.scored_class
    if own is None or len(scored.scores) > 2 or (scored.scored_class is None and threshold is None):
        if threshold is not None:
            raise TrackerError("threshold= applies to two classes only. With more, the highest score decides.")
        places = np.array(list(scored.scores), np.int16)
        return replace(scored, prediction=places[np.argmax(list(scored.scores.values()), axis=0)])
    if threshold is not None and truth.positive is not None:
        own = truth.positive if scored.probabilities else own
    threshold = 0.5 if threshold is None else float(threshold)
    if not np.isfinite(threshold):
        raise TrackerError(f"threshold= must be a finite number, not {threshold}.")
    scored.notes.append(f"A row is predicted {scored.labels[own]!r} where its score is at least {threshold:g}.")
    prediction = np.where(scored.scores[own] >= threshold, own, 1 - own).astype(np.int16)
    return replace(scored, prediction=prediction, threshold=threshold)
