"""Scores a model on a sample, giving it the columns, the order and the spellings that it was trained on."""

import re
from collections.abc import Callable, Hashable, Mapping
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from jupyter_tracker.cohorts.columns import clean
from jupyter_tracker.errors import TrackerError, listing, nearest
from jupyter_tracker.inputs.models.answer import Answer
from jupyter_tracker.inputs.models.expectations import (
    Vocabulary,
    feature_names,
    takes_records,
    takes_text,
    vocabularies,
)
from jupyter_tracker.inputs.models.libraries import ask, attribute, is_a, is_model
from jupyter_tracker.inputs.models.readings import respell_column, settle_reading
from jupyter_tracker.inputs.sample import Sample, is_name
from jupyter_tracker.inputs.spelling import Spellings, column_name, loose_name
from jupyter_tracker.inputs.tables.cells import MARKERS
from jupyter_tracker.inputs.tables.table import library_of, take_rows

_USE_INPUTS = "If the model takes something other than the table's columns, pass that as inputs=."


def score(
    model: Any, sample: Sample, inputs: Any, params: Mapping[str, Any]
) -> tuple[Answer, Callable[[Any], Answer], int]:
    """The answer, a way to ask any model about the first rows again, and how many those are.

    May respell `sample`'s file the way the model spells it, so that cohorts agree with the model.
    """
    feeder = _Feeder(model, sample, params)
    try:
        return feeder.score(inputs), *feeder.repeater()
    except TrackerError:
        raise
    except Exception as error:  # A model can raise anything.
        if hasattr(model, "fit") and not is_model(model):
            feeder.suspicion = "It seems that the model is not fitted. Call its fit first."
        said = str(error).partition("Stack trace:")[0].strip()[:500]
        raise TrackerError(
            f"The model failed on the test data. {type(error).__name__}: {said}\n"
            f"{feeder.suspicion or _culprit(feeder.fed, said) or _USE_INPUTS}"
        ) from error


def _ask_again(inputs: Any, params: Mapping[str, Any], model: Any) -> Answer:
    return ask(model, inputs, params)


def _culprit(fed: pd.DataFrame, said: str) -> str:
    """Models say what is wrong with a value, but not where it is."""
    if re.search(r"\b(NaN|inf|infinity|missing)\b", said):
        odd = [name for name, column in fed.items() if (column.isna() | column.isin([np.inf, -np.inf])).any()]
        if odd:
            return f"There are missing or infinite values in {listing(odd)}. Fill them in, or leave those rows out."
    for value in re.findall(r"'([^']+)'", said)[:5]:
        for name, column in fed.items():
            if column.dtype.kind == "O" and column.isin([value]).any():
                return f"{value!r} is in the column {name!r}. Write that column as it was for training."
    return ""


class _Feeder:
    def __init__(self, model: Any, sample: Sample, params: Mapping[str, Any]) -> None:
        self.model, self.sample, self.params = model, sample, dict(params)
        self.suspicion = ""
        self.fed = pd.DataFrame()
        self.per_row: list[str] = []

    def score(self, inputs: Any) -> Answer:
        table = self.sample.table
        self._sensitive_features()
        names = [inputs] if is_name(inputs) else inputs if self.sample.lists_columns(inputs) else None
        if names is None and inputs is not None:
            given = self.sample.beside(inputs, "inputs")
            return self._ask(self._in_models_order(given) if isinstance(given, pd.DataFrame) else given)
        if names is None and isinstance(table.native, list) and takes_records(self.model):
            return self._ask(
                [{key: row[key] for key in row if key not in self.sample.reserved} for row in table.native]
            )
        if names is None and not table.labeled:
            if self.sample.reserved:
                raise TrackerError("With an array as the data, give the target and weights as values of their own.")
            return self._ask(table.native)

        labels = [table.label(name) for name in names] if names else None
        single = is_name(inputs) or takes_text(self.model)
        columns = self._columns(labels, single)
        frame = table.frame.iloc[:, list(columns)].set_axis(list(columns.values()), axis=1)
        known = vocabularies(self.model, frame) if frame.columns.is_unique else {}
        if table.path:
            frame = self._as_trained(
                frame, {name: table.frame.columns[at] for at, name in columns.items()}, known, single
            )
        for name, vocabulary in known.items():
            _require_known(frame[name], vocabulary)
        self.fed = frame
        if library_of(table.native) == "polars":
            native = table.native[:, list(columns)]
            native.columns = [str(name) for name in columns.values()]
            return self._ask(native.to_series() if single else native)
        return self._ask(frame.iloc[:, 0] if single else frame)

    def _ask(self, inputs: Any, rows: NDArray[np.intp] | None = None) -> Answer:
        some = {} if rows is None else {name: take_rows(self.params[name], rows) for name in self.per_row}
        self._asked = inputs
        return ask(self.model, inputs, self.params | some)

    def repeater(self) -> tuple[Callable[[Any], Answer], int]:
        # A row of an array can be a whole image.
        rows = np.arange(min(len(self.sample.target), 2_000 if hasattr(self._asked, "columns") else 200))
        params = self.params | {name: take_rows(self.params[name], rows) for name in self.per_row}
        try:
            return partial(_ask_again, deepcopy(take_rows(self._asked, rows)), params), len(rows)
        except (TypeError, LookupError):  # An input of a kind that cannot be cut.
            return partial(_ask_again, None, params), len(rows)

    def _in_models_order(self, frame: pd.DataFrame) -> pd.DataFrame:
        """LightGBM would take the columns by position without a word."""
        spellings, wanted = Spellings(frame.columns, loose_name), feature_names(self.model) or []
        places = [place for name in wanted if (place := spellings.place(name)) is not None]
        return frame.iloc[:, places] if wanted and len(places) == len(wanted) else frame

    def _columns(self, chosen: list[Hashable] | None, single: bool) -> dict[int, Hashable]:
        """The positions of the columns to feed, each with the name that the model has for it."""
        labels: list[Hashable] = list(self.sample.table.frame.columns)
        offered = [labels.index(label) for label in chosen] if chosen else range(len(labels))
        wanted = None if single else feature_names(self.model)
        if wanted is None:
            columns = {at: labels[at] for at in offered if chosen or labels[at] not in self.sample.reserved}
            expected = 1 if single else attribute(self.model, "n_features_in_")
            if expected and expected != len(columns):
                takes = "one column of text" if single else f"{expected} columns and does not name them"
                raise TrackerError(
                    f"The model takes {takes}, but the table offers {len(columns)}: "
                    f"{listing(columns.values())}. Name its own with inputs=."
                )
            if expected and expected > 1 and not chosen and isinstance(labels[0], str):
                order = listing(columns.values(), 4)
                self.sample.notes.append(f"The model does not name its features, so it got them in the order {order}.")
            return columns
        spellings = Spellings([labels[at] for at in offered], loose_name)
        places = {name: spellings.place(name) for name in wanted}
        if lacking := [name for name, place in places.items() if place is None]:
            twice = [name for name in lacking if labels.count(name) > 1]
            guess = nearest(str(lacking[0]), [column_name(label) for label in labels if label not in wanted])
            self.suspicion = (
                f"The table has several columns named {listing(twice)}. Rename or drop all but one."
                if twice
                else f"The table lacks {listing(lacking)}, which the model was fitted on"
                f"{f' (the nearest is {guess!r})' if guess else ''}. {_USE_INPUTS}"
            )
            # Only a pipeline that selects by name can do without some of its columns.
            if twice or len(lacking) == len(wanted) or library_of(self.model) in ("lightgbm", "xgboost", "catboost"):
                raise TrackerError(self.suspicion)
        return {offered[place]: name for name, place in places.items() if place is not None}

    def _as_trained(
        self, frame: pd.DataFrame, labels: dict[Hashable, Hashable], known: dict[Hashable, Vocabulary], single: bool
    ) -> pd.DataFrame:
        table = self.sample.table
        snapshot, open_cells = table.frame.copy(deep=False), {}
        for name, label in labels.items():
            has_words = name in known and any(isinstance(value, str) for value in known[name].values)
            if label in table.faults and not (has_words and label in table.spelled):
                raise TrackerError(table.faults[label])
            if name in known:
                cells = table.spelled[label] if has_words and label in table.spelled else frame[name]
                frame[name] = _reconciled(cells, known[name], label in table.spelled)
                if has_words and snapshot[label].dtype.kind == "O":
                    snapshot[label] = respell_column(frame[name], lambda value: clean(str(value)))
            elif label in table.spelled:
                open_cells[name] = table.spelled[label]
        self.sample.table = replace(table, frame=snapshot)

        def trial(some: pd.DataFrame, rows: NDArray[np.intp]) -> Answer:
            return self._ask(some.iloc[:, 0] if single else some, rows)

        # CatBoost keeps only hashes of its categories, so padding in its training file shows nowhere.
        return settle_reading(frame, open_cells, table, trial, is_a(self.model, "catboost", "CatBoost"))

    def _sensitive_features(self) -> None:
        """Fairlearn's ThresholdOptimizer predicts 0, without a word, for a group that it has not seen."""
        given = self.params.get("sensitive_features")
        groups = attribute(attribute(self.model, "interpolated_thresholder_"), "interpolation_dict")
        if given is None:
            if groups:
                raise TrackerError(
                    "ThresholdOptimizer needs each row's group. Name its column with "
                    "predict_params={'sensitive_features': 'COLUMN'}."
                )
            return
        names = [given] if is_name(given) else given if self.sample.lists_columns(given) else None
        values = pd.DataFrame(
            {name: self.sample.table.column(name) for name in names}
            if names
            else self.sample.beside(given, "sensitive_features")
        )
        if groups:
            several = values.shape[1] > 1
            for place, label in enumerate(values.columns):
                seen = Spellings(dict.fromkeys(group.split(",")[place] if several else group for group in groups))
                values[label] = respell_column(values[label], seen.respell)
            rows = values.drop_duplicates()
            present = [",".join(map(str, row)) for row in rows.to_numpy()] if several else rows.iloc[:, 0].tolist()
            if unseen := [group for group in present if group not in groups]:
                raise TrackerError(
                    f"ThresholdOptimizer was fitted on the groups {listing(groups)}, and would predict 0 for every "
                    f"row of {listing(unseen)}. Fit it on all groups, or leave those rows out."
                )
        self.params["sensitive_features"] = values.to_numpy()
        self.per_row.append("sensitive_features")


def _reconciled(cells: pd.Series, vocabulary: Vocabulary, from_text: bool) -> pd.Series:
    values = vocabulary.values
    if cells.dtype.kind not in "iuf" or any(isinstance(value, str) for value in values):
        spellings = Spellings(values)

        def into(value: Any) -> Any:
            if from_text and isinstance(value, str) and value.strip() in ("", *MARKERS):
                # Only the word itself makes it a category: "NA" is not the "na" of a language column.
                found = spellings.find(value)
                return found if isinstance(found, str) and found.strip() == value.strip() else np.nan
            return spellings.find(value, str(value) if isinstance(values[0], str) else value)

        cells = respell_column(cells, into) if values else cells
    if vocabulary.as_category:
        _require_known(cells, vocabulary)
        return cells.where(cells.isin(values)).astype(pd.CategoricalDtype(values))
    return cells


def _require_known(column: pd.Series, vocabulary: Vocabulary) -> None:
    known = vocabulary.values
    if (
        not known
        or not set(column.iloc[:1000].tolist()).isdisjoint(known)
        or column.isna().all()
        or column.isin(known).any()
    ):
        return
    raise TrackerError(
        f"The model's encoder knows none of the values in {column.name!r}: it was fitted on {listing(known, 3)}, "
        f"and the table has {listing(column.dropna().unique()[:4].tolist(), 3)}. Prepare the test table as you did the "
        "training table. If the values really are all new, pass the model's features as inputs=."
    )
