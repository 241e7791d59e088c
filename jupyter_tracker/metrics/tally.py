"""The sums that metrics are made of. Each is computed when a metric first asks for it."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.metrics.intervals import divide
from jupyter_tracker.metrics.joint import Joint
from jupyter_tracker.metrics.membership import Membership
from jupyter_tracker.metrics.task import Floats, Ranking, Truth
from jupyter_tracker.metrics.terms import Counts

Need = Literal["predictions", "rankings", "loss", "scores", "probabilities"]
EPSILON = float(np.finfo(np.float64).eps)
_Result = TypeVar("_Result")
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
    losses: Floats = -np.log(np.clip(probability_of_target, EPSILON, 1 - EPSILON))
    return losses


@dataclass(frozen=True)
class Bootstrap:
    draws: int = 1000
    seed: int = 0
    progress: Callable[[float], None] = field(default=lambda _: None, compare=False)


class TargetSums:
    """What depends on the dataset and its cohorts alone, shared by all models."""

    def __init__(self, truth: Truth, cohorts: Membership) -> None:
        self.truth, self.cohorts = truth, cohorts

    @cached_property
    def actual(self) -> Floats:
        """Each class's weight, shaped (classes, cohorts)."""
        return self.cohorts.class_counts(self.truth.target, range(len(self.truth.classes)))

    def sides(self, cohorts: Membership) -> Floats:
        """The weight of each scored class, and of all the others, shaped (2, classes, cohorts)."""
        scored, count = self.truth.scored_classes, len(self.truth.classes)
        every = self.actual if cohorts is self.cohorts else cohorts.class_counts(self.truth.target, range(count))
        # Added up, not subtracted from the total, so that an absent side is exactly zero under weights.
        return np.array([every[scored], (1 - np.eye(count)[scored]) @ every])

    @cached_property
    def variance(self) -> Floats:
        """Around each cohort's own mean. One pass would lose digits on large targets."""
        spread = np.zeros(len(self.cohorts))
        weights = self.truth.weights
        for cohort, mask in enumerate(self.cohorts.masks()):
            rows = np.flatnonzero(mask if weights is None else mask & (weights > 0))
            if len(rows):
                values = self.truth.target.take(rows) - self.truth.target[rows[0]]
                own = None if weights is None else weights.take(rows)
                values -= np.average(values, weights=own)
                spread[cohort] = values @ (values if own is None else values * own)
        return divide(spread, self.cohorts.weight)


@dataclass
class Tally:
    """Several models on one dataset's cohorts. Results are shaped (models, cohorts)."""

    target: TargetSums
    models: Sequence[Outputs]
    has_baseline: bool = False
    """Whether the first model is the one that changes are measured from."""
    mapper: Mapper = map
    bootstrap: Bootstrap | None = None

    def __post_init__(self) -> None:
        self.truth, self.cohorts = self.target.truth, self.target.cohorts
        self._shared: dict[Hashable, Any] = {}

    def each(self, compute: Callable[[Any], _Result], items: Iterable[Any]) -> list[_Result]:
        """May run in several threads."""
        return list(self.mapper(compute, items))

    def shared(self, key: Hashable, compute: Callable[[], _Result]) -> _Result:
        """Computes once what several metrics need."""
        if key not in self._shared:
            self._shared[key] = compute()
        return self._shared[key]  # type: ignore[no-any-return]

    def baseline_of(self, per_model: Any, otherwise: _Result) -> _Result:
        return per_model[0] if self.has_baseline else otherwise

    @cached_property
    def counts(self) -> Counts:
        classes = range(len(self.truth.classes))

        def count(model: Outputs) -> list[Floats]:
            wrong = (model.prediction != self.truth.target).astype(model.prediction.dtype)
            hits = np.maximum(model.prediction, wrong * len(classes))
            return [self.cohorts.class_counts(codes, classes) for codes in (hits, model.prediction)]

        hits, predicted = np.array(self.each(count, self.models)).swapaxes(0, 1)
        return Counts.of(hits, self.target.actual, predicted)

    @cached_property
    def joints(self) -> list[Joint]:
        def joint(model: Outputs) -> Joint:
            old = self.baseline_of(self.models, model).prediction
            return Joint(self.truth.target, old, model.prediction, len(self.truth.classes), self.cohorts)

        return self.each(joint, self.models)
