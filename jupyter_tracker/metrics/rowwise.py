"""Metrics that need a cohort's rows themselves. Their intervals come from a paired bootstrap, on request."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.metrics.intervals import Z_95, Figures, Uncertainty, normal, wilson
from jupyter_tracker.metrics.tally import Outputs, Tally
from jupyter_tracker.metrics.task import Floats, Truth

Rows = NDArray[np.intp]
_BINS = 10


class UndefinedError(Exception):
    """Why a figure is undefined on some rows."""


@dataclass(frozen=True)
class FromRows:
    function: Callable[[Truth, Outputs, Rows], float]
    """A row may be listed several times."""
    in_threads: bool = True
    excess: Callable[[Truth, Outputs, Rows], float] | None = None
    """How much chance alone adds to the value. Resampling cannot see that, so the intervals are widened by it."""
    of_positives: bool = False
    """A mean of shares over the positive rows. Where a few are all ranked first, every resample is perfect too."""

    def _on(self, tally: Tally, model: Outputs, rows: Rows) -> tuple[float, str | None]:
        weights = tally.truth.weights
        try:
            if weights is not None and not weights[rows].any():
                return np.nan, None
            return float(self.function(tally.truth, model, rows)), None
        except UndefinedError as reason:
            return np.nan, str(reason)

    def figures(self, tally: Tally) -> Figures:
        def in_cohort(cohort: int) -> list[tuple[float, str | None]]:
            rows = np.flatnonzero(tally.cohorts.mask(cohort))
            return [self._on(tally, model, rows) if len(rows) else (np.nan, None) for model in tally.models]

        places = range(len(tally.cohorts))
        values, reasons = np.array(
            tally.each(in_cohort, places) if self.in_threads else [*map(in_cohort, places)], object
        ).T
        return Figures(values.astype(float), [(reasons == reason, reason) for reason in {*reasons.flat} - {None}])

    def uncertainty(self, tally: Tally, values: Floats) -> Uncertainty | None:
        if (bootstrap := tally.bootstrap) is None:
            return None
        low, high, error = np.full((3, *values.shape), np.nan)
        excess = np.zeros(values.shape)
        for cohort, rows in enumerate(map(np.flatnonzero, tally.cohorts.masks())):
            if np.isnan(values[:, cohort]).all():
                continue
            # Seeded anew, so that a cohort's interval does not depend on which others are asked for.
            random, draws = np.random.default_rng(bootstrap.seed), np.empty((len(values), bootstrap.draws))
            for draw in range(bootstrap.draws):
                bootstrap.progress((cohort + draw / bootstrap.draws) / len(tally.cohorts))
                drawn = rows.take(random.integers(len(rows), size=len(rows)))
                draws[:, draw] = [self._on(tally, model, drawn)[0] for model in tally.models]
            if self.excess:
                excess[:, cohort] = [self.excess(tally.truth, model, rows) for model in tally.models]
            changes = draws - tally.baseline_of(draws, draws)
            with warnings.catch_warnings(action="ignore"):
                low[:, cohort], high[:, cohort] = np.nanpercentile(draws, [2.5, 97.5], axis=1)
                # A figure that many draws cannot compute rests on a handful of rows.
                error[:, cohort] = np.where(
                    np.isnan(changes).mean(axis=1) > 0.01, np.nan, np.nanstd(changes, axis=1, ddof=1)
                )
        low, high, rarest = np.minimum(low, values), np.maximum(high, values), np.inf
        if tally.truth.task != "regression":
            sides = tally.target.sides(tally.cohorts.raised(0))
            rarest = np.where(sides > 0, sides, np.inf).min(axis=(0, 1))
            if self.of_positives:
                positives = sides[0].sum(axis=0)
                at_least = wilson(values, positives)
                low, high = np.minimum(low, at_least[0]), np.maximum(high, at_least[1])
                error = np.hypot(error, 0.5 / positives)
        if self.excess:
            low = np.maximum(0, np.minimum(low, 2 * values - high) - excess)
            error = error + np.abs(excess - tally.baseline_of(excess, excess)) / Z_95
        return normal((low, high), values - tally.baseline_of(values, values), error, rarest)


def _weights(truth: Truth, rows: Rows) -> Floats:
    return np.ones(len(rows)) if truth.weights is None else truth.weights.take(rows)


def _scores(model: Outputs, code: int, rows: Rows) -> Floats:
    assert model.scores is not None
    return model.scores[code].take(rows)


def average_precision(truth: Truth, model: Outputs, rows: Rows) -> float:
    target, weights, areas = truth.target.take(rows), _weights(truth, rows), []
    for code in truth.scored_classes:
        if not (gains := weights * (target == code)).any():
            continue
        scores = _scores(model, code, rows)
        order = np.argsort(scores)[::-1]
        ends = np.append(np.flatnonzero(np.diff(scores.take(order))), len(rows) - 1)
        found, taken = np.cumsum(gains.take(order)).take(ends), np.cumsum(weights.take(order)).take(ends)
        areas.append((np.diff(found, prepend=0) * found / np.where(taken > 0, taken, 1)).sum() / found[-1])
    if not areas:
        raise UndefinedError("no row is positive")
    return float(np.mean(areas))


def calibration_error(truth: Truth, model: Outputs, rows: Rows) -> float:
    bins, gaps = _calibration_gaps(truth, model, rows)
    return float(np.abs(np.bincount(bins, gaps)).sum())


def calibration_noise(truth: Truth, model: Outputs, rows: Rows) -> float:
    """What a perfectly calibrated model's error would be on these rows, on average."""
    bins, gaps = _calibration_gaps(truth, model, rows)
    return float(np.sqrt(2 / np.pi * np.bincount(bins, gaps**2)).sum())


def _calibration_gaps(truth: Truth, model: Outputs, rows: Rows) -> tuple[Rows, Floats]:
    if truth.positive is None:
        scores = np.array([_scores(model, code, rows) for code in truth.scored_classes])
        claimed, confidence = scores.argmax(axis=0), scores.max(axis=0)
    else:
        claimed, confidence = truth.positive, _scores(model, truth.positive, rows)
    bins, weights = np.searchsorted(np.linspace(0, 1, _BINS + 1)[1:-1], confidence), _weights(truth, rows)
    return bins, weights / weights.sum() * (confidence - (truth.target.take(rows) == claimed))


def median_absolute_error(truth: Truth, model: Outputs, rows: Rows) -> float:
    errors: Any = np.abs(model.prediction.take(rows) - truth.target.take(rows))
    if truth.weights is None:
        return float(np.median(errors))
    order = np.argsort(errors)
    reached = np.cumsum(truth.weights.take(rows).take(order))
    # Where half of the weight falls exactly between two rows, the median is their mean.
    middle = np.searchsorted(reached, reached[-1] / 2 * np.array([1 - 1e-12, 1 + 1e-12]))
    return float(errors[order[middle]].mean())
