"""A test table, however it arrived."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from jupyter_tracker.errors import TrackerError, not_found
from jupyter_tracker.inputs.spelling import Spellings, column_name, loose_name


@dataclass(frozen=True)
class Table:
    frame: pd.DataFrame
    native: Any = None
    """The object as it was given, where that is no pandas frame and a model should get it unchanged."""
    labeled: bool = True
    """Whether the columns have names of their own. An array's do not."""
    indexed: bool = False
    """Whether the rows came with an index. A file's and an array's did not."""
    path: Path | None = None
    spelled: dict[Hashable, pd.Series] = field(default_factory=dict)
    """A file's cells as written, for the columns where a model may know them so."""
    faults: dict[Hashable, str] = field(default_factory=dict)
    """Why a file's column cannot be trusted. It is an error only for what reads that column."""
    options: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def label(self, name: Hashable) -> Hashable:
        """The label of the column that a user calls `name`."""
        labels = list(self.frame.columns)
        found = Spellings(dict.fromkeys(labels), loose_name).find(name)
        if found is None:
            raise not_found("column", column_name(name), map(column_name, labels))
        if labels.count(found) > 1:
            raise TrackerError(f"The table has several columns named {found!r}. Rename or drop all but one.")
        return found  # type: ignore[no-any-return]

    def column(self, name: Hashable) -> pd.Series:
        label = self.label(name)
        if label in self.faults:
            raise TrackerError(self.faults[label])
        column: pd.Series = self.frame[label]
        return column

    def take(self, rows: NDArray[np.intp]) -> "Table":
        spelled = {label: cells.iloc[rows] for label, cells in self.spelled.items()}
        return replace(self, frame=self.frame.iloc[rows], native=take_rows(self.native, rows), spelled=spelled)


def take_rows(values: Any, rows: NDArray[np.intp]) -> Any:
    """Some rows of anything that a model may eat."""
    if values is None:
        return None
    if isinstance(values, pd.DataFrame | pd.Series):
        return values.iloc[rows]
    if isinstance(values, dict):
        return {name: take_rows(part, rows) for name, part in values.items()}
    if isinstance(values, list | tuple):
        return [values[row] for row in rows]
    if hasattr(values, "tocsr"):
        return values.tocsr()[rows]
    return values.take(rows) if library_of(values) == "pyarrow" else values[rows]


def row_count(values: Any) -> int:
    if isinstance(values, dict):
        return row_count(next(iter(values.values())))
    return int(values.shape[0]) if getattr(values, "shape", ()) else len(values)


def library_of(value: Any) -> str:
    return type(value).__module__.partition(".")[0]


def unique_names(labels: list[Any]) -> list[str]:
    """Column names, with repeats numbered as pandas numbers them."""
    plain = [column_name(label) or f"Unnamed: {place}" for place, label in enumerate(labels)]
    reserved = set(plain)
    names: dict[str, None] = {}
    for name in plain:
        free, copy = name, 0
        while free in names or (copy and free in reserved):
            copy += 1
            free = f"{name}.{copy}"
        names[free] = None
    return list(names)
