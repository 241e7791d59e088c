"""Every metric, as one entry each."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.errors import not_found
from jupyter_tracker.metrics.tally import Need, Tally
from jupyter_tracker.metrics.task import Floats, Task


@dataclass(frozen=True)
class Figures:
    """A metric's values, shaped (models, cohorts). What is undefined is NaN."""

    values: Floats
    notes: list[tuple[NDArray[np.bool_], str]] = field(default_factory=list)
    """Where each remark applies. A later one replaces an earlier one."""
    trials: Floats | None = None
    """For a share of rows, the weight of the rows that it is a share of."""


@dataclass(frozen=True)
class Metric:
    id: str
    label: str
    description: str
    higher_is_better: bool
    tasks: tuple[Task, ...]
    needs: Need
    compute: Callable[[Tally], Figures]
    per_class: bool = False
    """Taken for the positive class, or averaged over the classes."""


def _divide(numerator: Floats, denominator: NDArray[Any]) -> Floats:
    quotient = np.full(np.broadcast_shapes(numerator.shape, denominator.shape), np.nan)
    np.divide(numerator, denominator, out=quotient, where=denominator > 0)
    return quotient


def _ratio(numerator: Floats, denominator: Floats, undefined: str, share: bool = False) -> Figures:
    values = _divide(numerator, denominator)
    return Figures(values, [(np.isnan(values), undefined)], denominator if share else None)


def _mean(sums: Floats, tally: Tally, share: bool = False) -> Figures:
    return _ratio(sums, tally.weight, "every row has weight 0", share)


def _over_classes(tally: Tally, hits: Floats, out_of: Floats, undefined: str, share: bool = False) -> Figures:
    """The positive class's ratio, or the mean over the classes that the cohort truly has."""
    out_of = np.broadcast_to(out_of, hits.shape)
    if tally.truth.task == "binary":
        return _ratio(hits[:, 0], out_of[:, 0], undefined, share)
    ratios, present = _divide(hits, out_of), tally.target.positives > 0
    # Leaving such a class out would reward a model for never predicting it.
    unpredicted = np.asarray((present & np.isnan(ratios)).any(axis=1))
    mean = _ratio(np.nansum(ratios * present, axis=1), present.sum(axis=0), "every row has weight 0")
    return Figures(mean.values, [(unpredicted, "a class that is never predicted counts as 0"), *mean.notes])


def _precision(tally: Tally) -> Figures:
    return _over_classes(tally, tally.true_positives, tally.predicted, "no row is predicted positive", True)


def _recall(tally: Tally) -> Figures:
    return _over_classes(tally, tally.true_positives, tally.target.positives, "no row is positive", True)


def _f1(tally: Tally) -> Figures:
    out_of = tally.target.positives + tally.predicted
    return _over_classes(tally, 2 * tally.true_positives, out_of, "no row is positive or predicted so")


def _roc_auc(tally: Tally) -> Figures:
    pairs = tally.target.positives * tally.target.negatives
    areas = np.nansum(_divide(tally.concordant, pairs), axis=1)
    return _ratio(areas, (pairs > 0).sum(axis=0), "the cohort has only one class")


def _rmse(tally: Tally) -> Figures:
    mse = _mean(tally.squared_error, tally)
    return Figures(np.sqrt(mse.values), mse.notes)


def _r2(tally: Tally) -> Figures:
    unexplained = _ratio(tally.squared_error, tally.target.spread, "the target is constant in the cohort")
    return Figures(1 - unexplained.values, unexplained.notes)


_CLASSES: tuple[Task, ...] = ("binary", "multiclass")
_VALUES: tuple[Task, ...] = ("regression",)

# fmt: off
_METRICS = [
    Metric("accuracy", "Accuracy", "The share of rows that are predicted right.",
           True, _CLASSES, "predictions", lambda tally: _mean(tally.correct, tally, share=True)),
    Metric("precision", "Precision", "Of the rows predicted to be of a class, the share that are.",
           True, _CLASSES, "predictions", _precision, per_class=True),
    Metric("recall", "Recall", "Of the rows of a class, the share that are predicted so.",
           True, _CLASSES, "predictions", _recall, per_class=True),
    Metric("f1", "F1", "The harmonic mean of precision and recall.",
           True, _CLASSES, "predictions", _f1, per_class=True),
    Metric("roc_auc", "ROC AUC", "The chance that a row of a class scores higher for it than another row.",
           True, _CLASSES, "rankings", _roc_auc),
    Metric("log_loss", "Log loss", "The mean negative log of the probability given to the true class.",
           False, _CLASSES, "loss", lambda tally: _mean(tally.loss, tally)),
    Metric("mse", "MSE", "The mean squared error.",
           False, _VALUES, "predictions", lambda tally: _mean(tally.squared_error, tally)),
    Metric("rmse", "RMSE", "The root of the mean squared error, in the target's units.",
           False, _VALUES, "predictions", _rmse),
    Metric("mae", "MAE", "The mean absolute error.",
           False, _VALUES, "predictions", lambda tally: _mean(tally.absolute_error, tally)),
    Metric("r2", "R²", "The share of the target's variance in the cohort that the model explains.",
           True, _VALUES, "predictions", _r2),
]
# fmt: on

CATALOG = {metric.id: metric for metric in _METRICS}

LACKING: dict[Need, str] = {
    "rankings": "the model has no scores",
    "scores": "the model has no scores",
    "loss": "the model has no probabilities",
    "probabilities": "the model has no probabilities",
}


def metrics_named(ids: Iterable[str]) -> list[Metric]:
    wanted = list(dict.fromkeys(ids))
    for name in wanted:
        if name not in CATALOG:
            raise not_found("metric", str(name), CATALOG)
    return [CATALOG[name] for name in wanted]


def metrics_for(tasks: Sequence[Task]) -> list[Metric]:
    return [metric for metric in _METRICS if any(task in metric.tasks for task in tasks)]


def headline(task: Task) -> Metric:
    """The one metric that lists show. It does not depend on the positive class."""
    return CATALOG["rmse" if task == "regression" else "accuracy"]
