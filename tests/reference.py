"""The metrics as plain masked calls of scikit-learn, to compare ours with."""

import numpy as np
import pytest
from sklearn import metrics as sk


def classification(y, predicted, scores=None, classes=None, positive=None, weights=None, probabilities=True):
    """`scores` has a column for each of `classes`. NaN where a figure is undefined."""
    y, predicted = np.asarray(y), np.asarray(predicted)
    weights = np.ones(len(y)) if weights is None else np.asarray(weights)
    classes = sorted(set(y.tolist())) if classes is None else list(classes)
    values = dict.fromkeys(["accuracy", "precision", "recall", "f1", "roc_auc", "log_loss"], np.nan)
    if not weights.sum():
        return values
    present = sorted(set(y[weights > 0].tolist()))
    if len(classes) == 2:
        scored = [max(classes) if positive is None else positive]
        options = {"labels": scored, "zero_division": np.nan}
    else:
        scored = present
        options = {"labels": present, "zero_division": 0}
    values["accuracy"] = sk.accuracy_score(y, predicted, sample_weight=weights)
    figures = sk.precision_recall_fscore_support(y, predicted, average=None, sample_weight=weights, **options)
    values["precision"], values["recall"], values["f1"] = (figure.mean() for figure in figures[:3])
    if scores is not None and len(present) > 1:
        areas = [sk.roc_auc_score(y == c, scores[:, classes.index(c)], sample_weight=weights) for c in scored]
        values["roc_auc"] = np.mean(areas)
    if scores is not None and probabilities:
        order = sorted(range(len(classes)), key=classes.__getitem__)
        values["log_loss"] = sk.log_loss(y, scores[:, order], labels=sorted(classes), sample_weight=weights)
    return values


def regression(y, predicted, weights=None):
    y, predicted = np.asarray(y, float), np.asarray(predicted, float)
    weights = np.ones(len(y)) if weights is None else np.asarray(weights)
    if not weights.sum():
        return dict.fromkeys(["mse", "rmse", "mae", "r2"], np.nan)
    return {
        "mse": sk.mean_squared_error(y, predicted, sample_weight=weights),
        "rmse": sk.root_mean_squared_error(y, predicted, sample_weight=weights),
        "mae": sk.mean_absolute_error(y, predicted, sample_weight=weights),
        "r2": sk.r2_score(y, predicted, sample_weight=weights) if np.ptp(y[weights > 0]) else np.nan,
    }


def of_model(model, X, y, **options):
    if not hasattr(model, "classes_"):
        return regression(y, model.predict(X), **options)
    scores = np.asarray(model.predict_proba(X), float)
    # scikit-learn warns where single precision does not add up to 1 in double precision.
    scores = scores / scores.sum(axis=1, keepdims=True)
    return classification(y, np.ravel(model.predict(X)), scores, np.asarray(model.classes_).tolist(), **options)


def figures(project, model="m", cohort="All"):
    frame = project.compare(models=[model], cohorts=[cohort]).to_frame()
    assert frame["dataset"].nunique() == 1
    return dict(zip(frame["metric"], frame["value"], strict=True))


def agree(expected, tolerance=1e-9):
    return pytest.approx(expected, rel=tolerance, abs=tolerance, nan_ok=True)
