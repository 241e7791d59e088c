"""Checks a test table against the table that the model was trained on."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from jupyter_tracker.analysis.leaks import leaked_rows
from jupyter_tracker.cohorts.columns import Column, from_arrow, to_arrow
from jupyter_tracker.errors import TrackerError, listing
from jupyter_tracker.inputs.sample import Sample
from jupyter_tracker.inputs.spelling import Spellings, column_name, loose_name
from jupyter_tracker.inputs.tables.frames import as_table


def count_leaks(sample: Sample, train: Any, features: Sequence[str] = ()) -> int:
    """Compares the model's features, or else every column that the two share."""
    train = train[0] if isinstance(train, tuple) and len(train) == 2 else train
    test = sample.table
    options = test.options if isinstance(train, str) or hasattr(train, "__fspath__") else None
    table = as_table(train, [*features, *test.frame.columns][:2], options)
    theirs, used = Spellings(table.frame.columns, loose_name), {*map(loose_name, features)}
    places = {
        at: found
        for at, label in enumerate(test.frame.columns)
        if (found := theirs.place(label)) is not None
        and (loose_name(label) in used if used and test.labeled else not column_name(label).startswith("Unnamed: "))
    }
    if not (table.labeled and test.labeled):
        own = [at for at, label in enumerate(test.frame.columns) if label not in sample.reserved]
        places = dict(zip(own, range(len(own)), strict=True)) if len(own) == table.frame.shape[1] else {}
    pairs = [
        (from_arrow(to_arrow(test.frame.iloc[:, ours])), from_arrow(to_arrow(table.frame.iloc[:, other])))
        for ours, other in places.items()
        if test.frame.columns[ours] not in [*sample.reserved, *sample.outputs]
    ]
    pairs = [pair for pair in pairs if (pair[0].kind == "text") == (pair[1].kind == "text") and pair[0].kind != "other"]
    if not used:
        pairs = [pair for pair in pairs if not _is_row_number(pair[0])] or pairs
    if not pairs:
        raise TrackerError(
            f"The training table shares no feature with the test table: it has {listing(table.frame.columns)}. "
            "Give train= in the form that the test data has."
        )
    index: pd.Index = table.frame.index
    same_label = index.get_indexer(test.frame.index) if table.indexed and test.indexed and index.is_unique else None
    return leaked_rows(pairs, same_label)


def _is_row_number(column: Column) -> bool:
    """Ids are often given out anew for each table, and would hide every match."""
    whole = column.kind == "number" and column.values.dtype.kind in "iu"
    return whole and len(column.values) > 20 and len(np.unique(column.values)) == len(column.values)
