"""Takes a test table in any form: a path, a frame of pandas, Polars or Arrow, or an array."""

from collections.abc import Hashable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from jupyter_tracker.errors import TrackerError
from jupyter_tracker.inputs.tables.files import read_file
from jupyter_tracker.inputs.tables.table import Table, library_of

MAX_COLUMNS = 20_000
_WIDEST_ARRAY = 2_000


def as_table(data: Any, wanted: Sequence[Hashable] = (), options: Mapping[str, Any] | None = None) -> Table:
    if isinstance(data, str | PathLike):
        table = read_file(Path(data).expanduser(), wanted, options)
    elif options:
        raise TrackerError("read_options applies to a file, but the data is already a table. Leave it out.")
    else:
        table = _in_memory(data)
    if not len(table.frame):
        raise TrackerError("The table has no rows. Check the filter or the split that made it.")
    if table.frame.shape[1] > MAX_COLUMNS:
        raise TrackerError(
            f"The table has {table.frame.shape[1]:,} columns, and the limit is {MAX_COLUMNS:,}. "
            "Pass the columns that cohorts need as the table, and the model's features as inputs=."
        )
    return table


def _in_memory(data: Any) -> Table:
    if isinstance(data, pd.DataFrame):
        return Table(data, indexed=True)
    if isinstance(data, pd.Series):
        return Table(data.to_frame("x0" if data.name is None else data.name), data, labeled=False, indexed=True)
    if library_of(data) == "polars":
        data = data.collect() if hasattr(data, "collect") else data
        return Table(data.to_pandas(), data) if hasattr(data, "columns") else _array(data.to_numpy())
    if library_of(data) == "pyarrow" and hasattr(data, "schema"):
        frame = data.to_pandas()
        return Table(frame, indexed=not frame.index.equals(pd.RangeIndex(len(frame))))
    try:
        if isinstance(data, dict) or (isinstance(data, list) and data and isinstance(data[0], dict)):
            return Table(pd.DataFrame(data), data if isinstance(data, list) else None)
        if isinstance(data, list | tuple) or hasattr(data, "tocsr") or hasattr(data, "__array__"):
            return _array(data)
    except ValueError as error:
        raise TrackerError(f"The data is not a table: {error}") from error
    raise TrackerError(f"The data must be a file's path, a DataFrame or an array, not a {type(data).__name__}.")


def _array(data: Any) -> Table:
    """A sparse, wide or deep array gets a column or two, which is enough to tell it from another."""
    if hasattr(data, "tocsr"):
        totals = {"row_total": data.sum(axis=1), "row_nonzeros": (data != 0).sum(axis=1)}
        frame = pd.DataFrame({name: np.asarray(values).ravel() for name, values in totals.items()})
    else:
        texts = isinstance(data, list | tuple) and len(data) > 0 and isinstance(data[0], str)
        array = np.asarray(data, object) if texts else to_numpy(data)
        if array.ndim > 2 or (array.ndim == 2 and array.shape[1] > _WIDEST_ARRAY):
            frame = pd.DataFrame({"row_total": array.reshape(len(array), -1).sum(axis=1)})
        else:
            frame = pd.DataFrame(array).infer_objects().add_prefix("x")
    return Table(frame, data, labeled=False)


def to_numpy(values: Any) -> Any:
    """Any array, tensor, series or list as a numpy array, without turning numbers into text."""
    if hasattr(values, "detach"):
        values = values.detach().cpu()
        values = values.double() if values.is_floating_point() else values
        return values.numpy()
    array = np.asarray(values)
    return np.asarray(values, object) if array.dtype.kind == "U" else array
