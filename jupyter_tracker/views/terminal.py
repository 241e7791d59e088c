"""The views as they appear in a terminal or a log."""

import io
from collections.abc import Sequence
from typing import Any

import pandas as pd
from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from jupyter_tracker.views.exports import frame_rows, plain_rows, summary_lines
from jupyter_tracker.views.numbers import figure
from jupyter_tracker.views.shapes.registration import ResultCard
from jupyter_tracker.views.shapes.table import TableView

_STYLES = {"better": "blue", "worse": "dark_orange3"}


def literal(text: object, style: str = "") -> Text:
    """Neither rich's markup nor a terminal's escape codes mean anything in it."""
    return Text("".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in str(text)), style)


def grid(header: Sequence[str], lines: Sequence[Sequence[Text]], left: int) -> Table:
    """The first `left` columns are text, and the others figures."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for place, name in enumerate(header):
        table.add_column(literal(name), justify="left" if place < left else "right", no_wrap=True)
    for line in lines:
        table.add_row(*line)
    return table


def comparison_text(view: TableView) -> RenderableType:
    parts: list[RenderableType] = [*map(literal, summary_lines(view)), Text()] if view.summaries else []
    for (title, (header, *lines)), section in zip(plain_rows(view), view.sections, strict=True):
        styled = []
        for line, row in zip(lines, section.rows, strict=True):
            styles = ["", "", "", *(_STYLES.get(cell.tone, "") for cell in row.cells)]
            styled.append([*map(literal, line, styles)])
        parts += [literal(title, "bold"), grid([name.replace(" (", "\n(") for name in header], styled, 2), Text()]
    return Group(*parts, literal(view.caption, "dim"), *(literal(notice.text) for notice in view.notices))


def frame_text(frame: pd.DataFrame) -> str:
    def cell(value: Any) -> Text:
        if isinstance(value, list):
            value = ", ".join(map(str, value[:6])) + (", …" if len(value) > 6 else "")
        return literal("" if value is None else figure(value) if isinstance(value, float) else value)

    lines = [[*map(cell, row)] for row in frame_rows(frame)]
    return render(grid(list(frame.columns), lines, frame.shape[1])) if lines else "There are none yet."


def card_text(card: ResultCard) -> str:
    heading = f"{card.model}@{card.version}: {card.status}{', baseline' if card.baseline else ''}"
    figures = " · ".join(f"{figure.label} {figure.text}" for figure in card.figures)
    return literal("\n  ".join([heading, card.dataset, figures, *card.notes])).plain


def render(renderable: RenderableType, color: bool = False) -> str:
    """As wide as it needs to be: a figure that is cut to fit would be a wrong one."""
    text = io.StringIO()
    Console(file=text, width=10_000, force_terminal=color, force_jupyter=False).print(renderable)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())
