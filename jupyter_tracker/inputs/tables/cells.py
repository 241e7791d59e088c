"""Gives types to a file's columns of text."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from jupyter_tracker.errors import listing

DOUBTFUL = ["NA", "N/A", "n/a", "None"]
"""Missing among numbers, but among text they can be real values."""
MARKERS = [*DOUBTFUL, "NaN", "nan", "-NaN", "-nan", "NULL", "null", "<NA>", "#N/A", "#NA"]

_PLAIN = r"(?i)^[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf|infinity)$"
_GROUPING = {".": ",", ",": "."}
_SPACES = " \u00a0\u202f'"


def _number(decimal: str, thousands: str | None = None) -> str:
    point, group = re.escape(decimal), f"[{thousands or _GROUPING[decimal]}{_SPACES}]"
    whole = rf"(\d+|[1-9]\d{{0,2}}({group}\d{{3}})+)"
    return rf"(?i)^[-+−]?(({whole}({point}\d*)?|{point}\d+)(e[-+]?\d+)?|inf|infinity)$"


def _all(levels: Any, pattern: str) -> bool:
    # The first few settle it for nearly every column that does not fit.
    return all(pc.all(pc.match_substring_regex(some, pattern)).as_py() is not False for some in (levels[:50], levels))


@dataclass
class Typed:
    columns: dict[Hashable, Any] = field(default_factory=dict)
    spelled: dict[Hashable, pd.Series] = field(default_factory=dict)
    faults: dict[Hashable, str] = field(default_factory=dict)


def _texts(cells: pd.Series) -> Any:
    return pa.chunked_array(pa.array(cells, pa.large_string(), from_pandas=True))


def _plain_fractions(cells: pd.Series) -> pd.Series | None:
    """The quick way for the slowest kind of column: numbers that hardly repeat, with an unmistakable decimal point."""
    texts = _texts(cells)
    if not pc.any(pc.match_substring_regex(texts[:50], r"^-?(0\.\d+|\d+\.(\d\d?|\d{4,}))$")).as_py():
        return None
    blank = pc.equal(pc.binary_length(texts), 0)
    try:
        numbers = (pc.if_else(blank, None, texts) if pc.any(blank).as_py() else texts).cast(pa.float64())
    except pa.ArrowInvalid:
        return None
    return pd.Series(numbers.to_numpy(), cells.index)


class _Cells:
    """One column, worked on through its distinct texts."""

    def __init__(self, cells: pd.Series, markers: list[str]) -> None:
        encoded = pc.dictionary_encode(_texts(cells)).combine_chunks()
        self.cells, self.codes = cells, encoded.indices
        self.levels = pc.utf8_trim_whitespace(encoded.dictionary)
        self.markers = set(self.levels.filter(pc.is_in(self.levels, pa.array(markers, self.levels.type))).to_pylist())
        self.filled = self.without(markers)
        self.values = self.filled.drop_null()

    def without(self, markers: list[str]) -> Any:
        return pc.if_else(pc.is_in(self.levels, pa.array(["", *markers], self.levels.type)), None, self.levels)

    def expand(self, levels: Any) -> pd.Series:
        """Values for the distinct texts, spread over the rows."""
        large = levels.type == pa.int64() and (pc.max(pc.abs(levels)).as_py() or 0) > 2**53
        gaps = bool(levels.null_count or self.codes.null_count)
        # Floats, which pandas uses for integers with gaps, would round these.
        types = {pa.int64(): pd.Int64Dtype()} if large and gaps else {}
        values = pa.concat_arrays([levels, pa.nulls(int(gaps), levels.type)]).to_pandas(types_mapper=types.get)
        values = values.where(values.notna(), np.nan) if values.dtype == object else values
        return pd.Series(values.array.take(self.codes.fill_null(len(levels)).to_numpy()), self.cells.index, copy=False)

    def notations(self, options: Mapping[str, Any]) -> set[str]:
        """The decimal marks with which every value is a number."""
        if "decimal" in options or "thousands" in options:
            decimal = options.get("decimal") or _GROUPING.get(options["thousands"], ".")
            return {decimal} if _all(self.values, _number(decimal, options.get("thousands"))) else set()
        if _all(self.values, r"^[-+]?\d+$"):
            return {".", ","}
        return {decimal for decimal in ".," if _all(self.values, _number(decimal))}

    def numbers(self, decimal: str) -> Any:
        """None for whole numbers too long for 64 bits, which are codes."""
        texts = self.filled
        if decimal != "." or not _all(self.values, _PLAIN):
            texts = pc.replace_substring_regex(texts, f"[{_GROUPING[decimal]}{_SPACES}]", "")
            texts = pc.replace_substring(pc.replace_substring(texts, decimal, "."), "−", "-")
        if not _all(texts.drop_null(), r"^[-+]?\d+$"):
            return texts.cast(pa.float64())
        try:
            return pc.utf8_ltrim(texts, "+").cast(pa.int64())
        except pa.ArrowInvalid:
            return None

    def has(self, pattern: str) -> bool:
        return bool(pc.any(pc.match_substring_regex(self.values, pattern)).as_py())

    def stray_words(self) -> list[str]:
        """The few words in what is otherwise a column of numbers."""
        numeric = pc.match_substring_regex(self.values[:20_000], f"{_number('.')}|{_number(',')}")
        if (pc.sum(numeric).as_py() or 0) < max(2, len(numeric) - 10):
            return []
        numeric = pc.match_substring_regex(self.values, f"{_number('.')}|{_number(',')}")
        words = self.values.filter(pc.invert(numeric))
        rows = pc.sum(pc.is_in(self.levels, words).take(self.codes)).as_py() or 0
        few = len(words) <= 10 and 2 * len(words) <= len(self.values) - len(words) and 2 * rows < len(self.codes)
        return list(words.to_pylist()) if few else []


def give_types(texts: Mapping[Hashable, pd.Series], options: Mapping[str, Any], separator: str = ",") -> Typed:
    """Numbers and booleans where every cell is one, and trimmed text elsewhere."""
    markers = MARKERS if options.get("keep_default_na", True) and options.get("na_filter", True) else []
    typed = Typed()
    if not options.keys() & {"decimal", "thousands"}:
        typed.columns = {label: numbers for label in texts if (numbers := _plain_fractions(texts[label])) is not None}
    columns = {label: _Cells(cells, markers) for label, cells in texts.items() if label not in typed.columns}
    notations = {label: column.notations(options) for label, column in columns.items()}
    file_notation = {mark for marks in notations.values() if len(marks) == 1 for mark in marks}
    file_notation |= {"."} if typed.columns else set()
    # A marker that the file uses for missing numbers means missing in its text too.
    used = {
        mark for label, column in columns.items() if notations[label] for mark in column.markers if len(column.values)
    }
    missing_text = [marker for marker in markers if marker not in DOUBTFUL or marker in used]

    for label, column in columns.items():
        levels, marks = None, notations[label]
        if not len(column.values) and column.markers - set(missing_text):
            marks = set()
        if len(marks) == 2:
            marks = _settle(column, file_notation, separator)
        elif marks == {","} and separator == "," and "." in file_notation:
            marks = set()  # Among decimal points, "1,2" is a list.
        if len(marks) == 2:
            example = column.values.filter(pc.match_substring_regex(column.values, "[.,]"))[0].as_py()
            typed.faults[label] = (
                f"In the column {label!r}, {example!r} could have a decimal mark or a thousands separator. "
                "Say which with read_options={'decimal': '.'} or {'decimal': ','}."
            )
        elif marks and not (column.has(r"^0\d") and _all(column.values, r"^\d+$")):
            levels = column.numbers(*marks)
        elif len(column.values) and _all(column.values, "(?i)^(true|false)$"):
            levels = pc.equal(pc.utf8_lower(column.filled), "true")
        elif words := column.stray_words():
            row = pc.index(column.levels.take(column.codes), words[0]).as_py() + 1
            typed.faults[label] = (
                f"The column {label!r} holds numbers, but also {listing(words)} (first in data row {row:,}). "
                f"Correct the file, or pass read_options={{'na_values': [{words[0]!r}]}} if that means missing, "
                f"or {{'dtype': {{{label!r}: 'str'}}}} if the column is text."
            )
        if levels is None or column.has(","):
            typed.spelled[label] = column.cells
        typed.columns[label] = column.expand(column.without(missing_text) if levels is None else levels)
    return typed


def _settle(column: _Cells, file_notation: set[str], separator: str) -> set[str]:
    """For a column that reads in both notations, such as 1.250."""
    if not column.has("[.,]"):
        return {"."}
    if len(file_notation) == 1:
        return file_notation
    return {"."} if separator != ";" and not column.has(",") else {".", ","}
