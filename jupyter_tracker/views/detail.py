"""A cell's detail as the library returns it, and the figures at its head."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from jupyter_tracker.analysis.mistakes import Compatibility
from jupyter_tracker.errors import TrackerError, not_found
from jupyter_tracker.metrics.catalog import Metric
from jupyter_tracker.views.charts.drawing import Drawing, Inks, Spec, sheet
from jupyter_tracker.views.html import render_html
from jupyter_tracker.views.numbers import Notation
from jupyter_tracker.views.shapes.detail import DetailView, Fact, OutcomeChoice
from jupyter_tracker.views.terminal import frame_text, literal

VEGA_LITE = "application/vnd.vegalite.v5+json"

Figure = tuple[Fact, float]

_OUTCOMES = {
    "broken": "Rows that the baseline gets right and the model gets wrong.",
    "fixed": "Rows that the baseline gets wrong and the model gets right.",
    "wrong": "Rows that the model gets wrong.",
    "right": "Rows that the model gets right.",
}
_REGRESSION_OUTCOMES = {
    "broken": "Rows where the model is farther from the true value than the baseline.",
    "fixed": "Rows where the model is nearer to the true value than the baseline.",
}
_COMPATIBILITY = {
    "btc": ("BTC", "Backward trust compatibility: of the rows that the baseline gets right, the share that stay so."),
    "bec": ("BEC", "Backward error compatibility: of the model's mistakes, the share that the baseline makes too."),
    "negative_flip_rate": ("Negative flip rate", "The share of all rows that the model breaks."),
}


def outcome_choices(rows: int, counts: dict[str, int], regression: bool) -> list[OutcomeChoice]:
    meanings = _REGRESSION_OUTCOMES if regression else _OUTCOMES
    choices: list[tuple[Any, str, str, int]] = [(None, "All", "Every row of the cohort.", rows)]
    choices += [(outcome, outcome.title(), meanings[outcome], count) for outcome, count in counts.items()]
    return [OutcomeChoice(outcome=key, label=label, description=text, rows=n) for key, label, text, n in choices]


def figures(
    metric: Metric, cell: Any, paired: bool, choices: list[OutcomeChoice], compatibility: Compatibility | None
) -> Iterator[Figure]:
    """`cell` is the cohort's row of `cohort_changes`."""
    write = Notation([cell.value, cell.baseline_value])

    def interval(low: float, high: float) -> str:
        return "" if math.isnan(low) else f" Its 95% interval is {write(low)} to {write(high)}."

    about = metric.description + interval(cell.low, cell.high)
    yield Fact(id="value", label=metric.label, text=write(cell.value), description=about), cell.value
    if paired:
        about, before = f"The baseline's {metric.label} on the same rows.", cell.baseline_value
        yield Fact(id="baseline_value", label="Baseline", text=write(before), description=about), before
        text = write(cell.delta) if math.isnan(cell.delta) else write.change(cell.delta)
        text += "" if pd.isna(cell.verdict) else f" ({cell.verdict})"
        about = "The model minus the baseline." + interval(cell.delta_low, cell.delta_high)
        yield Fact(id="delta", label="Change", text=text, description=about), cell.delta
    for choice in choices:
        if choice.outcome in ("broken", "fixed"):
            label, text = f"Rows {choice.outcome}", f"{choice.rows:,}"
            yield (
                Fact(id=choice.outcome, label=label, text=text, description=choice.description),
                choice.rows,
            )
    for name, value in vars(compatibility).items() if compatibility else ():
        label, about = _COMPATIBILITY[name]
        yield Fact(id=name, label=label, text=Notation([1])(value), description=about), value


@dataclass(frozen=True, repr=False)
class Detail:
    view: DetailView
    values: dict[str, float]
    """The figures of `view.facts`, by id."""
    drawings: list[Drawing]
    inks: Inks

    def to_frame(self, chart: str | None = None) -> pd.DataFrame:
        """One row per figure, or the figures behind a chart, such as "confusion" or "roc"."""
        if chart is not None:
            return self._drawing(chart).frame.copy()
        row = self.view.row
        names = {"model": row.model, "dataset": row.dataset, "cohort": row.cohort, "metric": self.view.metric}
        return pd.DataFrame({**names, "figure": [*self.values], "value": [*self.values.values()]})

    def spec(self, chart: str | None = None) -> Spec | None:
        """One chart as Vega-Lite, or all of them on one sheet, which is None if there are none."""
        return sheet(self.drawings, self.inks) if chart is None else self._drawing(chart).chart(self.inks).spec

    def _drawing(self, chart: str) -> Drawing:
        for drawing in self.drawings:
            if drawing.id == chart:
                if drawing.body is None:
                    raise TrackerError(f"There is no {chart} chart here. {drawing.description}")
                return drawing
        raise not_found("chart", str(chart), [drawing.id for drawing in self.drawings if drawing.body])

    @property
    def _notes(self) -> list[str]:
        undrawn = [f"{each.title}. {each.description}" for each in self.drawings if each.body is None]
        return [*self.view.notes, *undrawn]

    def _repr_html_(self) -> str:
        return render_html("detail", view=self.view, notes=self._notes)

    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data

        show: Any = publish_display_data
        show({"text/html": self._repr_html_(), "text/plain": repr(self)})
        if spec := self.spec():
            show({VEGA_LITE: spec, "text/plain": "(Charts, for a viewer that draws Vega-Lite.)"})

    def __repr__(self) -> str:
        view = self.view
        width = max(len(fact.label) for fact in view.facts)
        parts = [view.title, view.description, "", *(f"{fact.label:<{width}}  {fact.text}" for fact in view.facts)]
        for drawing in self.drawings:
            if drawing.id == "confusion" and drawing.body:
                cells = drawing.frame.sort_values("rows", ascending=False, kind="stable")
                cells = cells[cells["true"] != cells["predicted"]].groupby("model").head(5).sort_index()
                cells = cells.assign(rows=[f"{rows:,.0f}" for rows in cells["rows"]]).drop(columns="share")
                parts += ["", "The most frequent mistakes:", frame_text(cells)] if len(cells) else []
        return literal("\n".join([*parts, "", *self._notes]).rstrip()).plain
