"""A test table with its targets and weights, less the rows that have no target."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from jupyter_tracker.errors import TrackerError
from jupyter_tracker.inputs.alignment import align, by_length, is_default
from jupyter_tracker.inputs.tables.cells import MARKERS
from jupyter_tracker.inputs.tables.frames import as_table, to_numpy
from jupyter_tracker.inputs.tables.table import Table, take_rows
from jupyter_tracker.metrics.task import Floats


def is_name(value: Any) -> bool:
    return isinstance(value, str | int | np.integer)


@dataclass
class Sample:
    table: Table
    given_index: pd.Index
    """The table's index before rows were left out."""
    kept: NDArray[np.intp] | None = None
    target: pd.Series = field(init=False)
    weights: Floats | None = None
    reserved: list[Hashable] = field(default_factory=list)
    """The table's columns that hold the target or the weights, and so are not features."""
    outputs: list[Hashable] = field(default_factory=list)
    """The table's columns that hold a model's answers, and so say little about which rows these are."""
    notes: list[str] = field(default_factory=list)

    def beside(self, values: Any, what: str) -> Any:
        """Values that were given for every row of the table, for the rows that are kept."""
        if self.table.indexed or self.table.path:
            values = align(values, self.given_index, what)
        else:
            by_length(values, len(self.given_index), what)
            if isinstance(values, pd.Series | pd.DataFrame):
                if not is_default(values.index):
                    self.notes.append(f"The table has no index, so its rows were paired with {what} by position.")
                self.table = replace(self.table, indexed=True)
                self._adopt(values.index)
        return values if self.kept is None else take_rows(values, self.kept)

    def lists_columns(self, given: Any) -> bool:
        """A list of text is column names, unless it has one entry per row and they are not all columns."""
        if not isinstance(given, list | tuple | pd.Index) or not all(isinstance(name, str) for name in given):
            return False
        return len(given) != len(self.given_index) or set(given) <= set(self.table.frame.columns)

    def series(self, given: Any, what: str) -> pd.Series:
        """A column of the table, or one value per row."""
        if is_name(given):
            return self.table.column(given)
        values = self.beside(given, what)
        if isinstance(values, pd.DataFrame) and values.shape[1] == 1:
            values = values.iloc[:, 0]
        if not isinstance(values, pd.Series):
            array = to_numpy(values)
            if array.size != len(array):
                raise TrackerError(
                    f"Expected one value per row for {what}, but got the shape {array.shape}. "
                    "Pass one column; for one-hot labels, pass their argmax."
                )
            values = pd.Series(array.reshape(-1), name=getattr(values, "name", None) or None).infer_objects()
        return values.set_axis(self.table.frame.index)

    def _adopt(self, index: pd.Index) -> None:
        self.given_index = index
        self.table = replace(
            self.table, frame=self.table.frame.set_axis(index if self.kept is None else index[self.kept])
        )


def load_sample(
    data: Any,
    target: Any,
    *,
    weights: Any = None,
    read_options: Mapping[str, Any] | None = None,
    features: Sequence[Hashable] = (),
    known_labels: Sequence[Any] | None = None,
) -> Sample:
    """`features` and `known_labels` are what the model knows; they settle what a file leaves open."""
    if target is None:
        raise TrackerError("Give the target: the name of its column, or its values.")
    table = as_table(data, [target] if is_name(target) else features, read_options)
    sample = Sample(table, table.frame.index, notes=list(table.notes))
    sample.reserved = [table.label(name) for name in (target, weights) if is_name(name)]
    if is_name(target) and known_labels is not None:
        sample.table = _as_the_model_knows(table, table.label(target), known_labels)
    labels = sample.series(target, "the target")

    unlabeled = labels.isna().to_numpy()
    if labels.dtype.kind == "O":
        unlabeled = unlabeled | labels.isin([x for x in _distinct(labels) if isinstance(x, str) and not x.strip()])
    if unlabeled.all():
        raise TrackerError("No row has a target. Check that you named the right column.")
    if unlabeled.any():
        sample.kept = np.flatnonzero(~unlabeled)
        sample.table, labels = sample.table.take(sample.kept), labels.iloc[sample.kept]
    sample.target = labels
    if weights is not None:
        sample.weights = _weights(sample.series(weights, "the weights"))
    return sample


def _distinct(labels: pd.Series) -> Any:
    try:
        return labels.unique()
    except TypeError:
        raise TrackerError("The target holds lists or other collections. Give one label or number per row.") from None


def _as_the_model_knows(table: Table, label: Hashable, known_labels: Sequence[Any]) -> Table:
    """In a file's target, a word such as None is a class if the model has that class, and missing if not."""
    if label not in table.spelled:
        return table
    known = {value.strip() for value in known_labels if isinstance(value, str)}
    cells = table.spelled[label].str.strip()
    markers = MARKERS if table.options.get("keep_default_na", True) else []
    frame = table.frame.copy(deep=False)
    frame[label] = cells.mask(cells.isin(["", *set(markers) - known]))
    faults = dict(table.faults)
    if known and frame[label].dropna().isin(known).all():
        faults.pop(label, None)
    return replace(table, frame=frame, faults=faults)


def _weights(given: pd.Series) -> Floats | None:
    weights = pd.to_numeric(given, errors="coerce").to_numpy(float, na_value=np.nan)
    bad = ~np.isfinite(weights) | (weights < 0)
    if bad.any():
        raise TrackerError(
            f"Weights must be finite numbers, zero or more, but row {given.index[bad.argmax()]} has "
            f"{given.iloc[bad.argmax()]}. Correct or drop the {bad.sum():,} such rows."
        )
    if not weights.any():
        raise TrackerError("Every weight is zero. Give at least one row a positive weight.")
    return None if (weights == weights[0]).all() else weights / weights.max()
