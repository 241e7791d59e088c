"""Every metric, as one entry each."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Protocol

import numpy as np

from jupyter_tracker.errors import NotFoundError, listing, not_found
from jupyter_tracker.metrics import rowwise
from jupyter_tracker.metrics.areas import Area
from jupyter_tracker.metrics.counts import Correlation, Harmonic, Ratio
from jupyter_tracker.metrics.intervals import Figures, Uncertainty
from jupyter_tracker.metrics.means import Explained, Mean, RootMean
from jupyter_tracker.metrics.rowwise import FromRows
from jupyter_tracker.metrics.tally import EPSILON, Need, Outputs, Tally
from jupyter_tracker.metrics.task import Floats, Label, Task, Truth

Better = Literal["higher", "lower", "zero"] | None


class Estimator(Protocol):
    def figures(self, tally: Tally) -> Figures: ...

    def uncertainty(self, tally: Tally, values: Floats) -> Uncertainty | None: ...


@dataclass(frozen=True)
class Metric:
    id: str
    label: str
    description: str
    better: Better
    tasks: tuple[Task, ...]
    needs: Need
    estimator: Estimator
    of_class: str | None = None
    """The label, as text, of the one class that it is taken for."""
    from_catalog: bool = True

    @property
    def follows_positive(self) -> bool:
        """Taken for the positive class, or with more than two averaged over the classes."""
        usual = getattr(self.estimator, "average", None) == "usual" or self.id == "average_precision"
        return usual and not self.of_class

    @property
    def needs_bootstrap(self) -> bool:
        return isinstance(self.estimator, FromRows)

    def applies(self, task: Task, classes: Sequence[Label]) -> bool:
        return task in self.tasks and (self.of_class is None or self.of_class in map(str, classes))

    def estimator_for(self, truth: Truth) -> Estimator:
        if self.of_class is None or not isinstance(self.estimator, Ratio):
            return self.estimator
        return replace(self.estimator, average=[*map(str, truth.classes)].index(self.of_class))


def _log_loss(truth: Truth, model: Outputs) -> Floats:
    assert model.loss is not None
    return model.loss


def _brier(truth: Truth, model: Outputs) -> Floats:
    assert model.scores is not None
    return np.asarray(sum(np.square(model.scores[code] - (truth.target == code)) for code in truth.scored_classes))


def _error(truth: Truth, model: Outputs) -> Floats:
    return np.asarray(model.prediction - truth.target)


def _squared(truth: Truth, model: Outputs) -> Floats:
    return np.square(_error(truth, model))


def _absolute(truth: Truth, model: Outputs) -> Floats:
    return np.abs(_error(truth, model))


def _relative(truth: Truth, model: Outputs) -> Floats:
    return _absolute(truth, model) / np.where(truth.target == 0, np.inf, np.abs(truth.target))


_CLASSES: tuple[Task, ...] = ("binary", "multiclass")
_VALUES: tuple[Task, ...] = ("regression",)
_PRECISION = Ratio(lambda c: c.hits, lambda c: c.predicted, "no row is predicted positive")
_RECALL = Ratio(lambda c: c.hits, lambda c: c.actual, "no row is positive")
_F1 = Harmonic(lambda c: c.hits.times(2), lambda c: c.actual + c.predicted, "no row is positive or predicted so")

# fmt: off
_DEFAULTS = [
    Metric("accuracy", "Accuracy", "The share of rows that are predicted right.",
           "higher", _CLASSES, "predictions", replace(_RECALL, average="pooled")),
    Metric("precision", "Precision", "Of the rows predicted to be of a class, the share that are.",
           "higher", _CLASSES, "predictions", _PRECISION),
    Metric("recall", "Recall", "Of the rows of a class, the share that are predicted so.",
           "higher", _CLASSES, "predictions", _RECALL),
    Metric("f1", "F1", "The harmonic mean of precision and recall.",
           "higher", _CLASSES, "predictions", _F1),
    Metric("roc_auc", "ROC AUC", "The chance that a row of a class scores higher for it than another row.",
           "higher", _CLASSES, "rankings", Area()),
    Metric("log_loss", "Log loss", "The mean negative log of the probability given to the true class.",
           "lower", _CLASSES, "loss", Mean(_log_loss, cliff=-np.log(EPSILON))),
    Metric("mse", "MSE", "The mean squared error.",
           "lower", _VALUES, "predictions", Mean(_squared)),
    Metric("rmse", "RMSE", "The root of the mean squared error, in the target's units.",
           "lower", _VALUES, "predictions", RootMean(_squared)),
    Metric("mae", "MAE", "The mean absolute error.",
           "lower", _VALUES, "predictions", Mean(_absolute)),
    Metric("r2", "R²", "The share of the target's variance in the cohort that the model explains.",
           "higher", _VALUES, "predictions", Explained(_squared)),
]
_OTHERS = [
    Metric("balanced_accuracy", "Balanced accuracy", "The mean recall of the classes that the cohort has.",
           "higher", _CLASSES, "predictions", replace(_RECALL, average="macro")),
    Metric("average_precision", "Average precision", "The area under the precision-recall curve, in steps.",
           "higher", _CLASSES, "scores", FromRows(rowwise.average_precision, of_positives=True)),
    Metric("brier", "Brier score", "The mean squared error of the probabilities.",
           "lower", _CLASSES, "probabilities", Mean(_brier)),
    Metric("calibration_error", "Calibration error", "The mean gap between confidence and outcome, in ten bins.",
           "lower", _CLASSES, "probabilities", FromRows(rowwise.calibration_error, excess=rowwise.calibration_noise)),
    Metric("mcc", "MCC", "Matthews' correlation between the true and the predicted labels.",
           "higher", _CLASSES, "predictions", Correlation()),
    Metric("specificity", "Specificity", "Of the rows outside a class, the share that are not predicted to be of it.",
           "higher", _CLASSES, "predictions",
           Ratio(lambda c: c.others - c.false_alarms, lambda c: c.others, "no row is negative")),
    Metric("false_positive_rate", "False positive rate", "Of the rows outside a class, the share put in it.",
           "lower", _CLASSES, "predictions", Ratio(lambda c: c.false_alarms, lambda c: c.others, "no row is negative")),
    Metric("false_negative_rate", "False negative rate", "Of the rows of a class, the share that are missed.",
           "lower", _CLASSES, "predictions", replace(_RECALL, numerator=lambda c: c.actual - c.hits)),
    Metric("selection_rate", "Selection rate", "The share of rows that are predicted to be of a class.",
           None, ("binary",), "predictions", Ratio(lambda c: c.predicted, lambda c: c.rows, "every row has weight 0")),
    Metric("mape", "MAPE", "The mean absolute error as a share of the target.",
           "lower", _VALUES, "predictions", Mean(_relative, undefined_at_zero="a target in the cohort is 0")),
    Metric("median_absolute_error", "Median absolute error", "The error that half of the rows stay within.",
           "lower", _VALUES, "predictions", FromRows(rowwise.median_absolute_error)),
    Metric("bias", "Bias", "The mean of prediction minus target.",
           "zero", _VALUES, "predictions", Mean(_error, floor=-np.inf)),
]
# fmt: on

_AVERAGED = _DEFAULTS[1:4]
_AVERAGES: dict[Literal["macro", "weighted"], str] = {"macro": "each alike", "weighted": "each by its rows"}
_OTHERS += [
    replace(
        metric,
        id=f"{metric.id}_{average}",
        label=f"{metric.label}, {average}",
        description=f"{metric.description} Averaged over the cohort's classes, {how}.",
        estimator=replace(metric.estimator, average=average),
    )
    for average, how in _AVERAGES.items()
    for metric in _AVERAGED
    if isinstance(metric.estimator, Ratio)
]

CATALOG = {metric.id: metric for metric in [*_DEFAULTS, *_OTHERS]}

LACKING: dict[Need, str] = {
    "rankings": "the model has no scores",
    "scores": "the model has no scores",
    "loss": "the model has no probabilities",
    "probabilities": "the model has no probabilities",
}


def for_class(metric: Metric, label: str) -> Metric:
    return replace(
        metric, id=f"{metric.id}[{label}]", label=f"{metric.label} of {label}", tasks=_CLASSES, of_class=label
    )


def metrics_named(ids: Iterable[str]) -> list[Metric]:
    """`recall[cat]` is the recall of one class."""
    metrics = []
    for name in map(str, dict.fromkeys(ids)):
        parts = re.fullmatch(r"(\w+)\[(.+)\]", name, re.DOTALL)
        if (metric := CATALOG.get(parts[1] if parts else name)) is None:
            raise not_found("metric", name, CATALOG)
        by_class = [each.id for each in CATALOG.values() if getattr(each.estimator, "average", None) == "usual"]
        if parts and metric.id not in by_class:
            raise NotFoundError(f"{metric.id} is not taken per class. These are: {listing(by_class)}.")
        metrics.append(for_class(metric, parts[2]) if parts else metric)
    return metrics


def metrics_for(tasks: Sequence[Task]) -> list[Metric]:
    """The default ones."""
    return [metric for metric in _DEFAULTS if any(task in metric.tasks for task in tasks)]


def offered(task: Task, classes: Sequence[Label]) -> list[Metric]:
    """What a picker lists: with a few classes, also the figures of each."""
    labels = [*map(str, classes)] if task == "multiclass" and len(classes) <= 20 else []
    whole = [metric for metric in CATALOG.values() if task in metric.tasks]
    whole = [metric for metric in whole if task == "binary" or not metric.id.endswith("_macro")]
    return [*whole, *(for_class(metric, label) for metric in _AVERAGED for label in labels)]


def headline(task: Task) -> Metric:
    """The one metric that lists show. It does not depend on the positive class."""
    return CATALOG["rmse" if task == "regression" else "accuracy"]
