"""Arithmetic on class counts that carries its own derivatives, so that a formula also gives each row's influence."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.metrics.task import Floats


@dataclass(frozen=True)
class Term:
    """A figure for each class, or after `total` for all of them. The two kinds must not meet in one operation."""

    value: Floats
    """Shaped (…, classes, cohorts), with 1 for the classes after `total`."""
    slopes: Any
    """By each class's hits, actual rows, predicted rows and all rows, along a first axis; 0.0 where not wanted."""

    def __add__(self, other: Term) -> Term:
        return Term(self.value + other.value, self.slopes + other.slopes)

    def __sub__(self, other: Term) -> Term:
        return Term(self.value - other.value, self.slopes - other.slopes)

    def __mul__(self, other: Term) -> Term:
        return Term(self.value * other.value, self._scaled(other.value) + other._scaled(self.value))

    def over(self, other: Term, defined: NDArray[np.bool_]) -> Term:
        """The quotient, and 0 where it is not `defined`."""
        inverse = np.divide(1, other.value, out=np.zeros(defined.shape), where=defined)
        value = np.divide(self.value, other.value, out=np.zeros(np.broadcast(self.value, defined).shape), where=defined)
        return Term(value, self._scaled(inverse) - other._scaled(value * inverse))

    def times(self, factor: Any) -> Term:
        return Term(self.value * factor, self._scaled(factor))

    def root(self) -> Term:
        value = np.sqrt(np.maximum(self.value, 0))
        return Term(value, self._scaled(np.divide(0.5, value, out=np.zeros(value.shape), where=value > 0)))

    def total(self) -> Term:
        return Term(self.value.sum(axis=-2, keepdims=True), self.slopes)

    def _scaled(self, factor: Any) -> Any:
        return 0.0 if isinstance(self.slopes, float) else self.slopes * factor


@dataclass(frozen=True)
class Counts:
    """Each class against the rest."""

    hits: Term
    actual: Term
    predicted: Term
    rows: Term

    @classmethod
    def of(cls, hits: Floats, actual: Floats, predicted: Floats, with_slopes: bool = False) -> Counts:
        values = np.broadcast_arrays(hits, actual, predicted, actual.sum(axis=-2, keepdims=True))
        units = np.eye(4).reshape(4, 4, *[1] * hits.ndim) * np.ones(hits.shape) if with_slopes else [0.0] * 4
        return cls(*map(Term, values, units))

    @property
    def false_alarms(self) -> Term:
        return self.predicted - self.hits

    @property
    def others(self) -> Term:
        return self.rows - self.actual

    def is_some(self, term: Term, power: int = 1) -> NDArray[np.bool_]:
        """A difference of weighted sums can leave dust where it should leave nothing."""
        return term.value > 1e-12 * self.rows.value[..., :1, :] ** power
