"""The comparison as text for other programs. Users' text stays text in each."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pandas as pd

from jupyter_tracker.views.layout import Layout
from jupyter_tracker.views.shapes.table import TableView


def frame_rows(frame: pd.DataFrame) -> list[list[Any]]:
    """Plain values, with None for what is missing."""
    rows: list[list[Any]] = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    return rows


def frame_csv(frame: pd.DataFrame) -> str:
    return _csv([list(frame.columns), *frame_rows(frame)])


def layout_csv(layout: Layout) -> str:
    """The rows as they are shown, at full precision, with each metric's change beside it."""
    metrics = [metric.id for metric in layout.comparison.metrics]
    lines: list[Sequence[Any]] = [["model", "dataset", "cohort", "n"]]
    lines[0] = [*lines[0], *(name for metric in metrics for name in (metric, f"{metric}_delta")), "compared_with"]
    baseline, reference = layout.comparison.baseline, layout.reference
    for rows in layout.sections:
        block = rows.block
        figures = [read(rows, metric).tolist() for metric in metrics for read in (layout.values, layout.deltas)]
        for model, cohort, *values in zip(rows.models, rows.cohorts, *figures, strict=True):
            against = baseline.pinned if baseline and baseline in block.models else ""
            if reference:
                key = reference.key
                against = f"{key.model} on {key.cohort}{' (unpaired)' if layout.is_unpaired(block, cohort) else ''}"
            size = block.measurement.sizes[cohort]
            names = [block.models[model].label, block.dataset.name, block.cohorts[cohort]]
            lines.append(
                [*names, None if pd.isna(size) else int(size), *(None if pd.isna(v) else v for v in values), against]
            )
    return _csv(lines)


def _csv(lines: Iterable[Sequence[Any]]) -> str:
    text = io.StringIO()
    # A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
    csv.writer(text, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell for cell in line]
        for line in lines
    )
    return text.getvalue()


def plain_rows(view: TableView) -> Iterator[tuple[str, list[list[str]]]]:
    """Each dataset's title and lines, the first of which is the header."""
    header = [f"{column.label} ({column.detail})" if column.detail else column.label for column in view.columns]
    for section in view.sections:
        lines = [["Model", "Cohort", "Rows", *header]]
        for row in section.rows:
            marks = {"baseline": row.baseline, "reference": row.reference, "unpaired": row.unpaired}
            model = row.model + "".join(f" ({mark})" for mark, applies in marks.items() if applies)
            lines.append([model, row.cohort, row.size, *(f"{cell.text} {cell.change}".strip() for cell in row.cells)])
        yield f"{section.dataset}: {section.description}", lines


def markdown(view: TableView) -> str:
    parts = []
    for title, lines in plain_rows(view):
        rows = ["| " + " | ".join(map(_escaped, line)) + " |" for line in lines]
        rows.insert(1, "|---|---|" + "--:|" * (len(lines[0]) - 2))
        parts += [f"**{_escaped(title)}**", "\n".join(rows)]
    return "\n\n".join([*parts, *map(_escaped, [view.caption, *(notice.text for notice in view.notices)])]) + "\n"


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]|~$#!]", r"\\\g<0>", " ".join(text.split())).replace("&", "&amp;").replace("<", "&lt;")
