"""Takes predictions and scores that were made elsewhere."""

from itertools import product, takewhile
from typing import Any

import pandas as pd

from jupyter_tracker.errors import listing
from jupyter_tracker.inputs.labels import factorize
from jupyter_tracker.inputs.models.answer import Answer
from jupyter_tracker.inputs.sample import Sample, is_name
from jupyter_tracker.inputs.spelling import loose_value
from jupyter_tracker.inputs.tables.frames import to_numpy


def given_answer(sample: Sample, predictions: Any, scores: Any) -> Answer:
    answer = Answer()
    if predictions is not None:
        answer.predictions = _column(sample, predictions, "the predictions").to_numpy()
    if isinstance(scores, dict) and len(scores) == 1:
        [(answer.scored_label, column)] = scores.items()
        answer.scores = _column(sample, column, "the scores").to_numpy()
    elif isinstance(scores, dict):
        columns = {label: _column(sample, each, f"the scores of {label!r}") for label, each in scores.items()}
        answer.scores, answer.classes = pd.concat(columns.values(), axis=1).to_numpy(), list(columns)
    elif is_name(scores):
        answer.scores = _column(sample, scores, "the scores").to_numpy()
    elif isinstance(scores, list | tuple) and scores and all(isinstance(name, str) for name in scores):
        answer.scores = pd.concat([_column(sample, name, "the scores") for name in scores], axis=1).to_numpy()
        answer.classes = _labels_in(list(scores), sample)
    elif scores is not None:
        values = sample.beside(scores, "the scores")
        answer.scores = to_numpy(values)
        answer.classes = _labels_in(list(getattr(values, "columns", ())), sample)
    answer.family = None if scores is None else "classification"
    return answer


def _column(sample: Sample, given: Any, what: str) -> pd.Series:
    if is_name(given):
        sample.outputs.append(sample.table.label(given))
    return sample.series(given, what)


def _labels_in(names: list[Any], sample: Sample) -> list[Any] | None:
    """The classes that score columns are named after, as `cat`, `p_cat` or `P(cat)`, if they all are."""
    if len(names) < 2 or names == list(range(len(names))):
        return None
    labels = {loose_value(label): label for label in factorize(sample.target)[1]}
    if set(labels) <= set(map(loose_value, names)):
        return names
    texts = [str(name) for name in names]
    start, end = _shared_start(texts), _shared_start([text[::-1] for text in texts])
    # The labels may themselves share a start or an end, as class_a and class_b do.
    for before, after in product(range(start, -1, -1), range(end, -1, -1)):
        middles = [text[before : len(text) - after] for text in texts]
        if set(labels) <= set(map(loose_value, middles)):
            return [labels.get(loose_value(middle), middle) for middle in middles]
    sample.notes.append(f"The score columns {listing(names, 4)} do not name the classes, so their order counts.")
    return None


def _shared_start(texts: list[str]) -> int:
    return sum(1 for _ in takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False)))
