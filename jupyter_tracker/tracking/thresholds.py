"""Moves a binary model's threshold, and saves the result as a model of its own."""

import math
from dataclasses import replace
from itertools import count
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.analysis.measurement import Measurement, headline_value, measure
from jupyter_tracker.cohorts.tree import ALL
from jupyter_tracker.errors import TrackerError
from jupyter_tracker.metrics.catalog import headline, metrics_named
from jupyter_tracker.metrics.tally import Outputs
from jupyter_tracker.metrics.task import Floats
from jupyter_tracker.store.predictions import put_predictions, read_folds
from jupyter_tracker.store.records import MAX_NAME, checked_name, refuse_version_lookalike
from jupyter_tracker.tracking.card import registration_result
from jupyter_tracker.tracking.pairing import Pairing
from jupyter_tracker.tracking.registration import Outcome
from jupyter_tracker.views.results import Registration
from jupyter_tracker.views.shapes.detail import ThresholdSlider, ThresholdTable
from jupyter_tracker.views.thresholds import threshold_table

_METRICS = ["accuracy", "precision", "recall", "f1", "false_positive_rate", "selection_rate"]


def no_threshold(pairing: Pairing) -> str:
    """Why the model has no threshold to move, or empty."""
    if pairing.dataset.task != "binary":
        return f"A threshold applies to two classes only, and this task is {pairing.dataset.task}."
    if not pairing.answers[0].evaluation.has_scores:
        return f"{pairing.version.label} has no scores to set a threshold on. Register it with scores."
    return ""


def free_name(pairing: Pairing, threshold: float) -> str:
    plain = _plain_name(pairing, threshold)
    names = (plain if copy == 1 else f"{plain} ({copy})" for copy in count(1))
    return next(name for name in names if name not in pairing.state.latest)


def _plain_name(pairing: Pairing, threshold: float) -> str:
    return f"{pairing.version.name[: MAX_NAME - 30]} at {threshold:g}"


class Tuner:
    """Predicts the positive class where its score is at least the threshold. It keeps what it has read."""

    def __init__(self, pairing: Pairing) -> None:
        if reason := no_threshold(pairing):
            raise TrackerError(reason)
        assert pairing.dataset.positive is not None
        self._pairing, self._positive, self._own = pairing, pairing.dataset.positive, pairing.answers[0]
        self._scores: Floats = self._own.scores(self._positive)
        self._label = pairing.dataset.classes[self._positive]
        self._metrics = metrics_named(_METRICS)
        self._before: Measurement | None = None

    def slider(self) -> ThresholdSlider:
        start = self._start()
        low, high = min(float(self._scores.min()), start), max(float(self._scores.max()), start)
        low = 0 if self._own.evaluation.has_probabilities else low
        digits = 2 - math.floor(math.log10((high - low) * 0.999 or 0.999))
        step = 10.0**-digits
        return ThresholdSlider(
            label=f"Predict {self._label} where its score is at least",
            low=round(math.floor(low / step) * step, digits),
            high=round(math.ceil(high / step) * step, digits),
            step=step,
            start=start,
        )

    def _start(self) -> float:
        """A round threshold that gives the model's own predictions, else one that selects as many rows."""
        selected = self._own.prediction == self._positive
        for usual in (self._own.threshold, 0.5, 0.0):
            # Models differ in which side a score of exactly the threshold falls on.
            if usual is not None and ((self._scores > usual) == selected)[self._scores != usual].all():
                return usual
        if not selected.any():
            return math.nextafter(self._scores.max(), math.inf)
        return float(np.partition(self._scores, -selected.sum())[-selected.sum()])

    def table(self, threshold: float, name: str) -> ThresholdTable:
        pairing = self._pairing
        if self._before is None:
            self._before = self._measure([answers.prediction for answers in pairing.answers])
        moved = self._measure([self._predict(threshold)])
        return threshold_table(threshold, name, [ALL, *pairing.state.cohorts], self._metrics, moved, self._before)

    def _measure(self, predictions: list[NDArray[Any]]) -> Measurement:
        snapshot, rules = self._pairing.snapshot, [None, *self._pairing.state.cohorts.values()]
        loaders: list[Any] = [lambda _, each=each: Outputs(each) for each in predictions]
        return measure(snapshot.truth, snapshot, rules, loaders, self._metrics, False)

    def _predict(self, threshold: float) -> NDArray[np.int16]:
        selected = self._scores >= threshold
        return (selected if self._positive else ~selected).astype(np.int16)

    def save(self, threshold: Any, name: str | None) -> Registration:
        """Saving the same again changes nothing, so that a notebook can be run twice."""
        threshold, pairing = self._checked(threshold), self._pairing
        handle, source, dataset, truth = pairing.handle, pairing.version, pairing.dataset, pairing.snapshot.truth
        name = checked_name(_plain_name(pairing, threshold) if name is None else name, "model")
        params = {"source": source.pinned, "threshold": threshold, "positive": self._label}
        scored, before = self._own.relabeled(self._predict(threshold), threshold), self._own.evaluation
        folds = read_folds(handle.store.objects, before, dataset) if before.folds else None
        with handle.store.staging() as staging:
            file, outputs = put_predictions(staging, scored, truth, folds)
            value = headline_value(headline(dataset.task), truth, outputs)
            evaluation = replace(before, file=file, headline=value, tuned=True)
            with handle.write() as changes:
                latest = changes.state().latest
                if (other := latest.get(name)) is None:
                    refuse_version_lookalike(name, latest)
                    version_id = changes.add_version(name, None, params)
                    changes.save_evaluation(version_id, evaluation)
                    changes.describe_version(version_id, notebook_id=source.notebook_id, cell_id=source.cell_id)
                elif other.evaluations.get(dataset.id) == evaluation:
                    version_id = other.id
                else:
                    raise TrackerError(f"There is already a model named {name!r}. Choose another name.")
                staging.keep(file)
        notes = [
            f"It predicts {self._label!r} where the score of {source.pinned} is at least {threshold:g}.",
            "Choosing a threshold on the test rows flatters the model, so it gets no verdict and passes no gate.",
        ]
        status = "unchanged" if other else "registered"
        return registration_result(handle, Outcome(version_id, dataset.id, status, notes))

    def _checked(self, threshold: Any) -> float:
        if isinstance(threshold, bool) or not isinstance(threshold, Real) or not math.isfinite(threshold):
            raise TrackerError(f"The threshold must be a finite number, not {threshold!r}.")
        if self._own.evaluation.has_probabilities and not 0 <= float(threshold) <= 1:
            raise TrackerError(f"The scores are probabilities, so the threshold must be from 0 to 1, not {threshold}.")
        return float(threshold)
