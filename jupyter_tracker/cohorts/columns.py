"""A column as rules see it: one of a few kinds, with its text trimmed and normalized."""

import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from jupyter_tracker.cohorts.dates import looks_like_date, read_dates
from jupyter_tracker.cohorts.tree import Operand

Kind = Literal["number", "text", "boolean", "date", "other"]
Mask = NDArray[np.bool_]


def clean(text: str) -> str:
    """Text in the form in which it is compared."""
    return unicodedata.normalize("NFC", text).strip()


def find_name(name: str, names: Collection[str]) -> str | None:
    """The column that a rule means by `name`: that one, or the only one that differs just in case."""
    name = clean(name)
    fitting = [name] if name in names else [other for other in names if other.casefold() == name.casefold()]
    return fitting[0] if len(fitting) == 1 else None


@dataclass(frozen=True)
class Column:
    kind: Kind
    values: NDArray[Any]
    """For text, positions in `levels`; for dates, microseconds. Arbitrary where the value is missing."""
    present: Mask
    levels: Any = None
    """The distinct texts, as an Arrow array."""
    zone: str | None = None
    """The time zone of dates that have one; their `values` are in UTC."""

    def operand(self, value: Any) -> Operand:
        """One of `values`, as a rule writes it."""
        if self.kind == "text":
            return Operand(kind="text", text=self.levels[int(value)].as_py())
        if self.kind == "boolean":
            return Operand(kind="boolean", text="true" if value else "false")
        if self.kind == "date":
            moment = pd.Timestamp(value, tz="UTC").tz_convert(self.zone) if self.zone else pd.Timestamp(value)
            return Operand(kind="text", text=moment.isoformat(sep=" ").removesuffix(" 00:00:00"))
        # A number too large for a float is how a rule says infinity.
        return Operand(kind="number", text=str(value).removesuffix(".0").replace("inf", "1e999"))

    def counts(self) -> tuple[NDArray[Any], NDArray[np.intp]]:
        """The distinct values in ascending order, and the rows that each has."""
        values, counts = np.unique(self.values[self.present], return_counts=True)
        if self.kind != "text":
            return values, counts
        order = pc.sort_indices(self.levels.take(values)).to_numpy()
        return values[order], counts[order]


class LazyColumns(Mapping[str, Column]):
    """Arrow arrays by name, each turned into a column when it is first needed."""

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self._arrays = arrays
        self._columns: dict[str, Column] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays)

    def __len__(self) -> int:
        return len(self._arrays)

    def __contains__(self, name: object) -> bool:
        return name in self._arrays

    def __getitem__(self, name: str) -> Column:
        if name not in self._columns:
            self._columns[name] = self.read(name)
        return self._columns[name]

    def read(self, name: str) -> Column:
        """The column, without keeping it in memory."""
        return from_arrow(self._array(name))

    def _array(self, name: str) -> Any:
        return self._arrays[name]


def to_arrow(series: pd.Series) -> Any:
    """The series as an Arrow array. What Arrow cannot hold in one type becomes text."""
    try:
        array = pa.array(series, from_pandas=True)
        kind = array.type.value_type if pa.types.is_dictionary(array.type) else array.type
        if not isinstance(kind, pa.BaseExtensionType) and "struct" not in str(kind):
            return array
    except (pa.ArrowException, TypeError, ValueError, OverflowError):
        if isinstance(series.dtype, pd.SparseDtype):
            return to_arrow(pd.Series(np.asarray(series)))
    texts = [str(value).encode(errors="replace").decode() for value in series]
    return pa.array(texts, pa.large_string(), mask=series.isna().to_numpy())


def from_arrow(array: Any) -> Column:
    kind = array.type.value_type if pa.types.is_dictionary(array.type) else array.type
    if pa.types.is_string_view(kind) or pa.types.is_time(kind):
        return from_arrow(array.cast(pa.large_string()))
    if pa.types.is_string(kind) or pa.types.is_large_string(kind):
        return _text(_whole(pc.dictionary_encode(array)))
    array = _whole(array.cast(pa.float64() if pa.types.is_decimal(kind) else kind))
    present = _numpy(array.is_valid()) if array.null_count else np.ones(len(array), bool)
    if pa.types.is_floating(kind) or pa.types.is_decimal(kind):
        values = _numpy(array)
        return Column("number", values, ~np.isnan(values))
    if pa.types.is_duration(kind):
        return Column("number", _numpy(array) / np.timedelta64(1, "s"), present)
    if pa.types.is_integer(kind):
        return Column("number", _numpy(array.fill_null(0) if array.null_count else array), present)
    if pa.types.is_boolean(kind):
        return Column("boolean", _numpy(array.fill_null(False)), present)
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        return Column("date", _numpy(array).astype("datetime64[us]"), present, zone=getattr(kind, "tz", None))
    return Column("other", np.zeros(len(array), np.int8), present)


def _whole(array: Any) -> Any:
    if not isinstance(array, pa.ChunkedArray):
        return array
    return array.chunk(0) if array.num_chunks == 1 else array.combine_chunks()


def _numpy(array: Any) -> NDArray[Any]:
    return np.asarray(array.to_numpy(zero_copy_only=False))


def _text(array: Any) -> Column:
    spelled = array.dictionary
    levels = pc.utf8_trim_whitespace(spelled)
    if pc.all(pc.string_is_ascii(levels)).as_py() is False:
        levels = pa.array([text and clean(text) for text in levels.to_pylist()], spelled.type)
    codes = _numpy(array.indices.fill_null(-1) if array.null_count else array.indices)
    blank = pc.equal(pc.binary_length(levels), 0)
    if levels.null_count or pc.any(blank).as_py() or not levels.equals(spelled):
        # Spellings that differ only in padding become one level, and blank text is missing.
        merged = pc.dictionary_encode(pc.if_else(blank, None, levels))
        levels, codes = (merged.dictionary, np.append(_numpy(merged.indices.fill_null(-1)), np.int32(-1))[codes])
    if len(levels) and looks_like_date(levels[0].as_py()):
        dates = read_dates(levels.to_pylist())
        if dates is not None:
            moments = dates.tz_localize(None).to_numpy("datetime64[us]")
            return Column("date", moments[codes], codes >= 0, zone="UTC" if dates.tz else None)
    return Column("text", codes, codes >= 0, levels)
