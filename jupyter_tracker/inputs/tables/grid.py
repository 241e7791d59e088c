"""Finds the table in a grid of cells: its header, and the rows and columns that hold something."""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from jupyter_tracker.errors import TrackerError, listing, not_found
from jupyter_tracker.inputs.spelling import column_name, loose_name
from jupyter_tracker.inputs.tables.cells import give_types
from jupyter_tracker.inputs.tables.table import Table, unique_names

HEAD_ROWS = 50
"""How far down the header may be."""

OWN_OPTIONS = {"encoding", "decimal", "thousands", "keep_default_na", "sep", "delimiter", "sheet_name"}
"""The read options that are applied here instead of by pandas."""
LAYOUT_OPTIONS = {"header", "names", "skiprows"}
"""With any of these, the header is where the user says."""

_TOTAL = re.compile(r"(?i)((grand|sub) ?)?(totals?|sum|average|mean):?")
_NO_HEADER = "If the file has no header, name its columns with read_options={'header': None, 'names': [...]}."


def filled(row: Sequence[Any]) -> list[str]:
    return [text for cell in row if not pd.isna(cell) and (text := column_name(cell))]


def header_row(head: Sequence[Sequence[Any]], wanted: Sequence[Hashable], path: Path) -> int:
    """The first row that is about as wide as the table and names one of the `wanted` columns."""
    widths = [len(filled(row)) for row in head]
    if not any(widths):
        raise TrackerError(f"{path.name} is empty. Export it again.")
    wide = [place for place, width in enumerate(widths) if 2 * width > max(widths)]
    names = set(map(loose_name, wanted))
    for place in [*wide, *range(len(head))]:
        if names & set(map(loose_name, filled(head[place]))):
            return place
    first = filled(head[wide[0]])
    if any(re.fullmatch(r"-?\d+([.,]\d+)?", cell) for cell in first) and first != [*map(str, range(len(first)))]:
        named = f"no column named {wanted[0]!r}" if len(wanted) == 1 else "no header"
        raise TrackerError(f"{path.name} seems to have {named}: its first row is {listing(first)}. {_NO_HEADER}")
    if len(wanted) == 1:
        raise TrackerError(f"{not_found('column', column_name(wanted[0]), first)} {_NO_HEADER}")
    return wide[0]


def to_table(
    body: pd.DataFrame, header: Sequence[Any], path: Path, options: Mapping[str, Any], separator: str = ","
) -> Table:
    """Names and types the cells under a header. Columns that hold no text keep their types."""
    blank = np.array([_blank(cells) for _, cells in body.items()]).reshape(body.shape[::-1])
    header = ["" if pd.isna(cell) else cell for cell in header]
    stray = blank[len(header) :].all(axis=0).argmin() if not blank[len(header) :].all() else None
    if stray is not None:
        raise TrackerError(
            f"Data row {stray + 1:,} of {path.name} has more cells than its header, which has {len(header)}. "
            "Quote the values that hold the separator, or set read_options={'sep': ...}."
        )
    places = [place for place, cell in enumerate(header) if column_name(cell) or not blank[place].all()]
    names = unique_names(header)
    frame = body.iloc[:, places].set_axis([names[place] for place in places], axis=1)
    if (empty := blank.all(axis=0)).any():
        frame = frame.iloc[np.flatnonzero(~empty)].reset_index(drop=True)
    if frame.empty:
        raise TrackerError(f"{path.name} has a header but no rows. Export it again.")
    _refuse_other_rows(frame, path)

    settled = _settled_by(options, names)
    texts: dict[Hashable, pd.Series] = {}
    for name, cells in frame.items():
        holds = pd.api.types.infer_dtype(cells)
        if name not in settled and holds in ("string", "mixed", "mixed-integer", "empty"):
            texts[name] = cells if holds == "string" else cells.map(str, na_action="ignore")
    typed = give_types(texts, options, separator)
    frame = pd.DataFrame(
        {name: typed.columns.get(name, cells) for name, cells in frame.items()}, copy=False
    ).infer_objects()

    copies = defaultdict(list)
    for place in places:
        copies[column_name(header[place]) or place].append(names[place])
    for first, *others in copies.values():
        if not all(frame[first].equals(frame[other]) for other in others):
            typed.faults[first] = f"{path.name} has several different columns named {first!r}. Rename all but one."
    return Table(frame, path=path, spelled=typed.spelled, faults=typed.faults, options=dict(options))


def _blank(cells: pd.Series) -> Any:
    if pd.api.types.infer_dtype(cells) != "string":
        return cells.isna().to_numpy()
    return (cells.isna() | cells.astype(str).str.isspace() | (cells == "")).to_numpy(bool)


def _settled_by(options: Mapping[str, Any], names: list[str]) -> set[Any]:
    """The columns whose type the user has set."""
    dtype = options.get("dtype", {})
    if not isinstance(dtype, Mapping):
        return set(names)
    return {
        names[key] if isinstance(key, int) else column_name(key) for key in [*dtype, *options.get("converters", ())]
    }


def _refuse_other_rows(frame: pd.DataFrame, path: Path) -> None:
    """A row of totals or a repeated header would be scored as if it were data."""
    last = [(name, cell) for name, cell in frame.iloc[-1].items() if isinstance(cell, str) and cell.strip()]
    if last and (_TOTAL.fullmatch(last[0][1].strip()) or last[0][1].startswith("```")):
        name, word = last[0]
        if (frame[name] == word).sum() == 1 and len(frame) > 2:
            raise TrackerError(
                f"The last row of {path.name} starts with {word!r}, so it does not look like data. "
                "Delete it, or pass read_options={'skipfooter': 1}."
            )
    named = [name for name in frame.columns if not name.startswith("Unnamed: ")][:3]
    repeats = np.all([(frame[name] == name).fillna(False).to_numpy(bool) for name in named], axis=0)
    if len(named) > 1 and repeats.any():
        raise TrackerError(f"Data row {repeats.argmax() + 1:,} of {path.name} repeats the header. Delete that row.")
