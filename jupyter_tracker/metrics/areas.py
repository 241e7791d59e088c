"""The area under the ROC curve, with DeLong's paired test."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.metrics.intervals import Figures, Uncertainty, bounded, divide, normal
from jupyter_tracker.metrics.membership import Mask
from jupyter_tracker.metrics.ranking import concordant_pairs
from jupyter_tracker.metrics.tally import Outputs, Tally
from jupyter_tracker.metrics.task import Floats, Ranking


class Area:
    """With more than two classes, the mean over those that have both sides in the cohort."""

    def figures(self, tally: Tally) -> Figures:
        truth, cohorts = tally.truth, tally.cohorts

        def concordant(model: Outputs) -> Floats:
            ranked = zip(model.rankings or (), truth.scored_classes, strict=True)
            return np.array([concordant_pairs(ranking, truth.target == code, cohorts) for ranking, code in ranked])

        if cohorts.weights is None:
            _ = cohorts.by_row  # Built here once, not by every thread.
        pairs = np.prod(tally.target.sides(cohorts), axis=0)
        areas = divide(
            np.nansum(divide(np.array(tally.each(concordant, tally.models)), pairs), axis=1), (pairs > 0).sum(0)
        )
        return Figures(areas, [(np.isnan(areas), "the cohort has only one class")])

    def uncertainty(self, tally: Tally, values: Floats) -> Uncertainty:
        truth, cohorts, scored = tally.truth, tally.cohorts, tally.truth.scored_classes
        sides = tally.target.sides(cohorts)
        sizes = divide(np.square(sides), tally.target.sides(cohorts.raised(2)))
        counted = np.asarray((sides > 0).all(axis=0))

        def slots_of(model: Outputs) -> list[NDArray[Any]]:
            return [
                _slots(ranking, truth.target == code)
                for ranking, code in zip(model.rankings or (), scored, strict=True)
            ]

        slots = tally.each(slots_of, tally.models)

        def variances(cohort: int) -> Floats:
            classes = np.flatnonzero(counted[:, cohort])
            if not len(classes):
                return np.full((len(slots), 2), np.nan)
            rows = np.flatnonzero(cohorts.mask(cohort))
            weights = None if cohorts.weights is None else cohorts.weights.take(rows)
            result, before = np.zeros((len(slots), 2)), None
            for place, model in enumerate(slots):
                parts = (_influence(model[at].take(rows), weights, sizes[:, at, cohort]) for at in classes)
                influence = next(parts)
                for part in parts:
                    influence += part
                before = influence if before is None or not tally.has_baseline else before
                change = influence - before
                result[place] = np.einsum("i,i", influence, influence), np.einsum("i,i", change, change)
            return result / len(classes) ** 2

        own, paired = np.array(tally.each(variances, range(len(cohorts)))).T
        # Two models can rank a few rows alike, or perfectly, by luck.
        luck = divide(np.where(counted, 0.25 / np.square(sizes), 0).sum(axis=(0, 1)), np.square(counted.sum(axis=0)))
        fewest = np.where(counted, sizes, np.inf).min(axis=(0, 1))
        smoothed = values + (0.5 - values) / (1 + fewest)
        change = values - tally.baseline_of(values, values)
        return normal(bounded(values, smoothed, own + luck), change, np.sqrt(paired + luck), fewest)


def _slots(ranking: Ranking, positive: Mask) -> NDArray[Any]:
    """Per row, twice its level plus one if it is positive. Neighbors of one side share a level, as ties do."""
    is_positive = positive.take(ranking.order)
    starts = np.flatnonzero(~ranking.tied)
    # Within a tie the positives come last, so its first and last rows tell which sides it has.
    sides = is_positive[starts].view(np.int8) + is_positive[np.append(starts[1:], len(positive)) - 1]
    new_level = np.zeros(len(positive), bool)
    new_level[starts[1:]] = (sides[1:] != sides[:-1]) | (sides[1:] == 1)
    slots = np.empty(len(positive), ranking.order.dtype)
    slots[ranking.order] = 2 * np.cumsum(new_level, dtype=slots.dtype) + is_positive
    return slots


def _influence(slots: NDArray[Any], weights: Floats | None, sizes: Floats) -> Floats:
    """Each row's placement among the other side, less the area, over its own side's weight."""
    slots = slots.astype(np.intp)
    counts = np.bincount(slots, weights)
    negatives, positives = np.append(counts, [0] * (len(counts) % 2)).reshape(-1, 2).T.astype(float)
    below, not_above = np.cumsum(negatives), np.cumsum(positives)
    pairs = below[-1] * not_above[-1]
    below -= negatives / 2
    area = np.einsum("i,i", positives, below) / pairs
    # These make the squares add up to sample variances.
    for_positives, for_negatives = np.sqrt(sizes / np.maximum(sizes - 1, 1)) / pairs
    table = np.empty((len(below), 2))
    table[:, 0] = ((1 - area) * not_above[-1] - not_above + positives / 2) * for_negatives
    table[:, 1] = (below - area * pairs / not_above[-1]) * for_positives
    influence = table.ravel().take(slots)
    return influence if weights is None else influence * weights
