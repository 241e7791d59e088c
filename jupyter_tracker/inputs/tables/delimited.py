"""Cuts the text of a CSV or TSV file into cells."""

import csv
import io
import re
import warnings
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from jupyter_tracker.errors import TrackerError
from jupyter_tracker.inputs.tables.grid import HEAD_ROWS, LAYOUT_OPTIONS, OWN_OPTIONS, header_row, to_table
from jupyter_tracker.inputs.tables.table import Table, unique_names

_SPACED_QUOTES = re.compile(r'[,;|\t] "[^"]*"(?!")([,;|\t]|$)', re.MULTILINE)


def read_delimited(text: str, path: Path, wanted: Sequence[Hashable], options: dict[str, Any]) -> Table:
    import clevercsv

    declared = re.match(r"sep=(.)(\r\n|\r|\n)", text)
    text = text[declared.end() if declared else 0 :].replace("\0", "")
    start = "".join(islice(io.StringIO(text[:2_000_000], newline=None), 2 * HEAD_ROWS))
    separator = options.get("sep") or options.get("delimiter") or (declared and declared[1])
    if not separator:
        dialect = start.strip() and clevercsv.Sniffer().sniff(start[:30_000], delimiters=list(",;\t|"))
        separator = (dialect and dialect.delimiter) or ","
    passed = {key: value for key, value in options.items() if key not in OWN_OPTIONS}
    # A quote counts only at the start of a cell, so in `a, "b, c"` the space must go first.
    if f'{separator} "' in start and _SPACED_QUOTES.search(start):
        passed.setdefault("skipinitialspace", True)
    if options.keys() & LAYOUT_OPTIONS or len(separator) > 1:
        laid_out = _with_pandas(text, separator, passed)
        return to_table(laid_out, list(laid_out.columns), path, options, separator)

    rows = csv.reader(io.StringIO(start), delimiter=separator, skipinitialspace=passed.get("skipinitialspace", False))
    head = list(islice(rows, HEAD_ROWS))
    place = header_row(head, wanted, path)
    # Rows may end in separators that the header lacks.
    names = [*unique_names(head[place]), *range(max(map(len, head[place:])) - len(head[place]))]
    body = None
    if not passed and not place:
        # Arrow is several times faster, but takes only rows of one length and none of pandas' options.
        with suppress(pa.ArrowInvalid):
            body = _with_arrow(text, separator, len(names))
    if body is None:
        body = _with_pandas(text, separator, {"header": None, "names": names, "skiprows": place + 1, **passed})
    if '"' in text and not passed and len(body) + place + 1 < text.rstrip().count("\n") + 1:
        _refuse_stray_quotes(text, separator, path)
    return to_table(body, list(body.columns) if "usecols" in options else head[place], path, options, separator)


def _refuse_stray_quotes(text: str, separator: str, path: Path) -> None:
    """A quote that merely starts a cell's text would silently join all rows up to the next quote."""
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, strict=True)
    ended = 0
    while True:
        try:
            next(rows)
        except StopIteration:
            return
        except csv.Error as error:
            if rows.line_num > ended + 1 and "field limit" not in str(error):
                raise TrackerError(
                    f"A quote in line {ended + 1:,} of {path.name} is not closed properly, and would swallow the rows "
                    "after it. If quotes are just text in this file, pass read_options={'quoting': 3}."
                ) from None
        ended = rows.line_num


def _with_arrow(text: str, separator: str, width: int) -> pd.DataFrame:
    names = [str(place) for place in range(width)]
    table = pyarrow.csv.read_csv(
        pa.BufferReader(text.encode()),
        pyarrow.csv.ReadOptions(column_names=names, skip_rows_after_names=1, block_size=1 << 22),
        pyarrow.csv.ParseOptions(delimiter=separator, newlines_in_values=True),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
    )
    frame: pd.DataFrame = table.to_pandas()
    return frame


def _with_pandas(text: str, separator: str, passed: dict[str, Any]) -> pd.DataFrame:
    engine = "python" if len(separator) > 1 or "skipfooter" in passed else "c"
    passed = {"sep": separator, "engine": engine, "keep_default_na": False, "index_col": False, "dtype": {}, **passed}
    if isinstance(passed["dtype"], Mapping):
        passed["dtype"] = defaultdict(lambda: str, passed["dtype"])
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Length of header or names does not match")
        frame: pd.DataFrame = pd.read_csv(io.StringIO(text, newline=None), **passed)
    return frame
