"""The first rows of a test file, as a registration would read them."""

from pathlib import Path

import pandas as pd

from jupyter_tracker.cohorts.columns import find_name
from jupyter_tracker.inputs.spelling import column_name
from jupyter_tracker.inputs.tables.files import read_file
from jupyter_tracker.tracking.handle import Handle
from jupyter_tracker.views.shapes.registration import FilePreview

_ROWS = 8


def preview_file(handle: Handle, path: Path) -> FilePreview:
    frame = read_file(path, start_only=True).frame.head(_ROWS)
    columns = [column_name(label) for label in frame.columns]
    targets = [find_name(dataset.target, columns) for dataset in handle.read().datasets]
    rows = frame.astype(object).where(pd.notna(frame), "").itertuples(index=False)
    return FilePreview(
        columns=columns,
        rows=[[str(cell)[:200] for cell in row] for row in rows],
        target=next(filter(None, targets), None),
    )
