"""Reads from a fitted model which columns it takes, and which values it knows in each."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from jupyter_tracker.errors import TrackerError
from jupyter_tracker.inputs.models.libraries import attribute, is_a

Source = Hashable | None
"""The input column that a step's column still is, or None once something has changed its values."""

_INNER = ("best_estimator_", "estimator_", "regressor_", "predictors_", "calibrated_classifiers_", "estimators_")


@dataclass(frozen=True)
class Vocabulary:
    values: list[Any]
    """Without the missing value."""
    as_category: bool = False
    """The model takes the column only with pandas' `category` dtype."""


def feature_names(model: Any) -> list[str] | None:
    """None for a model that was fitted on an array."""
    if is_a(model, "lightgbm", "Booster"):
        names = model.feature_name()
    elif is_a(model, "xgboost", "Booster"):
        names = model.feature_names
    elif is_a(model, "catboost", "CatBoost"):
        names = model.feature_names_
    else:
        names = attribute(model, "feature_names_in_")
    if names is None:
        parts = _steps(model)[:1] or _inner(model)
        return feature_names(parts[0]) if parts else None
    prefix = "" if is_a(model, "catboost", "CatBoost") else "Column_"
    numbered = all(name == f"{prefix}{place}" for place, name in enumerate(names))
    return None if numbered else [str(name) for name in names]


def takes_text(model: Any) -> bool:
    """Whether its input is a sequence of documents, not a table."""
    parts = _steps(model)[:1] or _inner(model) or [part for _, part in attribute(model, "transformer_list") or ()]
    return takes_text(parts[0]) if parts else hasattr(model, "build_analyzer")


def takes_records(model: Any) -> bool:
    parts = _steps(model)[:1] or _inner(model)
    return takes_records(parts[0]) if parts else type(model).__name__ in ("DictVectorizer", "FeatureHasher")


def vocabularies(model: Any, frame: pd.DataFrame) -> dict[Hashable, Vocabulary]:
    """For the columns of `frame` whose values reach an encoder unchanged."""
    found: dict[Hashable, Vocabulary] = {}
    _Walk(frame, found).through(model, list(frame.columns))
    return found


def _steps(model: Any) -> list[Any]:
    steps = attribute(model, "steps") if is_a(model, "sklearn.pipeline", "Pipeline") else []
    return [step for _, step in steps if step not in (None, "passthrough")]


def _inner(model: Any) -> list[Any]:
    """The fitted model that a search or another wrapper hands its input to."""
    if is_a(model, "sklearn.frozen", "FrozenEstimator") or type(model).__name__ == "_CalibratedClassifier":
        return [model.estimator]
    if attribute(model, "estimators_features_") is not None:
        return []  # Bagging gives each member other columns.
    for name in _INNER:
        inner = attribute(model, name)
        members = list(inner)[:10] if isinstance(inner, list | pd.Series) else [inner]
        if inner is not None and members and not hasattr(members[0], "criterion"):
            return members
    return []


@dataclass
class _Walk:
    frame: pd.DataFrame
    found: dict[Hashable, Vocabulary]

    def through(self, step: Any, sources: list[Source]) -> list[Source]:
        """Notes what the step knows, and returns the sources of its output; empty where they are lost."""
        if not any(source is not None for source in sources):
            return []
        if is_a(step, "sklearn.pipeline", "Pipeline"):
            for part in _steps(step):
                sources = self.through(part, sources)
            return sources
        if is_a(step, "sklearn.compose", "ColumnTransformer"):
            return self._branches(step, sources)
        identity = is_a(step, "sklearn.preprocessing", "FunctionTransformer") and step.func is None
        if identity or step == "passthrough" or hasattr(step, "fit_resample"):
            return sources
        if is_a(step, "sklearn.impute", "SimpleImputer"):
            return self._imputed(step, sources)
        if isinstance(attribute(step, "categories_"), list):
            self._note(sources, [Vocabulary(values[pd.notna(values)].tolist()) for values in step.categories_])
        elif is_a(step, "lightgbm", "Booster") or is_a(step, "lightgbm", "LGBMModel"):
            self._lightgbm(attribute(step, "booster_") or step, sources)
        elif is_a(step, "xgboost", "Booster") or is_a(step, "xgboost", "XGBModel"):
            self._xgboost(step.get_booster() if hasattr(step, "get_booster") else step, sources)
        elif attribute(step, "is_categorical_") is not None:
            self.through(attribute(step, "_preprocessor"), sources)
        else:
            for part in _inner(step):
                self.through(part, sources)
        return []

    def _note(self, sources: Sequence[Source], known: Sequence[Vocabulary | None]) -> None:
        for source, vocabulary in zip(sources, known, strict=False) if len(sources) == len(known) else ():
            if source is not None and vocabulary is not None:
                self.found.setdefault(source, vocabulary)

    def _imputed(self, imputer: Any, sources: list[Source]) -> list[Source]:
        if len(sources) != len(imputer.statistics_):
            return []
        marker = imputer.missing_values
        # The encoder never sees a word that the imputer replaces, so its spelling cannot be reconciled.
        hidden = isinstance(marker, str)
        kept = imputer.keep_empty_features | ~pd.isna(imputer.statistics_)
        outputs = [None if hidden else source for source, keep in zip(sources, kept, strict=True) if keep]
        return outputs + [None] * len(getattr(imputer.indicator_, "features_", ()))

    def _branches(self, step: Any, sources: list[Source]) -> list[Source]:
        names = attribute(step, "feature_names_in_")
        if len(sources) != step.n_features_in_:
            # A frame may lack the columns that the step drops.
            sources = [name if name in sources else None for name in ([] if names is None else names)]
        places = pd.Series(range(len(sources)), index=names)
        outputs: list[Source] = []
        for name, part, chosen in step.transformers_ if sources else ():
            span = step.output_indices_[name]
            if span.stop == span.start:
                continue
            first = chosen.start or chosen.stop if isinstance(chosen, slice) else np.ravel(chosen)[0]
            picked = places.loc[chosen] if isinstance(first, str) else places.to_numpy()[chosen]
            result = self.through(part, [sources[place] for place in np.ravel(picked)])
            outputs += result if len(result) == span.stop - span.start else [None] * (span.stop - span.start)
        return outputs

    def _lightgbm(self, booster: Any, sources: list[Source]) -> None:
        """It keeps the categories of each `category` column in order, but not which columns those were."""
        lists = booster.pandas_categorical
        if not lists:
            return
        flagged = booster.params.get("categorical_column") or booster.params.get("categorical_feature") or []
        columns = {place: self.frame[source] for place, source in enumerate(sources) if source is not None}
        typed = {place for place, column in columns.items() if isinstance(column.dtype, pd.CategoricalDtype)}
        texts = {place for place, column in columns.items() if column.dtype.kind == "O"}
        marked = texts | {place for place in columns if place in flagged}
        # An ordered category of numbers is not flagged; only its values give it away.
        ordered = {place for place, column in columns.items() if set(column.iloc[:1000].dropna()) in map(set, lists)}
        for places in (typed, marked, texts, marked | ordered):
            if len(places) == len(lists):
                self._note([sources[place] for place in sorted(places)], [Vocabulary(known, True) for known in lists])
                return

    def _xgboost(self, booster: Any, sources: list[Source]) -> None:
        if "c" not in (booster.feature_types or ()):
            return
        stored = booster.get_categories(export_to_arrow=True) if hasattr(booster, "get_categories") else None
        lists = (
            dict(enumerate(values for _, values in stored.to_arrow()))
            if stored is not None and not stored.empty()
            else {}
        )
        for place, (source, kind) in enumerate(zip(sources, booster.feature_types, strict=False)):
            if kind != "c" or source is None:
                continue
            if (known := _intact(lists.get(place), self.frame[source])) is not None:
                self._note([source], [Vocabulary(known, True)])
            elif not isinstance(self.frame[source].dtype, pd.CategoricalDtype):
                raise TrackerError(
                    f"This XGBoost model does not record the categories of {source!r}: versions before 3.1 record "
                    "none, and later ones garble those that are not ASCII. Pass a frame in which that column has "
                    "the category dtype of the training data."
                )


def _intact(stored: Any, column: pd.Series) -> list[Any] | None:
    """XGBoost 3.2 cuts its categories by characters where it should by bytes."""
    try:
        values: list[Any] | None = None if stored is None else stored.to_pylist()
    except UnicodeDecodeError:
        return None
    suspect = {value for value in values or () if not str(value).isascii()}
    return None if suspect and not suspect <= set(column.dropna().unique()) else values
