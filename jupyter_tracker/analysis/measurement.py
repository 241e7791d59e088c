"""Computes metrics, their intervals and their tests for every model and cohort of one dataset."""

from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, fields
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.analysis.threads import WORTHWHILE_ROWS, threaded
from jupyter_tracker.cohorts.columns import Column, Mask
from jupyter_tracker.cohorts.masks import mask
from jupyter_tracker.cohorts.parser import parse
from jupyter_tracker.errors import DamagedFileError, RuleError
from jupyter_tracker.metrics.catalog import LACKING, Metric
from jupyter_tracker.metrics.intervals import FEWEST_IN_A_DENOMINATOR, Uncertainty
from jupyter_tracker.metrics.membership import Membership
from jupyter_tracker.metrics.tally import Bootstrap, Need, Outputs, Tally, TargetSums
from jupyter_tracker.metrics.task import Floats, Truth

Loader = Callable[[Collection[Need]], Outputs]

FEWEST_ROWS = 30
TOO_FEW = "too few rows"
NO_BOOTSTRAP = "it has no interval without a bootstrap"

# Models are loaded in batches of about this many scores, which bounds memory however many there are.
_BATCH_SCORES = 12_000_000


@dataclass(frozen=True)
class Grid:
    """One metric, shaped (models, cohorts)."""

    values: Floats
    low: Floats
    high: Floats
    delta_low: Floats
    delta_high: Floats
    p: Floats
    spread: Floats
    """The standard deviation over folds, or over a family's members."""
    notes: NDArray[np.object_]
    withheld: NDArray[np.object_]
    """Why the cell's change gets no verdict of better or worse, whatever its p."""

    @classmethod
    def undefined(cls, shape: tuple[int, int], note: str | None = None) -> "Grid":
        figures: Any = np.full((len(fields(cls)) - 2, *shape), np.nan)
        return cls(*figures, np.full(shape, note, object), np.full(shape, None, object))  # type: ignore[call-arg]

    def part(self, where: Any) -> "Grid":
        return Grid(*(array[where] for array in vars(self).values()))

    def put(self, where: Any, other: "Grid") -> None:
        for own, given in zip(vars(self).values(), vars(other).values(), strict=True):
            own[where] = given

    def blank(self, where: Any, note: str) -> None:
        self.put(where, Grid.undefined((1, 1), note).part((0, 0)))


@dataclass(frozen=True)
class Measurement:
    sizes: Floats
    """Each cohort's rows; NaN where its rule does not apply to the dataset."""
    grids: dict[str, Grid]
    sound: bool = True
    """Whether every file could be read."""

    @classmethod
    def failed(cls, shape: tuple[int, int], metrics: Sequence[Metric], reason: str) -> "Measurement":
        return cls(np.full(shape[1], np.nan), {metric.id: Grid.undefined(shape, reason) for metric in metrics}, False)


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
    baseline: Loader | None = None,
    bootstrap: Bootstrap | None = None,
) -> Measurement:
    """With `intervals`, each model's change from `baseline` is tested too."""
    needs = {metric.needs for metric in metrics}
    with ThreadPoolExecutor(1) as reader:
        # Reading leaves the interpreter free, so the first batch of models is read while the rules are applied.
        if len(truth.target) >= WORTHWHILE_ROWS and rules:
            early = [reader.submit(load, needs) for load in models[: _batch_size(truth)]]
            models = [*(partial(_once_read, future) for future in early), *models[len(early) :]]
        cohorts, faults = select_rows(rules, table, len(truth.target), truth.weights)
    measurement = measure_within(truth, cohorts, models, metrics, intervals, baseline, bootstrap)
    for place, reason in faults.items():
        measurement.sizes[place] = np.nan
        for grid in measurement.grids.values():
            grid.blank(np.s_[:, place], f"the cohort does not apply to this dataset: {reason}")
    return measurement


def _once_read(future: Future[Outputs], _: Collection[Need]) -> Outputs:
    return future.result()


def _batch_size(truth: Truth) -> int:
    return max(1, _BATCH_SCORES // (len(truth.target) * max(1, len(truth.scored_classes))))


def measure_within(
    truth: Truth,
    cohorts: Membership,
    models: Sequence[Loader],
    metrics: Sequence[Metric],
    intervals: bool = False,
    baseline: Loader | None = None,
    bootstrap: Bootstrap | None = None,
) -> Measurement:
    needs, target = {metric.needs for metric in metrics}, TargetSums(truth, cohorts)
    grids = {metric.id: Grid.undefined((len(models), len(cohorts))) for metric in metrics}
    damage = []

    def load(loader: Loader) -> Outputs | str:
        try:
            return loader(needs)
        except DamagedFileError as error:
            damage.append(error)
            return str(error)

    before = load(baseline) if baseline and intervals else None
    step = _batch_size(truth)
    with np.errstate(all="ignore"), threaded(cohorts.rows) as each:
        for first in range(0, len(models) if len(cohorts) else 0, step):
            loaded = dict(enumerate(each(load, models[first : first + step]), first))
            tallies: dict[Any, Tally] = {}
            for metric in metrics:
                grid, able = grids[metric.id], {}
                for place, outputs in loaded.items():
                    if isinstance(outputs, Outputs) and outputs.has(metric.needs):
                        able[place] = outputs
                    else:
                        grid.blank(place, outputs if isinstance(outputs, str) else LACKING[metric.needs])
                leading = [before] if isinstance(before, Outputs) and before.has(metric.needs) else []
                if able:
                    tally = Tally(target, [*leading, *able.values()], bool(leading), each, bootstrap)
                    tally = tallies.setdefault((len(leading), *able), tally)
                    grid.put(list(able), _grid(metric, tally, intervals).part(np.s_[len(leading) :]))
    for grid in grids.values():
        grid.blank(np.s_[:, cohorts.weight == 0], "every row has weight 0")
        grid.blank(np.s_[:, cohorts.sizes == 0], "the cohort has no rows")
    return Measurement(cohorts.sizes.astype(float), grids, not damage)


def headline_value(metric: Metric, truth: Truth, outputs: Outputs) -> float | None:
    """A metric on all rows."""
    value = measure(truth, {}, [None], [lambda _: outputs], [metric], False).grids[metric.id].values[0, 0]
    return float(value) if np.isfinite(value) else None


def _grid(metric: Metric, tally: Tally, intervals: bool) -> Grid:
    estimator = metric.estimator_for(tally.truth)
    figures = estimator.figures(tally)
    grid, defined = Grid.undefined((len(tally.models), len(tally.cohorts))), np.isfinite(figures.values)
    grid.values[defined] = figures.values[defined]
    for where, note in [(~defined, "the errors are too large to add up"), *figures.notes]:
        grid.notes[np.broadcast_to(where, defined.shape)] = note
    if not intervals:
        return grid
    if (doubt := estimator.uncertainty(tally, grid.values)) is None:
        grid.withheld[defined] = NO_BOOTSTRAP
        return grid
    # An undefined figure has no interval and no test, and neither has a change from one.
    tested = defined & defined[0] & tally.has_baseline
    grid.low[defined], grid.high[defined] = doubt.low[defined], doubt.high[defined]
    grid.delta_low[tested], grid.delta_high[tested] = doubt.delta_low[tested], doubt.delta_high[tested]
    grid.p[tested] = _p_values(doubt)[tested]
    # The margins forgive the rounding of effective sizes.
    few = (tally.cohorts.effective_rows < FEWEST_ROWS - 1e-6) | (doubt.denominator < FEWEST_IN_A_DENOMINATOR - 1e-6)
    grid.withheld[(defined & few) | (tested & np.isnan(grid.p))] = TOO_FEW
    return grid


def _p_values(doubt: Uncertainty) -> Floats:
    from scipy.special import ndtr, stdtr

    distance = -np.abs(doubt.statistic)
    return np.asarray(2 * (ndtr(distance) if np.all(np.isinf(doubt.freedom)) else stdtr(doubt.freedom, distance)))


def fold_spreads(
    truth: Truth, cohorts: Membership, folds: NDArray[Any], model: Loader, metrics: Sequence[Metric]
) -> dict[str, Floats]:
    """Per cohort, the standard deviation of each metric over the folds on which it is defined."""
    inside = [folds == fold for fold in range(int(folds.max()) + 1)]
    parts = Membership((rows & fold for rows in cohorts.masks() for fold in inside), cohorts.rows, cohorts.weights)
    grids = measure_within(truth, parts, [model], metrics).grids
    return {name: deviation(grid.values.reshape(len(cohorts), -1).T) for name, grid in grids.items()}


def deviation(values: Floats) -> Floats:
    """Down the first axis, passing over what is undefined."""
    return np.asarray(np.ma.masked_invalid(values).std(axis=0, ddof=1).filled(np.nan))
