"""The rows behind a cell: the user's own, with what the models made of them."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any, get_args

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from jupyter_tracker.cohorts.columns import to_arrow
from jupyter_tracker.errors import TrackerError, listing
from jupyter_tracker.metrics.task import Label
from jupyter_tracker.store.answers import Answers
from jupyter_tracker.store.parquet import StoredTable
from jupyter_tracker.tracking.pairing import Pairing
from jupyter_tracker.views.rows import RowSet, Source
from jupyter_tracker.views.shapes.detail import RowOutcome

Reader = Callable[[], Any]


def row_set(pairing: Pairing, outcome: str | None = None, sort: str | None = None, descending: bool = False) -> RowSet:
    index, dataset = pairing.snapshot.index, pairing.dataset
    taken = set(dataset.columns)

    def free(name: str) -> str:
        """The user's columns keep their names."""
        while name in taken:
            name += "_"
        taken.add(name)
        return name

    def stored(name: str) -> Any:
        file, field = dataset.columns[name]
        return StoredTable(pairing.handle.store.objects, file, dataset.rows).read([field])[0]

    def level(place: int) -> Any:
        return to_arrow(index.get_level_values(place).to_series())

    results = [Source(free(name), "result", cache(read)) for name, read in _results(pairing)]
    levels = [
        Source(free("index" if name is None else str(name)), "index", cache(partial(level, place)))
        for place, name in enumerate(index.names)
    ]
    target = [Source(name, "result", partial(stored, name)) for name in dataset.columns if name == dataset.target]
    others = [Source(name, "data", partial(stored, name)) for name in dataset.columns if name != dataset.target]
    rows = RowSet(index, [*levels, *target, *results, *others], _positions(pairing, outcome))
    return rows if sort is None else rows.sorted(sort, descending)


def _positions(pairing: Pairing, outcome: str | None) -> NDArray[Any]:
    if outcome is not None and outcome not in get_args(RowOutcome):
        raise TrackerError(f"The outcome must be one of {listing(get_args(RowOutcome))}, not {outcome!r}.")
    positions, fault = pairing.members
    if fault:
        raise TrackerError(fault)
    if outcome is None:
        return positions
    if outcome in pairing.outcomes:
        return np.compress(pairing.outcomes[outcome][positions], positions)
    if outcome in ("broken", "fixed"):
        raise TrackerError(f"{pairing.unpaired}, so no row is {outcome}. Name another model as the baseline.")
    raise TrackerError(
        f"A regression's rows are not {outcome}, only nearer or farther. Sort them by model_error, or ask for those "
        "that are 'broken' or 'fixed': farther from the true value than the baseline's prediction, or nearer."
    )


def _results(pairing: Pairing) -> Iterator[tuple[str, Reader]]:
    truth = pairing.snapshot.truth
    if pairing.outcomes:
        yield "outcome", partial(_outcome, pairing)
    for role, answers in zip(("model", "baseline"), pairing.answers, strict=False):
        for name, read in _answers(pairing, answers):
            yield f"{role}_{name}", read
    if truth.task == "regression" and pairing.baseline:

        def growth() -> Any:
            now, before = (np.abs(answers.prediction - truth.target) for answers in pairing.answers)
            return pa.array(now - before)

        yield "error_growth", growth


def _answers(pairing: Pairing, answers: Answers) -> Iterator[tuple[str, Reader]]:
    truth = pairing.snapshot.truth
    if truth.task == "regression":
        yield "prediction", lambda: pa.array(answers.prediction)
        yield "error", lambda: pa.array(answers.prediction - truth.target)
        return
    yield "prediction", lambda: _labeled(answers.prediction, answers.labels)
    if answers.evaluation.has_scores and (positive := truth.positive) is not None:
        yield "score", lambda: pa.array(answers.scores(positive))
    elif answers.evaluation.has_scores:
        both = cache(lambda: answers.scores_of(answers.prediction, truth.target))
        yield "score", lambda: pa.array(both()[0], from_pandas=True)
        yield "true_class_score", lambda: pa.array(both()[1])


def _outcome(pairing: Pairing) -> Any:
    rows = pairing.outcomes
    both = "both " if pairing.baseline else ""
    names: list[Label] = [*(name if name in ("broken", "fixed") else both + name for name in rows), "same"]
    return _labeled(np.select([*rows.values()], [*range(len(rows))], len(rows)), names)


def _labeled(codes: NDArray[Any], labels: list[Label]) -> Any:
    """A label that the dataset lacks may be of another type than its own, and then all are text."""
    mixed = len({type(label) for label in labels}) > 1
    return pa.array([*map(str, labels)] if mixed else labels).take(codes)
