"""Metrics that are a mean of row losses, with a paired t test that allows for heavy tails."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import comb
from typing import Any

import numpy as np

from jupyter_tracker.metrics.intervals import Figures, Uncertainty, divide, standardized, t_95
from jupyter_tracker.metrics.membership import Membership
from jupyter_tracker.metrics.tally import Outputs, Tally
from jupyter_tracker.metrics.task import Floats, Truth

RowLoss = Callable[[Truth, Outputs], Floats]


@dataclass(frozen=True)
class Spread:
    """Means, and their standard errors toward lower and toward higher values."""

    mean: Floats
    error: Floats
    below: Floats
    above: Floats


def spread_of(series: Sequence[Floats], cohorts: Membership) -> Spread:
    """A sample from a long tail usually lacks its rarest, largest values, and so both its mean and its variance are
    too small at once: a plain t interval then covers as little as 70%. So the interval is stretched on the side of the
    tail, by how lopsided the sample is, and on both sides where few rows carry the variance. The constants come from
    simulation. With many rows, or light tails, nothing is stretched.
    """
    sizes = np.array([max(values.max(), -values.min()) or 1.0 for values in series])[:, None]
    scaled = [values / size if not 1e-30 < size < 1e30 else values for values, size in zip(series, sizes, strict=True)]
    unit = np.where((sizes > 1e-30) & (sizes < 1e30), 1, sizes)  # Fourth powers must not overflow.
    plain = cohorts.powers(scaled, 4 if cohorts.weights is None else 1)
    mean = divide(plain[0], cohorts.weight)

    def central(order: int) -> Any:
        raised = cohorts.raised(order)
        sums = [raised.weight, *(plain if cohorts.weights is None else raised.powers(scaled, order))]
        return sum(comb(order, power) * sums[power] * (-mean) ** (order - power) for power in range(order + 1))

    second, rows = np.maximum(central(2), 0), cohorts.effective_rows
    error = divide(np.sqrt(second * divide(rows, rows - 1)), cohorts.weight) * unit
    # Where every row has nearly the same value, the higher moments are only rounding error.
    varied = second > 1e-7 * mean**2 * cohorts.raised(2).weight
    skew = np.where(varied, np.clip(divide(central(3), second**1.5), -1, 1), 0)
    few = 2 * np.where(varied, np.clip(divide(central(4), second**2) - 0.02, 0, 1), 0)
    below, above = (1 + few + 6 * lean + 10 * lean**2 for lean in np.maximum(0, np.array([-skew, skew]) - 0.05))
    return Spread(mean * unit, error, error * below, error * above)


@dataclass(frozen=True)
class Mean:
    loss: RowLoss
    floor: float = 0
    cliff: float | None = None
    """The loss of a row that a model is certain of and has wrong."""
    undefined_at_zero: str | None = None
    """The note for a loss that divides by the target."""

    def figures(self, tally: Tally) -> Figures:
        means = divide(tally.shared(self.loss, lambda: tally.cohorts.sums(self._losses(tally))), tally.cohorts.weight)
        if self.undefined_at_zero is None:
            return Figures(means)
        has_zero = np.broadcast_to(tally.cohorts.counts([tally.truth.target == 0])[0] > 0, means.shape)
        return Figures(np.where(has_zero, np.nan, means), [(has_zero, self.undefined_at_zero)])

    def uncertainty(self, tally: Tally, values: Floats) -> Uncertainty:
        own, change = self._spreads(tally)
        freedom = tally.cohorts.effective_rows - 1
        t = t_95(freedom)
        toward_zero = np.where(change.mean > 0, change.below, change.above)
        return Uncertainty(
            np.maximum(self.floor, own.mean - t * own.below),
            own.mean + t * own.above,
            change.mean - t * change.below,
            change.mean + t * change.above,
            standardized(change.mean, toward_zero),
            freedom,
        )

    def _losses(self, tally: Tally) -> list[Floats]:
        return tally.shared((self.loss, "rows"), lambda: [self.loss(tally.truth, model) for model in tally.models])

    def _changes(self, tally: Tally) -> list[Floats]:
        losses = self._losses(tally)
        return tally.shared((self.loss, "changes"), lambda: [loss - tally.baseline_of(losses, loss) for loss in losses])

    def _spreads(self, tally: Tally) -> tuple[Spread, Spread]:
        def both() -> tuple[Spread, Spread]:
            own, change = (spread_of(series, tally.cohorts) for series in (self._losses(tally), self._changes(tally)))
            return self._with_cliffs(tally, own, change)

        return tally.shared((self.loss, "spreads"), both)

    def _with_cliffs(self, tally: Tally, own: Spread, change: Spread) -> tuple[Spread, Spread]:
        """A model that says 0 or 1 risks a huge loss, which a sample may happen not to show. The other model's doubt
        about those rows says how many such rows to expect, and up to two count toward the variance.
        """
        losses, cohorts = self._losses(tally), tally.cohorts
        if self.cliff is None or min(loss.min() for loss in losses) > 1e-12:
            return own, change
        pairs = [(loss, tally.baseline_of(losses, loss)) for loss in losses]
        step = divide(np.array(self.cliff), cohorts.effective_rows)

        def widened(error: Floats, expected: list[Floats], most: int) -> Floats:
            rows = divide(cohorts.sums(expected), cohorts.weight) * cohorts.effective_rows
            return np.asarray(np.hypot(error, step * np.sqrt(np.minimum(most, rows))))

        def risk(certain: Floats, other: Floats) -> Floats:
            return np.where((certain < 1e-12) & (other < 1) & (other > 1e-12), other, 0)

        return replace(own, above=widened(own.above, [(loss < 1e-12).astype(float) for loss in losses], 1)), replace(
            change,
            below=widened(change.below, [risk(old, new) for new, old in pairs], 2),
            above=widened(change.above, [risk(new, old) for new, old in pairs], 2),
        )


class RootMean(Mean):
    """Shares the mean's test."""

    def figures(self, tally: Tally) -> Figures:
        return Figures(np.sqrt(super().figures(tally).values))

    def uncertainty(self, tally: Tally, values: Floats) -> Uncertainty:
        mean = super().uncertainty(tally, values)
        # The difference of two roots is the difference of their squares over their sum.
        total = values + tally.baseline_of(values, values)
        low, high = (np.where(total == 0, 0, divide(end, total)) for end in (mean.delta_low, mean.delta_high))
        return replace(mean, low=np.sqrt(mean.low), high=np.sqrt(mean.high), delta_low=low, delta_high=high)


class Explained(Mean):
    """One minus the mean over the target's variance. It shares the mean's test."""

    def figures(self, tally: Tally) -> Figures:
        unexplained = divide(super().figures(tally).values, tally.target.variance)
        return Figures(1 - unexplained, [(np.isnan(unexplained), "the target is constant in the cohort")])

    def uncertainty(self, tally: Tally, values: Floats) -> Uncertainty:
        mean, (own, change) = super().uncertainty(tally, values), self._spreads(tally)
        low, high = _over_variance(tally, self._losses(tally), own)
        delta_low, delta_high = _over_variance(tally, self._changes(tally), change)
        return Uncertainty(1 - high, np.minimum(1, 1 - low), -delta_high, -delta_low, -mean.statistic, mean.freedom)


def _over_variance(tally: Tally, series: list[Floats], spread: Spread) -> tuple[Floats, Floats]:
    """Fieller's interval for a mean over the target's variance. It holds 0 exactly when the mean's own does."""
    cohorts, variance = tally.cohorts, tally.target.variance
    size = tally.truth.target.std() or 1.0
    target = (tally.truth.target - tally.truth.target.mean()) / size
    center, unit = divide(cohorts.sums([target])[0], cohorts.weight), variance / size**2
    squares, t = cohorts.raised(2), t_95(cohorts.effective_rows - 1)

    def with_squared_distance(parts: Sequence[Floats]) -> Any:
        """Sums of each part times how far its row's squared distance from the cohort's mean is from the variance."""
        plain, once, twice = (squares.sums([part * factor for part in parts]) for factor in (1, target, target**2))
        return twice - 2 * center * once + (center**2 - unit) * plain

    ones, linear, quadratic = with_squared_distance([np.ones(len(target)), target, target**2])
    own = np.sqrt(np.maximum(0, quadratic - 2 * center * linear + (center**2 - unit) * ones))
    mean, error, below, above = (divide(figure, variance) for figure in vars(spread).values())
    joint = divide(with_squared_distance(series), variance) - mean * ones
    correlation = np.clip(np.nan_to_num(divide(joint, own * error * cohorts.weight)), -1, 1)
    # Capped, since the interval would have no ends where the variance cannot be told from 0.
    doubt = np.minimum(0.8, t * divide(own, unit * cohorts.weight))
    ends = []
    for side, stretched in ((-1, below), (1, above)):
        middle = mean - t * stretched * doubt * correlation
        reach = np.sqrt(np.maximum(0, middle**2 - (1 - doubt**2) * (mean**2 - (t * stretched) ** 2)))
        ends.append((middle + side * reach) / (1 - doubt**2))
    return ends[0], ends[1]
