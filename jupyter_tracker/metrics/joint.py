"""How often each combination of the target, the baseline's label and a model's label occurs in each cohort."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.metrics.intervals import divide
from jupyter_tracker.metrics.membership import Membership
from jupyter_tracker.metrics.task import Floats
from jupyter_tracker.metrics.terms import Counts, Term

Codes = NDArray[Any]


class Joint:
    """Arrays are shaped (combinations, cohorts). Only the combinations that occur are kept."""

    def __init__(self, target: Codes, old: Codes, new: Codes, classes: int, cohorts: Membership) -> None:
        self._classes, width = classes, classes + 1  # All labels that the dataset lacks count as one.
        kind = np.uint8 if width**3 < 256 else np.int64
        codes = (target.astype(kind) * width + np.minimum(old, classes).astype(kind)) * width
        codes += np.minimum(new, classes).astype(kind)
        if width**3 < 1 << 21:
            seen = np.flatnonzero(np.bincount(codes))
            wanted = seen.tolist()
        else:
            seen, codes = np.unique(codes, return_inverse=True)
            wanted = list(range(len(seen)))
        weights = cohorts.class_counts(codes, wanted)
        squared = weights if cohorts.weights is None else cohorts.raised(2).class_counts(codes, wanted)
        # Rescaled so that a row of weight 1 is one effective row, whatever scale the weights came in.
        scale = np.nan_to_num(divide(weights.sum(axis=0), squared.sum(axis=0)))
        self._observed = weights * scale, squared * scale**2

        # Without smoothing, a 95% interval on 30 rows can cover as little as 59%. So each class gets a share of one
        # more row that only the baseline has right, and of one that only the model has right.
        own = np.arange(classes)
        other = (own + 1) % classes
        self.target = np.concatenate([seen // width**2, own, own])
        self.old = np.concatenate([seen // width % width, own, other])
        self.new = np.concatenate([seen % width, other, own])
        present = self._by_class(self.target[: len(seen)], weights) > 0 if classes > 2 else np.ones((2, len(cohorts)))
        added = np.tile(present / np.maximum(2, present.sum(axis=0)), (2, 1))
        self._weights, self.squared = (np.concatenate([part, added]) for part in self._observed)

    @cached_property
    def smoothed(self) -> list[Counts]:
        """The model's and the baseline's, with slopes."""
        return [self._counts(labels, self._weights, True) for labels in (self.new, self.old)]

    @cached_property
    def observed(self) -> list[tuple[Counts, Counts]]:
        """The model's and the baseline's, each under the weights and under their squares."""
        first, second = self._observed
        return [(self._counts(labels, first), self._counts(labels, second)) for labels in (self.new, self.old)]

    def influence(self, figure: Term, labels: Codes) -> Floats:
        """How much one more row of each combination would move the figure."""
        hit, actual, predicted, every = figure.slopes
        predicted = np.concatenate([predicted, np.zeros_like(predicted[:1])])
        right = (labels == self.target)[:, None]
        return np.asarray(hit[self.target] * right + actual[self.target] + predicted[labels] + every.sum(axis=0))

    def _counts(self, labels: Codes, weights: Floats, with_slopes: bool = False) -> Counts:
        target, labels = self.target[: len(weights)], labels[: len(weights)]
        hits = np.where(target == labels, target, self._classes)
        return Counts.of(*(self._by_class(codes, weights) for codes in (hits, target, labels)), with_slopes)  # type: ignore[call-arg,arg-type]

    def _by_class(self, codes: Codes, weights: Floats) -> Floats:
        cohorts = weights.shape[1]
        places = (codes[:, None] * cohorts + np.arange(cohorts)).ravel()
        total = np.bincount(places, weights.ravel(), (self._classes + 1) * cohorts)
        return np.asarray(total.reshape(-1, cohorts)[:-1], float)
