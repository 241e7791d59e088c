"""Rows of a dataset as a frame, as pages of text, or as CSV."""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from numpy.typing import NDArray

from jupyter_tracker.analysis.threads import threaded
from jupyter_tracker.errors import not_found
from jupyter_tracker.views.exports import FORMULA_STARTS, frame_csv, frame_rows
from jupyter_tracker.views.numbers import counted
from jupyter_tracker.views.shapes.detail import RowColumn, RowPage
from jupyter_tracker.views.terminal import grid, literal, render

_LONGEST_TEXT = 500
_CSV_ROWS = 50_000


@dataclass(frozen=True)
class Source:
    name: str
    role: Literal["index", "result", "data"]
    read: Callable[[], Any]
    """The whole column, as an Arrow array. Only the rows asked for are kept, so a wide table is never in memory."""


@dataclass(frozen=True)
class RowSet:
    index: pd.Index
    """Of the whole dataset."""
    sources: list[Source]
    positions: NDArray[Any]

    def sorted(self, name: str, descending: bool) -> "RowSet":
        """Missing values come last either way, and equal ones stay in the table's order."""
        sources = {source.name: source for source in self.sources}
        if name not in sources:
            raise not_found("column", str(name), sources)
        keys = _sortable(_take(sources[name].read(), self.positions))
        order = pc.sort_indices(pa.table({"key": keys}), [("key", "descending" if descending else "ascending")])
        return replace(self, positions=self.positions[order.to_numpy()])

    def first(self, count: int | None) -> "RowSet":
        return replace(self, positions=self.positions[:count])

    def to_frame(self) -> pd.DataFrame:
        """With the user's index."""
        frame = self._frame([source for source in self.sources if source.role != "index"])
        return frame.set_axis(self.index[self.positions])

    def flat(self) -> pd.DataFrame:
        """With the index as its first columns."""
        return self._frame(self.sources)

    def to_csv(self) -> str:
        """Through Arrow, which writes a million rows several times faster than `frame_csv` does."""
        table = pa.table(self._columns(self.sources, _for_csv))

        def lines(start: int) -> str:
            sink = pa.BufferOutputStream()
            pa.csv.write_csv(table.slice(start, _CSV_ROWS), sink, pa.csv.WriteOptions(include_header=False))
            return str(sink.getvalue(), "utf-8")

        with threaded(len(table)) as each:
            header = frame_csv(pd.DataFrame(columns=table.column_names))
            return "".join([header, *each(lines, range(0, len(table), _CSV_ROWS))])

    def to_json(self) -> str:
        """JSON has no dates and no infinity, so those are text."""
        frame = self.flat()
        records = [dict(zip(frame.columns, map(_plain, row), strict=True)) for row in frame_rows(frame)]
        return json.dumps(records, default=str)

    def page(self, offset: int, limit: int) -> RowPage:
        total = len(self.positions)
        offset = offset if offset < total else max(0, total - 1) // limit * limit
        frame = replace(self, positions=self.positions[offset : offset + limit]).flat()
        columns = [
            RowColumn(name=source.name, role=source.role, numeric=frame[source.name].dtype.kind in "iuf")
            for source in self.sources
        ]
        texts = [_texts(frame[source.name], rounded=source.role == "result") for source in self.sources]
        return RowPage(columns=columns, rows=[*map(list, zip(*texts, strict=True))], offset=offset, total=total)

    def _frame(self, sources: Sequence[Source]) -> pd.DataFrame:
        return pd.DataFrame(self._columns(sources, _series), copy=False)

    def _columns(self, sources: Sequence[Source], convert: Callable[[Any, NDArray[Any]], Any]) -> dict[str, Any]:
        def taken(source: Source) -> Any:
            return convert(source.read(), self.positions)

        # Results share their files, so only the table's own columns are read side by side.
        columns = {source.name: taken(source) for source in sources if source.role != "data"}
        own = [source for source in sources if source.role == "data"]
        with threaded(len(self.index)) as each:
            return columns | dict(zip((source.name for source in own), each(taken, own), strict=True))


def page_text(page: RowPage) -> str:
    lines = [[literal(" ".join((cell or "").splitlines())) for cell in row] for row in page.rows]
    table = render(grid([column.name for column in page.columns], lines, len(page.columns)))
    return f"{table}\n{len(lines):,} of {counted(page.total, 'row')}."


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return [*map(_plain, value.tolist())]
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _take(column: Any, positions: NDArray[Any]) -> Any:
    return (column.cast(pa.large_string()) if pa.types.is_string_view(column.type) else column).take(positions)


def _as_text(values: Any) -> Any:
    return pa.array([None if value is None else str(value) for value in values.to_pylist()], pa.large_string())


def _for_csv(column: Any, positions: NDArray[Any]) -> Any:
    values = _take(column, positions)
    values = values.cast(values.type.value_type) if pa.types.is_dictionary(values.type) else values
    kind, types = values.type, pa.types
    if types.is_decimal(kind) or (types.is_primitive(kind) and not types.is_duration(kind)):
        return values
    text = values.cast(pa.large_string()) if types.is_string(kind) or types.is_large_string(kind) else _as_text(values)
    formula = pc.is_in(pc.utf8_slice_codeunits(text, 0, 1), pa.array(FORMULA_STARTS, pa.large_string()))
    return pc.if_else(formula, pc.utf8_replace_slice(text, 0, 0, "'"), text)


def _series(column: Any, positions: NDArray[Any]) -> pd.Series:
    """Whole numbers with gaps stay whole: as floats, long ids would lose digits."""
    gaps = column.null_count and pa.types.is_integer(column.type)
    nullable = gaps and pd.api.types.pandas_dtype(str(column.type).title().replace("Ui", "UI"))
    series: pd.Series = _take(column, positions).to_pandas(types_mapper={column.type: nullable}.get if gaps else None)
    return series


def _sortable(values: Any) -> Any:
    kind = values.type
    if pa.types.is_dictionary(kind):
        whole = values.combine_chunks() if isinstance(values, pa.ChunkedArray) else values
        return whole.indices if kind.ordered else whole.cast(kind.value_type)
    if pa.types.is_nested(kind):
        return _as_text(values)
    return values.cast(pa.float32()) if pa.types.is_float16(kind) else values


def _texts(values: pd.Series, rounded: bool) -> list[str | None]:
    def text(value: Any) -> str:
        if rounded and isinstance(value, float):
            return np.format_float_positional(value, 4, trim="-") if 0.1 <= abs(value) < 1e15 else f"{value:.4g}"
        whole = str(value)
        return whole if len(whole) <= _LONGEST_TEXT else whole[: _LONGEST_TEXT - 1] + "…"

    return [None if missing else text(value) for value, missing in zip(values.array, values.isna(), strict=True)]
