"""Computes metrics for every model and cohort of one dataset."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.analysis.threads import threaded
from jupyter_tracker.cohorts.columns import Column, Mask
from jupyter_tracker.cohorts.masks import mask
from jupyter_tracker.cohorts.parser import parse
from jupyter_tracker.errors import DamagedFileError, RuleError
from jupyter_tracker.metrics.catalog import LACKING, Metric
from jupyter_tracker.metrics.intervals import wilson
from jupyter_tracker.metrics.membership import Membership
from jupyter_tracker.metrics.tally import Need, Outputs, Tally, TargetSums
from jupyter_tracker.metrics.task import Floats, Truth

Loader = Callable[[Collection[Need]], Outputs]

# Models are loaded in batches of about this many scores, which bounds memory however many there are.
_BATCH_SCORES = 16_000_000


@dataclass(frozen=True)
class Grid:
    """One metric, shaped (models, cohorts)."""

    values: Floats
    low: Floats
    high: Floats
    notes: NDArray[np.object_]

    @classmethod
    def undefined(cls, shape: tuple[int, int], note: str | None = None) -> "Grid":
        values, low, high = np.full((3, *shape), np.nan)
        return cls(values, low, high, np.full(shape, note, object))


@dataclass(frozen=True)
class Measurement:
    sizes: Floats
    """Each cohort's rows; NaN where its rule does not apply to the dataset."""
    grids: dict[str, Grid]

    @classmethod
    def failed(cls, shape: tuple[int, int], metrics: Sequence[Metric], reason: str) -> "Measurement":
        return cls(np.full(shape[1], np.nan), {metric.id: Grid.undefined(shape, reason) for metric in metrics})


def select_rows(
    rules: Sequence[str | None], table: Mapping[str, Column], rows: int, weights: Floats | None = None
) -> tuple[Membership, dict[int, str]]:
    """The cohorts, and why some do not apply to the table. None stands for every row."""
    faults = {}

    def rows_of(place: int, rule: str | None) -> Mask:
        try:
            return np.ones(rows, bool) if rule is None else mask(parse(rule), table)
        except (RuleError, DamagedFileError) as error:
            faults[place] = getattr(error, "reason", str(error))
            return np.zeros(rows, bool)

    return Membership(map(rows_of, range(len(rules)), rules), rows, weights), faults


def measure(
    truth: Truth,
    table: Mapping[str, Column],
    rules: Sequence[str | None],
    models: Sequence[Loader],
    metrics: Sequence[Metric],
    intervals: bool,
) -> Measurement:
    rows, needs = len(truth.target), {metric.needs for metric in metrics}
    cohorts, faults = select_rows(rules, table, rows, truth.weights)
    target = TargetSums(truth, cohorts)
    grids = {metric.id: Grid.undefined((len(models), len(rules))) for metric in metrics}

    def load(loader: Loader) -> Outputs | str:
        try:
            return loader(needs)
        except DamagedFileError as error:
            return str(error)

    step = max(1, _BATCH_SCORES // (rows * max(1, len(truth.scored_classes))))
    with threaded(rows) as each:
        for first in range(0, len(models) if rules else 0, step):
            loaded = dict(enumerate(each(load, models[first : first + step]), first))
            sound = {place: outputs for place, outputs in loaded.items() if isinstance(outputs, Outputs)}
            tally = Tally(target, list(sound.values()), each)
            for metric in metrics:
                grid = grids[metric.id]
                if sound:
                    _fill(grid, list(sound), metric, tally, intervals)
                for place, outputs in loaded.items():
                    if isinstance(outputs, str) or not outputs.has(metric.needs):
                        _blank(grid, place, outputs if isinstance(outputs, str) else LACKING[metric.needs])

    sizes = cohorts.sizes.astype(float)
    for grid in grids.values():
        _blank(grid, np.s_[:, sizes == 0], "the cohort has no rows")
        for place, reason in faults.items():
            _blank(grid, np.s_[:, place], f"the cohort does not apply to this dataset: {reason}")
    sizes[list(faults)] = np.nan
    return Measurement(sizes, grids)


def headline_value(metric: Metric, truth: Truth, outputs: Outputs) -> float | None:
    """A metric on all rows."""
    value = measure(truth, {}, [None], [lambda _: outputs], [metric], False).grids[metric.id].values[0, 0]
    return float(value) if np.isfinite(value) else None


def _fill(grid: Grid, places: list[int], metric: Metric, tally: Tally, intervals: bool) -> None:
    with np.errstate(over="ignore", invalid="ignore"):
        figures = metric.compute(tally)
    notes = np.full(figures.values.shape, None, object)
    overflowed = ~np.isfinite(figures.values)
    for where, note in [(overflowed, "the errors are too large to add up"), *figures.notes]:
        notes[where] = note
    grid.values[places], grid.notes[places] = np.where(overflowed, np.nan, figures.values), notes
    if intervals and figures.trials is not None and tally.truth.weights is None:
        grid.low[places], grid.high[places] = wilson(figures.values, figures.trials)


def _blank(grid: Grid, where: Any, note: str) -> None:
    grid.values[where] = grid.low[where] = grid.high[where] = np.nan
    grid.notes[where] = note
