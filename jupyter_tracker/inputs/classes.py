"""Works out which class each of a model's outputs stands for."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.errors import TrackerError, listing
from jupyter_tracker.inputs.labels import as_label, factorize, in_order
from jupyter_tracker.inputs.models.answer import Answer
from jupyter_tracker.inputs.overlap import NAME_THEM
from jupyter_tracker.inputs.spelling import Spellings, loose_value
from jupyter_tracker.metrics.task import Floats, Label, Truth

_ENOUGH_ROWS = 20


def with_named_classes(answer: Answer, given: Any) -> Answer:
    """Applies `classes=`: the labels that the model's outputs stand for, in their order."""
    if isinstance(given, str) or not hasattr(given, "__iter__"):
        raise TrackerError(f"classes= is a list of labels, not {given!r}.")
    classes, own = [*map(as_label, given)], [*map(as_label, answer.classes or ())]
    if len(set(classes)) != len(classes) or len(own or classes) != len(classes):
        raise TrackerError(f"classes= must name each of the model's {len(own) or len(set(classes))} classes once.")
    keys = [*map(loose_value, classes)]
    if keys != [*map(loose_value, own)] and {*keys} == {*map(loose_value, own)} and isinstance(own[0], str):
        raise TrackerError(f"The model names its classes itself, in the order {listing(own)}. Leave classes= out.")
    named = replace(answer, classes=classes, confirmed=True)
    if answer.predictions is None or (factorize(answer.predictions)[0] < 0).any():
        return named
    codes, said = factorize(answer.predictions)
    own = own or _outputs_behind(said, classes, answer.scores is not None)
    if [*map(loose_value, own)] == keys or None in (places := [*map(Spellings(own).place, said)]):
        return named
    note = f"The model's {listing(own)} are taken to stand for {listing(classes)}."
    predictions = np.array([classes[place or 0] for place in places], object)[codes]
    return replace(named, predictions=predictions, notes=[*answer.notes, note])


def _outputs_behind(said: list[Label], classes: list[Label], has_scores: bool) -> list[Label]:
    """For predictions that do not come with a list of classes: are they labels already, or codes?"""
    codes: list[Label] = [*range(len(classes))]
    are_labels, are_codes = (None not in map(Spellings(known).place, said) for known in (classes, codes))
    if are_labels and are_codes and not has_scores and {*map(loose_value, classes)} != {*map(str, codes)}:
        raise TrackerError(
            f"The predictions {listing(in_order(said))} could be labels, or positions in classes=. "
            "Give the labels themselves, and leave classes= out."
        )
    if are_labels and (has_scores or not are_codes):
        return classes
    numbers = len(said) == len(classes) and not any(isinstance(label, str) for label in said)
    return codes if are_codes else in_order(said) if numbers else classes


def unnamed_columns(scores: Floats, prediction: NDArray[Any], truth: Truth, notes: list[str]) -> list[int]:
    """Columns with no labels stand for the classes in sorted order, where nothing speaks against that."""
    count, classes = scores.shape[1], truth.classes
    keys = [loose_value(label) for label in classes]
    unclear = f"There are {count} columns of scores, and the target's classes are {listing(classes)}. {NAME_THEM}"
    if len(classes) != count:
        raise TrackerError(unclear)
    order = list(range(count))
    if all(key.lstrip("-").isdecimal() for key in keys):
        # Digits sort one way as numbers and another as text, and a file does not say which they were.
        order, as_text = (sorted(order, key=lambda at: kind(keys[at])) for kind in (int, str))
        if order != as_text:
            best = scores.argmax(axis=1)
            known = prediction if prediction.size else truth.target
            numeric, textual = (np.mean(np.array(each)[best] == known) for each in (order, as_text))
            if prediction.size and max(numeric, textual) > 0.5:
                order = order if numeric >= textual else as_text
            elif isinstance(classes[0], str) or textual > numeric:
                raise TrackerError(f"The labels sort differently as text and as numbers. {unclear}")
    if keys != [str(code) for code in range(count)]:
        notes.append(
            f"The model's outputs are taken to stand for {listing(classes[at] for at in order)}, in that order."
        )
    return order


def refuse_contradiction(scores: dict[int, Floats], prediction: NDArray[Any], labels: list[Label]) -> None:
    """Scores that plainly belong to other classes than the predictions do would give a right accuracy beside a
    wrong ROC AUC. A tuned threshold, or scores that have nothing to do with the predictions, pass.
    """
    if len(prediction) < _ENOUGH_ROWS:
        return
    step = max(1, len(prediction) // 20_000)
    said, columns = prediction[::step], np.array([scores[place][::step] for place in sorted(scores)])
    if len(columns) == 2:
        with np.errstate(all="ignore"):
            contradicts = np.corrcoef(columns[1], said == 1)[0, 1] < -0.5
    else:
        from scipy.optimize import linear_sum_assignment

        table = np.zeros((len(columns), len(columns)))
        known = said < len(columns)
        np.add.at(table, (columns.argmax(axis=0)[known], said[known]), 1 / len(said))
        best = table[linear_sum_assignment(table, maximize=True)].sum()
        contradicts = best > 0.9 and table.trace() < best - 0.2 and table.sum(axis=0).max() < 0.8
    if contradicts:
        raise TrackerError(
            f"The highest score is not the predicted label's, so the scores seem to be for other classes than taken "
            f"({listing(labels)}). Say which class a single score is for with positive=. {NAME_THEM}"
        )
