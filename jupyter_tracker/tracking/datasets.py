"""Changes a dataset without scoring anything again."""

from dataclasses import replace
from typing import Any

import pandas as pd

from jupyter_tracker.cohorts.columns import LazyColumns, find_name, from_arrow
from jupyter_tracker.errors import TrackerError, listing
from jupyter_tracker.inputs.alignment import align, is_default
from jupyter_tracker.inputs.labels import positive_place
from jupyter_tracker.inputs.matching import likeness, weigh
from jupyter_tracker.inputs.tables.frames import as_table
from jupyter_tracker.inputs.tables.table import Table
from jupyter_tracker.store.records import Dataset, ProjectState
from jupyter_tracker.store.snapshots import Snapshot, put_columns
from jupyter_tracker.tracking.handle import Handle
from jupyter_tracker.tracking.placement import arrow_columns


def set_positive(handle: Handle, label: Any, name: str | None) -> None:
    _one(handle.read(), name)
    with handle.write() as changes:
        dataset = _one(changes.state(), name)
        changes.save_dataset(replace(dataset, positive=positive_place(label, dataset.task, dataset.classes)))


def add_columns(handle: Handle, data: Any, name: str | None, overwrite: bool, read_options: Any) -> list[str]:
    """The names of the columns that were added or replaced."""
    dataset = _one(handle.read(), name)
    snapshot, table = handle.snapshot(dataset), as_table(data, (), read_options)
    if not table.labeled and getattr(data, "name", None) is None:
        raise TrackerError("The new columns need names. Pass a DataFrame or a named Series.")
    arrays = arrow_columns(_aligned(table, snapshot))
    known = {column: found for column in arrays if (found := find_name(column, snapshot)) is not None}
    differing = [
        column for column, found in known.items() if likeness(from_arrow(arrays[column]), snapshot[found]) != "same"
    ]
    if any(known[column] == dataset.target for column in differing):
        raise TrackerError(
            f"{dataset.target!r} differs from the dataset's target, so these are other rows or in another order."
        )
    if differing and not overwrite:
        raise TrackerError(
            f"The dataset has {listing(differing)} already, with other values. Check that the rows are the same and in "
            "the same order. Then leave those columns out, or pass replace=True to overwrite them."
        )
    new = {
        known.get(column, column): values
        for column, values in arrays.items()
        if column in differing or column not in known
    }
    with handle.store.staging() as staging:
        columns = put_columns(staging, new)
        with handle.write() as changes:
            current = changes.state().dataset(dataset.name)
            if any(current.columns.get(column) != dataset.columns.get(column) for column in new):
                raise TrackerError("Another process changed the same columns just now. Try again.")
            changes.save_dataset(replace(current, columns=current.columns | columns))
            staging.keep(*{file for file, _ in columns.values()})
    return list(new)


def _aligned(table: Table, snapshot: Snapshot) -> pd.DataFrame:
    """By position where that is certain or the only way, and else by index."""
    frame, dataset, index = table.frame, snapshot.dataset, snapshot.index
    in_order = frame
    if dataset.left_out and len(frame) == dataset.rows + dataset.left_out:
        in_order = frame.iloc[snapshot.positions]  # It still has the rows that had no target.
    if len(in_order) == dataset.rows:
        # A file has no index, but the dataset's may be the shuffled positions of that file's rows.
        shuffled = index.dtype.kind in "iu" and not is_default(index) and is_default(index.sort_values())
        if in_order.index.equals(index) or (not table.indexed and not (table.path and shuffled)):
            return in_order
        columns, none = LazyColumns(arrow_columns(in_order)), pd.RangeIndex(dataset.rows)
        evidence = weigh(columns, none, snapshot, none, snapshot.truth.target, ())
        if evidence.agreeing and not evidence.changed:
            return in_order
    aligned: pd.DataFrame = align(frame, index, "the new columns", ".to_dict('list')")
    return aligned


def _one(state: ProjectState, name: str | None) -> Dataset:
    if name is None and len(state.datasets) > 1:
        raise TrackerError(
            f"The project has the datasets {listing(each.name for each in state.datasets)}. Say which with dataset=."
        )
    return state.dataset(name)
