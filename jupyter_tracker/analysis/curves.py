"""Curves and histograms of row values. Each has a bounded number of points, however many rows there are."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.metrics.membership import Mask
from jupyter_tracker.metrics.task import Floats

MOST_POINTS = 300
_CALIBRATION_BINS = 10
_TREND_BINS, _TREND_ROWS = 20, 20

Points = dict[str, NDArray[Any]]
"""Columns of equal length."""


@dataclass(frozen=True)
class Sweep:
    """What is selected as the threshold comes down through each distinct score. Weights must be above zero."""

    thresholds: Floats
    true_positives: Floats
    false_positives: Floats

    @classmethod
    def of(cls, scores: Floats, positive: Mask, weights: Floats) -> "Sweep":
        order = np.argsort(-scores)
        scores, weights, positive = scores[order], weights[order], positive[order]
        last_of_tie = np.append(scores[1:] != scores[:-1], True)
        hits, false_alarms = (np.cumsum(weights * side)[last_of_tie] for side in (positive, ~positive))
        return cls(scores[last_of_tie], hits, false_alarms)

    def roc(self) -> Points:
        """Needs rows of both sides. It starts where nothing is selected, which has no threshold."""
        x, y = (np.append(0, sums / sums[-1]) for sums in (self.false_positives, self.true_positives))
        kept = _thinned(x, y)
        thresholds = np.append(np.nan, self.thresholds)
        return {"false_positive_rate": x[kept], "true_positive_rate": y[kept], "threshold": thresholds[kept]}

    def precision_recall(self) -> Points:
        """Needs a positive row."""
        recall = self.true_positives / self.true_positives[-1]
        precision = self.true_positives / (self.true_positives + self.false_positives)
        # Precision swings widely over the first few rows, which must not use up the points.
        kept = _thinned(recall, precision / 4)
        return {"recall": recall[kept], "precision": precision[kept], "threshold": self.thresholds[kept]}


def _thinned(x: Floats, y: Floats) -> NDArray[np.intp]:
    """Points of the curve itself, evenly spaced along it, with both ends of any long stretch."""
    if len(x) <= MOST_POINTS:
        return np.arange(len(x))
    traveled = np.append(0, np.cumsum(np.abs(np.diff(x)) + np.abs(np.diff(y))))
    reached = np.searchsorted(traveled, np.linspace(0, traveled[-1], MOST_POINTS // 2 - 1))
    return np.unique(np.concatenate([[0, len(x) - 1], reached, np.maximum(reached - 1, 0)]))


def calibration(probabilities: Floats, positive: Mask, weights: Floats) -> Points:
    """In bins of equal width, each of which includes its upper end."""
    bins = np.searchsorted(np.linspace(0, 1, _CALIBRATION_BINS + 1)[1:-1], probabilities)
    return _bin_means(bins, weights, predicted=probabilities, observed=positive)


def trend(predictions: Floats, errors: Floats, weights: Floats) -> Points:
    """The mean error in bins of about equally many predictions."""
    count = min(_TREND_BINS, max(1, len(errors) // _TREND_ROWS))
    bins = np.searchsorted(np.quantile(predictions, np.linspace(0, 1, count + 1)[1:-1]), predictions)
    return _bin_means(bins, weights, predicted=predictions, error=errors)


def _bin_means(bins: NDArray[np.intp], weights: Floats, **series: NDArray[Any]) -> Points:
    total = np.bincount(bins, weights)
    filled = total > 0
    means = {name: np.bincount(bins, weights * values)[filled] / total[filled] for name, values in series.items()}
    return means | {"rows": np.bincount(bins)[filled]}


def histogram(values: Floats, weights: Floats, low: float, high: float, bins: int) -> Points:
    """Each bin's share of the weight. What lies outside the range counts toward the bin at that end."""
    if high - low <= 1e-9 * max(abs(low), abs(high)):
        reach = abs(low) / 100 or 0.5
        low, high = low - reach, high + reach
    sums, edges = np.histogram(np.clip(values, low, high), bins, (low, high), weights=weights)
    return {"from": edges[:-1], "to": edges[1:], "share": sums / weights.sum()}
