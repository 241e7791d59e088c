"""Decides which changes are real."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.analysis.measurement import TOO_FEW, Grid
from jupyter_tracker.metrics.catalog import Metric
from jupyter_tracker.metrics.intervals import Z_95
from jupyter_tracker.metrics.task import Floats

LEVEL = 0.05
TUNED = "a threshold was tuned on these rows, so there is no verdict"
NO_DIRECTION = "neither direction is known to be better"


@dataclass(frozen=True)
class Judgment:
    """One metric, shaped (models, cohorts)."""

    q: Floats
    verdict: NDArray[np.object_]
    """`better`, `worse`, `unclear` or None."""


def difference(values: Floats, reference: Floats | float) -> Floats:
    """Sums of the same numbers can differ in their last bits, and that is no change."""
    delta = values - reference
    return np.where(np.abs(delta) <= 1e-13 * np.abs(values), 0.0, delta)


def gain(metric: Metric, values: Floats, reference: Floats) -> Floats:
    """Positive where the value is the better one. NaN for a metric with no direction."""
    if metric.better == "zero":
        return difference(np.abs(reference), np.abs(values))
    return difference(values, reference) * {"higher": 1, "lower": -1, None: np.nan}[metric.better]


def benjamini_hochberg(p: Floats) -> Floats:
    """Along the last axis. Cells with no p do not count."""
    order = np.argsort(p, axis=-1)
    ranked = np.take_along_axis(p, order, -1) * np.isfinite(p).sum(-1, keepdims=True) / np.arange(1, p.shape[-1] + 1)
    q = np.empty_like(p)
    np.put_along_axis(q, order, np.fmin.accumulate(ranked[..., ::-1], axis=-1)[..., ::-1], -1)
    return q


def correct_for_choice(grid: Grid, model: int, trials: int) -> None:
    """Bonferroni's correction, for a model that was picked among `trials` by its figures on these rows."""
    from scipy.special import ndtri

    more = (grid.delta_high[model] - grid.delta_low[model]) / 2 * (-ndtri(LEVEL / 2 / trials) / Z_95 - 1)
    grid.delta_low[model] -= more
    grid.delta_high[model] += more
    grid.p[model] = np.minimum(1, grid.p[model] * trials)


def leave_untested(grid: Grid, model: int, reason: str | None = None) -> None:
    grid.p[model] = grid.delta_low[model] = grid.delta_high[model] = np.nan
    if reason:
        grid.withheld[model] = reason


def judge(metric: Metric, grid: Grid, baseline: int | None) -> Judgment:
    """The correction runs over one model's cohorts, so that another model changes no verdict."""
    q, verdict = benjamini_hochberg(grid.p), np.full(grid.p.shape, None, object)
    if baseline is None:
        return Judgment(q, verdict)
    before, free = grid.values[baseline], np.equal(grid.withheld, None)  # type: ignore[call-overload]
    change = difference(grid.values, before)
    real = (q < LEVEL) & free & (np.sign(change) == np.sign(grid.delta_low + grid.delta_high))
    if metric.better is None:
        grid.withheld[free & np.isfinite(q)] = NO_DIRECTION
        return Judgment(q, verdict)
    if metric.better == "zero":
        # From +1 to -1 is a real change, and no improvement.
        nearest, farthest = np.maximum(0, np.maximum(grid.low, -grid.high)), np.maximum(-grid.low, grid.high)
        apart = (nearest > farthest[baseline]) | (farthest < nearest[baseline])
        real &= (np.sign(grid.values) == np.sign(before)) | apart
    gained = gain(metric, grid.values, before)
    verdict[np.isfinite(grid.p) | (np.isfinite(change) & (grid.withheld == TOO_FEW))] = "unclear"
    verdict[real & (gained > 0)], verdict[real & (gained < 0)], verdict[baseline] = "better", "worse", None
    return Judgment(q, verdict)
