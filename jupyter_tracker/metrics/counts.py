"""Metrics that follow from confusion counts, with tests from each row's influence on them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.metrics.intervals import Figures, Uncertainty, bounded, divide, normal, wilson
from jupyter_tracker.metrics.tally import Tally
from jupyter_tracker.metrics.task import Floats, Truth
from jupyter_tracker.metrics.terms import Counts, Term

Average = Literal["usual", "pooled", "macro", "weighted"] | int
"""`usual` is the positive class, or with more than two classes the macro average. A number is that class."""
Ends = tuple[Floats, Floats]
Present = NDArray[np.bool_]


class FromCounts:
    floor: float = 0

    def formula(self, counts: Counts, seen: Counts, present: Present, truth: Truth) -> Term:
        """0 where it is undefined. `seen` are the counts before any smoothing, and `present` the true classes."""
        raise NotImplementedError

    def remarks(self, counts: Counts, present: Present, truth: Truth) -> tuple[Any, list[tuple[Any, str]]]:
        """Where it is undefined, and the notes."""
        raise NotImplementedError

    def denominator(self, counts: Counts, squared: Counts, present: Present, truth: Truth) -> Floats:
        """The effective rows of its smallest denominator. `squared` are the counts under squared weights."""
        raise NotImplementedError

    def interval(self, values: Floats, smoothed: Floats, variance: Floats, size: Floats, truth: Truth) -> Ends:
        return bounded(values, smoothed, variance, self.floor)

    def figures(self, tally: Tally) -> Figures:
        present = tally.target.actual > 0
        undefined, notes = self.remarks(tally.counts, present, tally.truth)
        values = self.formula(tally.counts, tally.counts, present, tally.truth).value[:, 0]
        return Figures(np.where(undefined, np.nan, np.clip(values, self.floor, 1)), notes)

    def uncertainty(self, tally: Tally, values: Floats) -> Uncertainty:
        present, truth, rows = tally.target.actual > 0, tally.truth, []
        for joint in tally.joints:
            new, old = (
                self.formula(counts, seen, present, truth)
                for counts, (seen, _) in zip(joint.smoothed, joint.observed, strict=True)
            )
            own, before = joint.influence(new, joint.new), joint.influence(old, joint.old)
            sizes = [self.denominator(counts, squared, present, truth) for counts, squared in joint.observed]
            variances = [(joint.squared * np.square(influence)).sum(axis=0) for influence in (own, own - before)]
            rows.append([new.value[0], (new.value - old.value)[0], *variances, sizes[0], np.minimum(*sizes)])
        smoothed, change, variance, paired, size, fewest = np.array(rows).swapaxes(0, 1)
        return normal(self.interval(values, smoothed, variance, size, truth), change, np.sqrt(paired), fewest)


@dataclass(frozen=True)
class Ratio(FromCounts):
    numerator: Callable[[Counts], Term]
    out_of: Callable[[Counts], Term]
    undefined: str
    average: Average = "usual"

    def _average(self, truth: Truth) -> Average:
        return self.average if self.average != "usual" else "macro" if truth.positive is None else truth.positive

    def _chosen(self, present: Present, truth: Truth) -> Present:
        average = self._average(truth)
        return present if isinstance(average, str) else (np.arange(len(present)) == average)[:, None]

    def interval(self, values: Floats, smoothed: Floats, variance: Floats, size: Floats, truth: Truth) -> Ends:
        averaged = self._average(truth) in ("macro", "weighted")
        return bounded(values, smoothed, variance) if averaged else wilson(values, size)

    def formula(self, counts: Counts, seen: Counts, present: Present, truth: Truth) -> Term:
        top, bottom, chosen = self.numerator(counts), self.out_of(counts), self._chosen(present, truth)
        if self.average == "pooled":
            return top.total().over(bottom.total(), counts.is_some(bottom.total()))
        # Smoothing must not make up a precision for a class that is never predicted.
        ratios = top.over(bottom, seen.is_some(self.out_of(seen)))
        if self.average == "weighted":
            return (ratios * counts.actual).total().over(counts.actual.total(), counts.is_some(counts.actual.total()))
        return ratios.times(chosen / np.maximum(1, chosen.sum(axis=0))).total()

    def remarks(self, counts: Counts, present: Present, truth: Truth) -> tuple[Any, list[tuple[Any, str]]]:
        chosen, defined = self._chosen(present, truth), counts.is_some(self.out_of(counts))
        lacking = (chosen & ~defined).any(axis=-2)
        if isinstance(self._average(truth), str) and self.out_of(counts) is counts.predicted:
            # Leaving such a class out would reward a model for never predicting it.
            return ~present.any(axis=0), [(lacking, "a class that is never predicted counts as 0")]
        return lacking | ~present.any(axis=0), [(lacking, self.undefined)]

    def denominator(self, counts: Counts, squared: Counts, present: Present, truth: Truth) -> Floats:
        bottom, again = self.out_of(counts), self.out_of(squared)
        if self.average in ("pooled", "weighted"):
            # A rare class counts for little in these, however uncertain its own figure is.
            return np.asarray(_effective(bottom.total(), again.total())[0])
        sizes = _effective(bottom, again)
        if self._average(truth) == "macro":
            sizes = np.where(counts.is_some(bottom), sizes, _effective(counts.actual, squared.actual))
        return np.asarray(np.where(self._chosen(present, truth), sizes, np.inf).min(axis=0))


class Harmonic(Ratio):
    """F1 is no share of rows, but a function of one: the hits among the rows that are of a class or predicted so."""

    def interval(self, values: Floats, smoothed: Floats, variance: Floats, size: Floats, truth: Truth) -> Ends:
        shares = values / (2 - values), smoothed / (2 - smoothed), 4 * variance / (2 - smoothed) ** 4
        low, high = super().interval(*shares, size * (1 - values / 2), truth)
        return np.minimum(values, 2 * low / (1 + low)), np.maximum(values, 2 * high / (1 + high))


class Correlation(FromCounts):
    """Matthews' coefficient, for any number of classes."""

    floor = -1

    def _spreads(self, counts: Counts) -> list[Term]:
        rows = counts.actual.total()
        true, predicted = (rows * rows - (side * side).total() for side in (counts.actual, counts.predicted))
        foreign = rows - counts.predicted.total()  # Labels that the dataset lacks, as one more class.
        return [true, predicted - foreign * foreign]

    def formula(self, counts: Counts, seen: Counts, present: Present, truth: Truth) -> Term:
        covariance = counts.hits.total() * counts.actual.total() - (counts.actual * counts.predicted).total()
        first, second = self._spreads(counts)
        return covariance.over(first.root() * second.root(), counts.is_some(first, 2) & counts.is_some(second, 2))

    def remarks(self, counts: Counts, present: Present, truth: Truth) -> tuple[Any, list[tuple[Any, str]]]:
        one_true, one_predicted = (~counts.is_some(spread, 2)[:, 0] for spread in self._spreads(counts))
        notes = [(one_predicted, "every row is predicted the same"), (one_true, "the cohort has only one class")]
        return one_true | one_predicted, notes

    def denominator(self, counts: Counts, squared: Counts, present: Present, truth: Truth) -> Floats:
        """The rows outside the largest class, true or predicted."""
        sides = [_effective(counts.actual, squared.actual), _effective(counts.predicted, squared.predicted)]
        return np.asarray(np.min([side.sum(axis=0) - side.max(axis=0) for side in sides], axis=0))


def _effective(weight: Term, squared: Term) -> Floats:
    return np.nan_to_num(divide(np.square(weight.value), squared.value))
