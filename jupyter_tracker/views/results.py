"""What the library's calls return. Each shows itself in a cell or a terminal, and has `to_frame()`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import pandas as pd
from pydantic import ValidationError

from jupyter_tracker.analysis.comparison import Comparison
from jupyter_tracker.errors import TrackerError
from jupyter_tracker.views import exports
from jupyter_tracker.views.html import render_html
from jupyter_tracker.views.numbers import counted
from jupyter_tracker.views.output import Announced
from jupyter_tracker.views.shapes.overview import CohortEntry
from jupyter_tracker.views.shapes.registration import ResultCard
from jupyter_tracker.views.shapes.table import Mode, Notice, RowKey, Sort, TableOptions, TableView
from jupyter_tracker.views.table import table_view
from jupyter_tracker.views.terminal import card_text, comparison_text, literal, render

_MOST_ROWS_IN_A_CELL = 1_000
_MOST_ROWS_AS_TEXT = 200


@dataclass(frozen=True, repr=False)
class ComparisonResult:
    comparison: Comparison
    options: TableOptions = TableOptions()  # noqa: RUF009 - it is frozen

    def to_frame(self) -> pd.DataFrame:
        """One row per model, dataset, cohort and metric."""
        return self.comparison.to_frame()

    def view(
        self,
        mode: Mode | None = None,
        *,
        group_by: Literal["model", "cohort"] = "model",
        sort: str | None = None,
        descending: bool = True,
        reference: tuple[str, str] | None = None,
        decimals: int = 3,
        shading: bool = True,
        shade_unclear: bool = False,
    ) -> "ComparisonResult":
        """The same figures, shown another way. `reference` is a (model, cohort) to compare every row with."""
        sortable = ["model", "cohort", "rows", *(metric.id for metric in self.comparison.metrics)]
        if sort is not None and sort not in sortable:
            raise TrackerError(f"Sort by one of {', '.join(sortable)}, not {sort!r}.")
        if reference is not None and (isinstance(reference, str) or len(reference) != 2):
            raise TrackerError("reference= is a pair of a model and a cohort, such as ('baseline', 'All').")
        try:
            options = TableOptions(
                mode=mode,
                group_by=group_by,
                sort=Sort(by=sort, descending=descending) if sort else None,
                reference=self._row(*reference) if reference else None,
                decimals=decimals,
                shading=shading,
                shade_unclear=shade_unclear,
            )
        except ValidationError as error:
            fault = error.errors()[0]
            raise TrackerError(f"{fault['loc'][0]}: {fault['msg']}.") from None
        return replace(self, options=options)

    @property
    def table(self) -> TableView:
        """Each cell's text and shade."""
        return table_view(self.comparison, self.options)

    def to_html(self, most_rows: int = 10**9) -> str:
        view = table_view(self.comparison, self.options, most_rows)
        return render_html(
            "table",
            view=view,
            summary=exports.named_summaries(view),
            notices=[*map(_with_code, view.notices)],
        )

    def to_markdown(self) -> str:
        return exports.markdown(self.table)

    def _repr_html_(self) -> str:
        return self.to_html(_MOST_ROWS_IN_A_CELL)

    def __repr__(self) -> str:
        view = table_view(self.comparison, self.options, _MOST_ROWS_AS_TEXT)
        hidden = sum(section.more_rows for section in view.sections)
        more = f"\n{counted(hidden, 'more row')}; .to_frame() has them all." if hidden else ""
        return render(comparison_text(view)) + more

    def _row(self, model: str, cohort: str) -> RowKey:
        for block in self.comparison.blocks:
            for each in block.models:
                if model in (each.label, each.pinned) and cohort in block.cohorts:
                    return RowKey(model=each.pinned, dataset=block.dataset.name, cohort=cohort)
        raise TrackerError(f"The table has no row for the model {model!r} on the cohort {cohort!r}.")


def _with_code(notice: Notice) -> str:
    calls = {
        "set_baseline": f" To switch: set_baseline({notice.model!r})",
        "evaluate": f" To score it: evaluate({notice.model!r}, data, target, dataset={notice.dataset!r})",
    }
    return notice.text + calls.get(notice.offer or "", "")


@dataclass(repr=False)
class Registration(Announced):
    name: str
    version: int
    dataset: str
    card: ResultCard
    figures: Comparison

    def to_frame(self) -> pd.DataFrame:
        """The model's metrics on all rows."""
        return self.figures.to_frame()

    def _repr_html_(self) -> str:
        return render_html("card", card=self.card)

    def __repr__(self) -> str:
        return card_text(self.card)


@dataclass(repr=False)
class Cohorts(Announced):
    """Cohorts with their sizes."""

    entries: Sequence[CohortEntry]
    notes: Sequence[str] = ()

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.entries]

    def to_frame(self) -> pd.DataFrame:
        """One row per cohort and dataset."""
        rows: list[list[Any]] = []
        for entry in self.entries:
            sizes = [[size.dataset, size.rows, size.share, size.note] for size in entry.sizes]
            rows += [[entry.name, entry.rule, *size] for size in sizes or [[None] * 4]]
        frame = pd.DataFrame(rows, columns=["cohort", "rule", "dataset", "n", "share", "note"])
        return frame.astype({"n": "Int64", "share": float})

    def _lines(self) -> list[str]:
        lines = []
        for entry in self.entries:
            sizes = [
                f"does not apply to {size.dataset}"
                if size.rows is None
                else f"{counted(size.rows, 'row')} of {size.dataset} ({size.share:.1%})"
                for size in entry.sizes
            ]
            lines.append(f"{entry.name}: {'; '.join(sizes) or 'saved; it is checked once a model is registered'}")
        return lines

    def _repr_html_(self) -> str:
        return render_html("message", lines=self._lines(), notes=self.notes)

    def __repr__(self) -> str:
        return literal("\n".join([*self._lines(), *self.notes])).plain
