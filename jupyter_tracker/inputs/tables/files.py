"""Reads a test file of any supported format."""

import gzip
import io
import json
import re
import warnings
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

import pandas as pd

from jupyter_tracker.errors import TrackerError, listing, optional_module
from jupyter_tracker.inputs.spelling import column_name, loose_name
from jupyter_tracker.inputs.tables.delimited import read_delimited
from jupyter_tracker.inputs.tables.grid import HEAD_ROWS, LAYOUT_OPTIONS, OWN_OPTIONS, filled, header_row, to_table
from jupyter_tracker.inputs.tables.table import Table

_START_BYTES = 1 << 20
_FORMATS = "CSV, TSV, Parquet, Feather, JSON Lines or xlsx"


def read_file(
    path: Path, wanted: Sequence[Hashable] = (), options: Mapping[str, Any] | None = None, start_only: bool = False
) -> Table:
    """`wanted` are columns that the file should have; they tell its header from a title."""
    options = dict(options or {})
    if not path.exists():
        raise TrackerError(f"There is no file {str(path)!r} (the working folder is {Path.cwd()}).")
    if "index_col" in options:
        raise TrackerError("read_options cannot set index_col. Read the file with pandas and pass the frame.")
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    try:
        if suffix in (".parquet", ".pq", ".feather", ".arrow"):
            if start_only:
                found = import_module("pyarrow.dataset").dataset(path, format="parquet" if "p" in suffix else "ipc")
                return Table(found.head(HEAD_ROWS).to_pandas(), path=path)
            frame = (pd.read_parquet if suffix in (".parquet", ".pq") else pd.read_feather)(path, **options)
            return Table(frame, path=path, indexed=not frame.index.equals(pd.RangeIndex(len(frame))))
        if suffix in (".xlsx", ".xlsm"):
            return _workbook(path, wanted, options | ({"nrows": HEAD_ROWS} if start_only else {}))
        text, notes = _text(path, options.get("encoding"), start_only)
        if suffix in (".jsonl", ".ndjson", ".json"):
            return replace(_records(text, path, options), notes=notes)
        options |= {"nrows": HEAD_ROWS} if start_only else {}
        return replace(read_delimited(text, path, wanted, options), notes=notes)
    except TrackerError:
        raise
    except Exception as error:  # Each reader has errors of its own for a damaged file or a bad option.
        cause = str(error).strip().splitlines()[0] if str(error).strip() else type(error).__name__
        way_out = "Check read_options" if options else f"Check that it is a whole {_FORMATS} file"
        raise TrackerError(f"Cannot read {path.name}: {cause.rstrip('.')}. {way_out}.") from error


def _text(path: Path, encoding: str | None, start_only: bool) -> tuple[str, list[str]]:
    from bs4 import UnicodeDammit

    with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
        data = file.read(_START_BYTES if start_only else -1)
        if start_only and len(data) == _START_BYTES:
            # Up to a line's end, so that no character is cut in two.
            data += file.readline(64 * _START_BYTES)
            data += file.read(len(data) % 2 * (b"\0" in data[:200]))
    if encoding or not data:
        return data.decode(encoding or "utf-8").removeprefix("\ufeff"), []
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text, found = decoded.unicode_markup or "", decoded.original_encoding or ""
    if len(re.findall(r"[\x00-\x08\x0e-\x1a]", text[:300])) > 8:
        raise TrackerError(
            f"{path.name} is not a text file that can be read as it is. Save it as {_FORMATS}, "
            "or name its encoding, such as read_options={'encoding': 'utf-16-le'}."
        )
    guess = f"{path.name} is not UTF-8 and was read as {found}. If that is wrong, set read_options={{'encoding': ...}}."
    return text, [] if found.startswith("utf") else [guess]


def _records(text: str, path: Path, options: dict[str, Any]) -> Table:
    """pandas' own JSON reader would guess at dates by the names of columns."""
    if unsupported := options.keys() - {*OWN_OPTIONS, "na_values", "dtype"}:
        raise TrackerError(f"read_options cannot set {listing(unsupported)} for a JSON file.")
    records = json.loads(text) if text.lstrip().startswith("[") else []
    for number, line in enumerate(io.StringIO("" if records else text, newline=None), 1):
        try:
            records += [json.loads(line)] if line.strip() else []
        except ValueError as error:
            raise TrackerError(f"Line {number:,} of {path.name} is not one JSON object: {error}.") from None
    if not records or not all(isinstance(record, dict) for record in records):
        raise TrackerError(f"{path.name} is empty, or does not hold one JSON object for each row. Export it again.")
    body, markers = pd.DataFrame(records), options.get("na_values", [])
    body = body.mask(body.isin([markers] if isinstance(markers, str) else markers)) if markers else body
    return to_table(body.astype(options.get("dtype", {})), list(body.columns), path, options)


def _workbook(path: Path, wanted: Sequence[Hashable], options: dict[str, Any]) -> Table:
    optional_module("openpyxl", f"Reading {path.name}", extra="excel")
    passed: dict[str, Any] = {"keep_default_na": False} | {
        key: value for key, value in options.items() if key not in OWN_OPTIONS
    }
    with warnings.catch_warnings(action="ignore", category=UserWarning), pd.ExcelFile(path, "openpyxl") as book:
        sheets = [options["sheet_name"]] if "sheet_name" in options else book.sheet_names
        heads = {name: pd.read_excel(book, name, header=None, nrows=HEAD_ROWS).to_numpy().tolist() for name in sheets}
        sheet = _sheet(heads, wanted, path)
        if not options.keys() & LAYOUT_OPTIONS:
            place = header_row(heads[sheet], wanted, path)
            passed["header"] = place
        if isinstance(passed.setdefault("dtype", {}), Mapping):
            passed["dtype"] = defaultdict(lambda: object, passed["dtype"])
        body: Any = pd.read_excel(book, sheet, **passed)
    header = list(body.columns) if options.keys() & {*LAYOUT_OPTIONS, "usecols"} else heads[sheet][place]
    header = [*header, *[""] * (body.shape[1] - len(header))]
    return to_table(body.mask(body.eq("")), header, path, options)


def _sheet(heads: Mapping[Any, list[list[Any]]], wanted: Sequence[Hashable], path: Path) -> Any:
    names = set(map(loose_name, wanted))
    used = [sheet for sheet, head in heads.items() if any(map(filled, head))]
    fitting = [sheet for sheet in used if any(names & set(map(loose_name, filled(row))) for row in heads[sheet])]
    if len(fitting) > 1:
        what = column_name(wanted[0])
        raise TrackerError(
            f"In {path.name}, the sheets {listing(fitting)} all have a column {what!r}. "
            f"Choose one with read_options={{'sheet_name': {fitting[0]!r}}}."
        )
    return (fitting or sorted(used, key=lambda sheet: -len(heads[sheet])) or list(heads))[0]
