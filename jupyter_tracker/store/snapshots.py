"""A dataset's files: one with its targets, weights and index, and one for each batch of columns."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import pandas as pd

from jupyter_tracker.cohorts.columns import LazyColumns, to_arrow
from jupyter_tracker.inputs.alignment import is_default
from jupyter_tracker.metrics.task import Truth
from jupyter_tracker.store.objects import Objects, Staging
from jupyter_tracker.store.parquet import StoredTable, put_table
from jupyter_tracker.store.records import Dataset


def put_rows(staging: Staging, truth: Truth, index: pd.Index, kept: Any) -> str:
    """`kept` are the rows' positions in the registered table, where some were left out."""
    columns = {"target": truth.target, "weight": truth.weights, "position": kept}
    index = _flat(index)
    names = [] if is_default(index) else [None if name is None else str(name) for name in index.names]
    for level in range(len(names)):
        columns[f"index_{level}"] = to_arrow(pd.Series(index.get_level_values(level)))
    return put_table(staging, {name: values for name, values in columns.items() if values is not None}, names)


def _flat(index: pd.Index) -> pd.Index:
    """Tuples would come back as arrays, which cannot be looked up."""
    tuples = index.nlevels == 1 and isinstance(index[0], tuple)
    return pd.MultiIndex.from_tuples(list(index)) if tuples else index


def put_columns(staging: Staging, columns: Mapping[str, Any]) -> dict[str, list[str]]:
    """Where each column went. Fields are numbered, since Parquet reads a dot in a name as a path."""
    fields = {name: f"column_{place}" for place, name in enumerate(columns)}
    file = (
        put_table(staging, {fields[name]: values for name, values in columns.items()}, list(columns)) if columns else ""
    )
    return {name: [file, field] for name, field in fields.items()}


class Snapshot(LazyColumns):
    """A dataset's columns by name, and its rows."""

    def __init__(self, objects: Objects, dataset: Dataset) -> None:
        super().__init__(dataset.columns)
        self.dataset, self._objects = dataset, objects
        self._rows = StoredTable(objects, dataset.file, dataset.rows)
        self._files: dict[str, StoredTable] = {}

    def _array(self, name: str) -> Any:
        file, field = self.dataset.columns[name]
        if file not in self._files:
            self._files[file] = StoredTable(self._objects, file, self.dataset.rows, text_as_dictionary=True)
        return self._files[file].read([field])[0]

    @cached_property
    def truth(self) -> Truth:
        dataset = self.dataset
        target, *weights = self._rows.arrays(["target", "weight"] if dataset.weighted else ["target"])
        return Truth(dataset.task, dataset.classes, dataset.positive, target, *weights)

    @cached_property
    def index(self) -> pd.Index:
        """The user's own row labels."""
        names = self._rows.about()
        levels = (
            [level.to_pandas() for level in self._rows.read([f"index_{at}" for at in range(len(names))])]
            if names
            else []
        )
        if len(levels) > 1:
            return pd.MultiIndex.from_arrays(levels, names=names)
        return pd.Index(levels[0]).rename(names[0]) if levels else pd.RangeIndex(self.dataset.rows)

    @cached_property
    def positions(self) -> Any:
        """Where the rows stood in the registered table, or None if none was left out."""
        return self._rows.arrays(["position"])[0] if self.dataset.left_out else None
