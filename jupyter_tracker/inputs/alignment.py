"""Lines up values that are given beside a table with that table's rows."""

from typing import Any

import pandas as pd

from jupyter_tracker.errors import TrackerError
from jupyter_tracker.inputs.tables.table import row_count


def is_default(index: pd.Index) -> bool:
    return index.dtype.kind in "iu" and index.equals(pd.RangeIndex(len(index)))


def align(values: Any, index: pd.Index, what: str, unindexed: str = ".to_numpy()") -> Any:
    """Pandas objects go by their index and anything else by position. What could be either is refused."""
    by_position = f"If its rows are in the table's order already, pass {what} with {unindexed}."
    if not isinstance(values, pd.Series | pd.DataFrame) or values.index.equals(index):
        return by_length(values, len(index), what)
    # An index of 0, 1, 2… may be labels, or may only be what is left after the real one was dropped.
    if is_default(index) or (is_default(values.index) and len(values) == len(index)):
        by_length(values, len(index), what)
        raise TrackerError(
            f"The index of {what} differs from the table's, and one of them is just 0, 1, 2…, so it is unclear "
            f"which rows belong together. {by_position} To match them by index, use .loc[table.index]."
        )
    if not values.index.is_unique:
        raise TrackerError(f"The index of {what} differs from the table's and has duplicates. {by_position}")
    places = values.index.get_indexer(index)
    if (places < 0).any():
        raise TrackerError(
            f"The index of {what} lacks {(places < 0).sum():,} of the table's {len(index):,} rows, "
            f"such as {index[int(places.argmin())]}. Check that both come from the same split. {by_position}"
        )
    return values.iloc[places]


def by_length(values: Any, rows: int, what: str) -> Any:
    try:
        given = row_count(values)
    except TypeError:
        raise TrackerError(f"Expected one value per row for {what}, but got a {type(values).__name__}.") from None
    if given != rows:
        raise TrackerError(f"The table has {rows:,} rows, but there are {given:,} in {what}. Give one per row.")
    return values
