"""The sums that metrics are made of. Each is computed when a metric first asks for it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.metrics.membership import Membership
from jupyter_tracker.metrics.ranking import concordant_pairs
from jupyter_tracker.metrics.task import Floats, Ranking, Truth

Need = Literal["predictions", "rankings", "loss", "scores", "probabilities"]
Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]


@dataclass(frozen=True)
class Outputs:
    """One model's answers on one dataset. What it lacks, or no metric needs, is None."""

    prediction: NDArray[Any]
    """Values, or positions in the dataset's classes. A label that the dataset lacks is past their end."""
    loss: Floats | None = None
    """Each row's log loss."""
    rankings: Sequence[Ranking] | None = None
    """One for each of the dataset's scored classes."""
    scores: Sequence[Floats] | None = None
    """One for each of the dataset's classes."""
    are_probabilities: bool = False

    def has(self, need: Need) -> bool:
        held = {"predictions": self.prediction, "rankings": self.rankings, "loss": self.loss, "scores": self.scores}
        return held.get(need, self.scores if self.are_probabilities else None) is not None


def row_log_loss(probability_of_target: Floats) -> Floats:
    epsilon = np.finfo(np.float64).eps
    losses: Floats = -np.log(np.clip(probability_of_target, epsilon, 1 - epsilon))
    return losses


class TargetSums:
    """What depends on the dataset and its cohorts alone, shared by all models."""

    def __init__(self, truth: Truth, cohorts: Membership) -> None:
        self.truth, self.cohorts = truth, cohorts

    @cached_property
    def _sides(self) -> tuple[Floats, Floats]:
        every = self.cohorts.class_counts(self.truth.target, range(len(self.truth.classes)))
        # Added up, not subtracted from the total, so that an absent side is exactly zero under weights.
        others = (1 - np.eye(len(every))[self.truth.scored_classes]) @ every
        return every[self.truth.scored_classes], others

    @property
    def positives(self) -> Floats:
        """Rows of each scored class, shaped (classes, cohorts)."""
        return self._sides[0]

    @property
    def negatives(self) -> Floats:
        """Rows of any other class."""
        return self._sides[1]

    @cached_property
    def spread(self) -> Floats:
        """Squared distances from each cohort's own mean. One pass would lose digits on large targets."""
        spread = np.zeros(len(self.cohorts))
        weights = self.truth.weights
        for cohort, mask in enumerate(self.cohorts.masks()):
            rows = np.flatnonzero(mask if weights is None else mask & (weights > 0))
            if len(rows):
                values = self.truth.target.take(rows) - self.truth.target[rows[0]]
                own = None if weights is None else weights.take(rows)
                values -= np.average(values, weights=own)
                spread[cohort] = values @ (values if own is None else values * own)
        return spread


class Tally:
    """Sums for several models, shaped (models, cohorts), or (models, classes, cohorts) where per class."""

    def __init__(self, target: TargetSums, models: Sequence[Outputs], each: Mapper = map) -> None:
        self.target, self.truth, self.cohorts = target, target.truth, target.cohorts
        self.models = models
        self._each = each

    @property
    def weight(self) -> Floats:
        return self.cohorts.weight

    @cached_property
    def correct(self) -> Floats:
        return self.cohorts.counts([model.prediction == self.truth.target for model in self.models])

    @cached_property
    def predicted(self) -> Floats:
        return self._per_model(lambda model: self._class_counts(model.prediction))

    @cached_property
    def true_positives(self) -> Floats:
        def hits(model: Outputs) -> Floats:
            wrong = (model.prediction != self.truth.target).astype(model.prediction.dtype)
            return self._class_counts(np.maximum(model.prediction, wrong * len(self.truth.classes)))

        return self._per_model(hits)

    @cached_property
    def concordant(self) -> Floats:
        def pairs(model: Outputs) -> Floats:
            total = np.zeros(self.target.positives.shape)
            for place, code in enumerate(self.truth.scored_classes) if model.rankings is not None else ():
                assert model.rankings is not None
                total[place] = concordant_pairs(model.rankings[place], self.truth.target == code, self.cohorts)
            return total

        if self.cohorts.weights is None:
            _ = self.cohorts.by_row  # Built here once, not by every thread.
        return self._per_model(pairs)

    @cached_property
    def loss(self) -> Floats:
        none = np.broadcast_to(0.0, self.cohorts.rows)
        return self.cohorts.sums([none if model.loss is None else model.loss for model in self.models])

    @cached_property
    def squared_error(self) -> Floats:
        return self.cohorts.sums([np.square(model.prediction - self.truth.target) for model in self.models])

    @cached_property
    def absolute_error(self) -> Floats:
        return self.cohorts.sums([np.abs(model.prediction - self.truth.target) for model in self.models])

    def _class_counts(self, codes: NDArray[Any]) -> Floats:
        return self.cohorts.class_counts(codes, self.truth.scored_classes)

    def _per_model(self, compute: Callable[[Outputs], Floats]) -> Floats:
        return np.array(list(self._each(compute, self.models)))
