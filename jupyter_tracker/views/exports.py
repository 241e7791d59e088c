"""The comparison as text for other programs. Users' text stays text in each."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pandas as pd

from jupyter_tracker.views.layout import Layout
from jupyter_tracker.views.shapes.table import Summary, TableView

FORMULA_STARTS = tuple("=+-@\t\r")


def frame_rows(frame: pd.DataFrame) -> list[list[Any]]:
    """Plain values, with None for what is missing."""
    rows: list[list[Any]] = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    return rows


def frame_csv(frame: pd.DataFrame) -> str:
    return _csv([list(frame.columns), *frame_rows(frame)])


def layout_csv(layout: Layout) -> str:
    """The rows as they are shown, at full precision, with each metric's change and verdict beside it."""
    metrics = [metric.id for metric in layout.comparison.metrics]
    lines: list[Sequence[Any]] = [["model", "dataset", "cohort", "n"]]
    lines[0] = [
        *lines[0],
        *(metric + end for metric in metrics for end in ("", "_delta", "_verdict")),
        "compared_with",
        "note",
    ]
    baseline, reference = layout.comparison.baseline, layout.reference
    for rows in layout.sections:
        block = rows.block
        figures = [
            read(rows, metric).tolist()
            for metric in metrics
            for read in (layout.values, layout.deltas, layout.verdicts)
        ]
        for model, cohort, *values in zip(rows.models, rows.cohorts, *figures, strict=True):
            against = baseline.pinned if baseline and baseline in block.models else ""
            if reference:
                key = reference.key
                against = f"{key.model} on {key.cohort}{' (unpaired)' if layout.is_unpaired(block, cohort) else ''}"
            size = block.measurement.sizes[cohort]
            names = [block.models[model].label, block.dataset.name, block.cohorts[cohort]]
            lines.append(
                [
                    *names,
                    None if pd.isna(size) else int(size),
                    *(None if pd.isna(v) else v for v in values),
                    against,
                    ", ".join(block.standings[model].badges),
                ]
            )
    return _csv(lines)


def _csv(lines: Iterable[Sequence[Any]]) -> str:
    text = io.StringIO()
    # A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
    csv.writer(text, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell for cell in line]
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
            model = row.model + "".join(f" ({mark})" for mark in [*filter(marks.get, marks), *row.badges])
            lines.append(
                [model, row.cohort, row.size, *(f"{cell.text} {cell.change} {cell.mark}".strip() for cell in row.cells)]
            )
        yield f"{section.dataset}: {section.description}", lines


def named_summaries(view: TableView) -> list[tuple[str, Summary]]:
    """The ten worst."""
    several = len(view.sections) > 1
    return [(f"{each.model} on {each.dataset}:" if several else f"{each.model}:", each) for each in view.summaries[:10]]


def summary_lines(view: TableView) -> list[str]:
    return [
        " ".join(filter(None, [name, each.worse, each.better, each.neither])) for name, each in named_summaries(view)
    ]


def markdown(view: TableView) -> str:
    parts = ["\n".join(f"- {escaped(line)}" for line in summary_lines(view))] if view.summaries else []
    for title, lines in plain_rows(view):
        parts += [f"**{escaped(title)}**", markdown_table(lines, 2)]
    return "\n\n".join([*parts, *map(escaped, [view.caption, *(notice.text for notice in view.notices)])]) + "\n"


def markdown_table(lines: Sequence[Sequence[str]], left: int) -> str:
    """The first line is the header. The first `left` columns are text, and the others figures."""
    rows = ["| " + " | ".join(map(escaped, line)) + " |" for line in lines]
    return "\n".join([rows[0], "|" + "---|" * left + "--:|" * (len(lines[0]) - left), *rows[1:]])


def escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]|~$#!]", r"\\\g<0>", " ".join(text.split())).replace("&", "&amp;").replace("<", "&lt;")
