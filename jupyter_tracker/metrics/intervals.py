"""What an estimator returns, and the intervals that several of them share."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.metrics.task import Floats

Z_95 = 1.959963984540054
FEWEST_IN_A_DENOMINATOR = 10


@dataclass(frozen=True)
class Figures:
    """A metric's values, shaped (models, cohorts). What is undefined is NaN."""

    values: Floats
    notes: list[tuple[Any, str]] = field(default_factory=list)
    """Where each remark applies. A later one replaces an earlier one."""


@dataclass(frozen=True)
class Uncertainty:
    """95% intervals of the values and of their changes from the baseline, shaped (models, cohorts)."""

    low: Floats
    high: Floats
    delta_low: Floats
    delta_high: Floats
    statistic: Floats
    """The change over its standard error."""
    freedom: Floats | float = np.inf
    """The statistic's degrees of freedom."""
    denominator: Floats | float = np.inf
    """The fewest effective rows that the value, or the baseline's, is a share of."""


def divide(numerator: NDArray[Any], denominator: NDArray[Any]) -> Floats:
    """NaN, never 0, where the denominator is 0."""
    quotient = np.full(np.broadcast_shapes(np.shape(numerator), np.shape(denominator)), np.nan)
    np.divide(numerator, denominator, out=quotient, where=denominator > 0)
    return quotient


def standardized(change: Floats, error: Floats) -> Floats:
    """No change with no error is no evidence; any other change with no error is certain."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where((change == 0) & (error == 0), 0.0, change / error)


def normal(
    own: tuple[Floats, Floats], change: Floats, error: Floats, denominator: Floats | float = np.inf
) -> Uncertainty:
    reach = Z_95 * error
    return Uncertainty(*own, change - reach, change + reach, standardized(change, error), denominator=denominator)


def wilson(share: Floats, rows: Floats) -> tuple[Floats, Floats]:
    """The interval of a share of `rows` rows."""
    share, pull = np.clip(share, 0, 1), divide(np.array(Z_95**2), rows)
    center = (share + pull / 2) / (1 + pull)
    reach = np.sqrt(share * (1 - share) * pull + pull**2 / 4) / (1 + pull)
    return np.clip(center - reach, 0, share), np.clip(center + reach, share, 1)


def bounded(value: Floats, smoothed: Floats, variance: Floats, floor: float = 0) -> tuple[Floats, Floats]:
    """For a figure between `floor` and 1: Wilson's interval, on as many rows as would give a share its variance."""
    width = 1 - floor
    rows = divide((smoothed - floor) * (1 - smoothed), variance)
    low, high = wilson((value - floor) / width, rows)
    return floor + width * low, floor + width * high


def t_95(freedom: Floats) -> Floats:
    """Student's quantile, by its series in 1 / freedom: within 1e-7 of it from 29 degrees of freedom on."""
    z, x = Z_95, divide(np.array(1.0), freedom)
    terms = [
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    ]
    return np.asarray(z + x * (terms[0] + x * (terms[1] + x * (terms[2] + x * terms[3]))))
