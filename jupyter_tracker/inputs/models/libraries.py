"""Asks a model of any supported library for its answers. None of those libraries is imported unasked."""

import inspect
import json
import sys
import warnings
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from jupyter_tracker.errors import TrackerError
from jupyter_tracker.inputs.alignment import is_default
from jupyter_tracker.inputs.models.answer import Answer, Family
from jupyter_tracker.inputs.models.networks import ask_keras, ask_torch
from jupyter_tracker.inputs.tables.frames import to_numpy

Params = Mapping[str, Any]


def is_a(model: Any, library: str, name: str) -> bool:
    """Whether the model is an instance of a class of a library that need not be installed."""
    found: Any = sys.modules.get(library)
    for part in name.split("."):
        found = getattr(found, part, None)
    return isinstance(found, type) and isinstance(model, found)


def attribute(model: Any, name: str) -> Any:
    """None where the model lacks it. Libraries raise their own errors for what only fitting sets."""
    try:
        return getattr(model, name, None)
    except Exception:
        return None


def classes_of(model: Any) -> list[Any] | None:
    classes = attribute(model, "classes_")
    if classes is None or not len(classes):
        return None
    if np.ndim(classes[0]):
        raise TrackerError("The model predicts several targets. Register each with register_predictions.")
    return list(to_numpy(classes).tolist())


def is_model(value: Any) -> bool:
    """A fitted model, as far as can be told without running it."""
    if isinstance(value, type) or inspect.ismodule(value):
        return False
    if is_a(value, "catboost", "CatBoost"):
        return bool(value.is_fitted())
    if is_a(value, "sklearn.base", "BaseEstimator") and hasattr(value, "fit"):
        try:
            sys.modules["sklearn.utils.validation"].check_is_fitted(value)
        except Exception:
            return False
    return callable(attribute(value, "predict")) or is_a(value, "torch", "nn.Module")


def default_params(model: Any) -> dict[str, Any]:
    """A seed for a model that predicts at random, so that the same model gives the same record."""
    try:
        return {"random_state": 0} if "random_state" in inspect.signature(model.predict).parameters else {}
    except (AttributeError, TypeError, ValueError):
        return {}


def ask(model: Any, inputs: Any, params: Params) -> Answer:
    for library, name, adapter in _ADAPTERS:
        if is_a(model, library, name):
            return adapter(model, inputs, params)
    if callable(attribute(model, "predict")):
        return _estimator(model, inputs, params)
    if callable(attribute(model, "predict_proba")):
        scores = _call(model.predict_proba, inputs, params)
        return Answer(scores=scores, classes=classes_of(model), family="classification", coded=True)
    if callable(model):
        return Answer(output=_call(model, inputs, params))
    way_out = (
        "If it is a state_dict, load it into its module and register that."
        if isinstance(model, dict)
        else "To register outputs that you have already, use register_predictions."
    )
    raise TrackerError(f"A {type(model).__name__} is not a model: it has no predict and is not callable. {way_out}")


def _call(method: Callable[..., Any], inputs: Any, params: Params) -> Any:
    """Each call gets its own copy, since a model may change its input in place."""
    own = inputs.copy() if hasattr(inputs, "copy") else inputs
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "X (has|does not have valid) feature names")
        result = method(own, **params)
    if isinstance(result, pd.Series | pd.DataFrame) and isinstance(inputs, pd.Series | pd.DataFrame):
        result = _in_order(result, inputs.index)
    return to_numpy(result)


def _in_order(result: Any, index: pd.Index) -> Any:
    """A model that sorts or groups its input hands the rows back in another order, under their labels."""
    fresh = isinstance(result.index, pd.RangeIndex) and is_default(result.index)
    if len(result) != len(index) or result.index.equals(index) or fresh:
        return result
    if not (index.is_unique and result.index.is_unique and index.isin(result.index).all()):
        raise TrackerError("The model's output has another index than its input. Make it return an array.")
    return result.reindex(index)


def _family(model: Any, classes: list[Any] | None) -> Family | None:
    tags = attribute(model, "__sklearn_tags__")
    try:
        kind = tags().estimator_type
    except (AttributeError, TypeError):
        kind = attribute(model, "_estimator_type")
    if kind == "regressor":
        return "regression"
    return "classification" if kind == "classifier" or classes or attribute(model, "predict_proba") else None


def _estimator(model: Any, inputs: Any, params: Params) -> Answer:
    predictions = _call(model.predict, inputs, params)
    classes = classes_of(model)
    answer = Answer(predictions, classes=classes, family=_family(model, classes), coded=True)
    if answer.family is None:
        return Answer(output=predictions)
    if answer.family == "classification" and attribute(model, "predict_proba"):
        try:
            answer.scores, answer.scale = _call(model.predict_proba, inputs, params), "probability"
        except (AttributeError, NotImplementedError) as error:
            # A wrapper, such as Fairlearn's GridSearch, may offer what the model inside it lacks.
            answer.notes.append(f"The model's predict_proba is not available: {error}")
    if answer.family == "classification" and answer.scores is None and attribute(model, "decision_function"):
        settings = model.get_params() if hasattr(model, "get_params") else {}
        settings |= attribute(model, "best_params_") or {}
        shapes = [value for key, value in settings.items() if key.endswith("decision_function_shape")]
        if "ovo" in shapes and len(classes or ()) > 2:
            answer.notes.append("Its decision_function scores pairs of classes ('ovo'), so it has no ROC AUC.")
        else:
            answer.scores, answer.scale = _call(model.decision_function, inputs, params), "margin"
    return answer


def _from_objective(output: Any, scale: Any) -> Answer:
    if scale is None:
        return Answer(output, family="regression")
    return Answer(scores=output, family="classification", scale=scale, coded=True)


def _lightgbm(booster: Any, inputs: Any, params: Params) -> Answer:
    output = _call(booster.predict, inputs, params)
    objective = booster.dump_model(num_iteration=1).get("objective", "custom").split()[0]
    if objective == "custom":
        return Answer(output=output, scale="logit", coded=True)
    scales = {"binary": "probability", "cross_entropy": "probability", "multiclass": "probability"}
    scale = {**scales, "multiclassova": "unknown"}.get(objective)
    return _from_objective(output, "logit" if scale and params.get("raw_score") else scale)


def _xgboost(booster: Any, inputs: Any, params: Params) -> Answer:
    matrix = sys.modules["xgboost"].DMatrix
    objective = json.loads(booster.save_config())["learner"]["objective"]["name"]
    params = {"output_margin": objective == "multi:softmax", **params}
    if not booster.feature_names and isinstance(inputs, pd.DataFrame):
        inputs = inputs.to_numpy()
    if not isinstance(inputs, matrix):
        names = None if hasattr(inputs, "columns") else booster.feature_names
        inputs = matrix(inputs, enable_categorical=True, feature_names=names)
    output = booster.predict(inputs, **params)
    if objective == "binary:hinge":
        return Answer(output, family="classification")
    scale = "logit" if params["output_margin"] or objective == "binary:logitraw" else "probability"
    if objective == "reg:logistic":
        return Answer(output=output, scale=scale, coded=True)  # type: ignore[arg-type]
    return _from_objective(output, scale if objective.startswith(("binary:", "multi:")) else None)


def _catboost(model: Any, inputs: Any, params: Params) -> Answer:
    """The base class, which a file loads as, predicts raw values unless it is told what to predict."""

    def predict(kind: str) -> Any:
        return _call(model.predict, inputs, {"prediction_type": kind, **params})

    classes, loss = classes_of(model), model.get_all_params().get("loss_function", "")
    if classes or loss == "CrossEntropy":
        labels, scores = predict("Class"), predict("Probability")
        return Answer(labels, scores, classes=classes, family="classification", scale="probability", coded=True)
    return Answer(
        predict("Exponent" if loss.startswith(("Poisson", "Tweedie")) else "RawFormulaVal"), family="regression"
    )


_ADAPTERS: list[tuple[str, str, Callable[[Any, Any, Params], Answer]]] = [
    ("lightgbm", "Booster", _lightgbm),
    ("xgboost", "Booster", _xgboost),
    ("catboost", "CatBoostClassifier", _estimator),
    ("catboost", "CatBoost", _catboost),
    # On its PyTorch back end, a Keras model is a torch module too.
    ("keras", "Model", ask_keras),
    ("torch", "nn.Module", ask_torch),
]
