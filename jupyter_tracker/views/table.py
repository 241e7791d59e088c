"""Words and shades every cell of the comparison table."""

import math
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from jupyter_tracker.analysis.comparison import Comparison
from jupyter_tracker.analysis.measurement import NO_BOOTSTRAP
from jupyter_tracker.analysis.verdicts import LEVEL, NO_DIRECTION, gain
from jupyter_tracker.errors import NotFoundError
from jupyter_tracker.metrics.catalog import Metric
from jupyter_tracker.metrics.task import Floats
from jupyter_tracker.views.layout import Layout, Place, Rows
from jupyter_tracker.views.notices import notices
from jupyter_tracker.views.numbers import UNDEFINED, Notation, describe
from jupyter_tracker.views.shapes.table import (
    Cell,
    Legend,
    Mode,
    RowKey,
    Section,
    TableColumn,
    TableOptions,
    TableRow,
    TableView,
)
from jupyter_tracker.views.wording import explain, summaries

# Opacities between which text stays readable on light and dark backgrounds.
_FAINTEST, _STRONGEST = 0.08, 0.6
_MARKS = {"better": "✓", "worse": "✗"}
_MOST_TITLED_CELLS = 6_000
_DIRECTIONS = {
    "higher": " Higher is better.",
    "lower": " Lower is better.",
    "zero": " Nearer to 0 is better.",
    None: "",
}


def table_view(comparison: Comparison, options: TableOptions, most_rows: int = sys.maxsize) -> TableView:
    layout = Layout(comparison, options)
    metrics = [
        metric for metric in comparison.metrics if any(rows.block.dataset.has(metric) for rows in layout.sections)
    ]
    has_changes = any(np.isfinite(layout.deltas(rows, m.id)).any() for rows in layout.sections for m in metrics)
    mode = options.mode or ("comparative" if has_changes else "absolute")
    columns = [_Column(metric, layout, mode) for metric in metrics]
    kept = [Rows(rows.block, rows.models[:most_rows], rows.cohorts[:most_rows]) for rows in layout.sections]
    titled = len(columns) * sum(len(rows.models) for rows in kept) <= _MOST_TITLED_CELLS
    sections = [
        Section(
            dataset=rows.block.dataset.name,
            description=describe(rows.block.dataset),
            rows=[
                *map(TableRow.model_validate, _rows(layout, rows, mode, [each.cells(rows, titled) for each in columns]))
            ],
            more_rows=len(every.models) - len(rows.models),
        )
        for rows, every in zip(kept, layout.sections, strict=True)
    ]
    grids = [
        rows.block.measurement.grids[m.id] for rows in layout.sections for m in metrics if rows.block.dataset.has(m)
    ]
    found = summaries(layout, metrics)
    return TableView(
        mode=mode,
        group_by=options.group_by,
        caption=_caption(layout, mode, bool(found)),
        columns=[column.header() for column in columns],
        sections=sections,
        summaries=found,
        notices=list(notices(layout)),
        can_bootstrap=any((grid.withheld == NO_BOOTSTRAP).any() for grid in grids),
    )


def explain_cell(comparison: Comparison, options: TableOptions, row: RowKey, metric_id: str) -> str:
    """The sentence that a large table leaves out."""
    layout = Layout(comparison, options)
    place, metric = layout.find(row), next((each for each in comparison.metrics if each.id == metric_id), None)
    if place is None or metric is None or not layout.sections:
        raise NotFoundError("That cell is no longer in the table.")
    [cell] = _Column(metric, layout, "comparative").cells(Rows(place.block, [place.model], [place.cohort]), True)
    return cell.title


def _rows(layout: Layout, rows: Rows, mode: Mode, cells: list[list[Cell]]) -> Iterator[dict[str, Any]]:
    block, reference = rows.block, layout.reference
    groups = rows.models if layout.options.group_by == "model" else rows.cohorts
    sizes = [UNDEFINED if math.isnan(size) else f"{size:,.0f}" for size in block.measurement.sizes.tolist()]
    about_models = [
        {
            "model": model.label,
            "baseline": model == layout.comparison.baseline,
            "badges": own.badges,
            "folded": bool(own.members),
        }
        for model, own in zip(block.models, block.standings, strict=True)
    ]
    for at, (model, cohort) in enumerate(zip(rows.models, rows.cohorts, strict=True)):
        unpaired = layout.is_unpaired(block, cohort)
        yield {
            **about_models[model],
            "key": {
                "model": block.models[model].pinned,
                "dataset": block.dataset.name,
                "cohort": block.cohorts[cohort],
            },
            "cohort": block.cohorts[cohort],
            "size": sizes[cohort],
            "starts_group": at == 0 or groups[at] != groups[at - 1],
            "reference": reference is not None and not unpaired and model == reference.model,
            "unpaired": mode == "comparative" and unpaired,
            "cells": [column[at] for column in cells],
        }


class _Column:
    """One metric. Its notation and shading are scaled over what is shown."""

    def __init__(self, metric: Metric, layout: Layout, mode: Mode) -> None:
        self.metric, self.layout, self.comparative = metric, layout, mode == "comparative"
        values = np.concatenate([layout.values(rows, metric.id) for rows in layout.sections])
        values = values[np.isfinite(values)]
        merits = self._merit(values)
        self.ends = [values[merits.argmin()], values[merits.argmax()]] if len(values) else []
        changes = [np.abs(self._change(rows)[self._shaded_changes(rows)]) for rows in layout.sections]
        self.reach = float(np.concatenate(changes).max(initial=0))
        # An R² of -5000 in one small cohort must not cost the others their decimals.
        self.write = Notation([np.median(np.abs(values[values != 0]))] if values.any() else [], layout.options.decimals)

    def header(self) -> TableColumn:
        metric, legend = self.metric, None
        if self.comparative and self.reach and metric.better:
            step = self.reach if metric.better == "higher" else -self.reach
            ends = (
                [self.write.change(-step), self.write.change(step)] if metric.better != "zero" else ["from 0", "to 0"]
            )
            legend = Legend(low=ends[0], high=ends[1])
        elif not self.comparative and self.ends:
            legend = Legend(low=self.write(self.ends[0]), high=self.write(self.ends[1]))
        details = {
            "macro average" if dataset.task == "multiclass" else f"positive: {dataset.positive}"
            for dataset in (rows.block.dataset for rows in self.layout.sections)
            if metric.follows_positive and dataset.has(metric)
        }
        return TableColumn(
            id=metric.id,
            label=metric.label,
            detail="by dataset" if len(details) > 1 else "".join(details),
            description=metric.description + _DIRECTIONS[metric.better],
            higher_is_better={"higher": True, "lower": False}.get(metric.better or ""),
            legend=legend if self.layout.options.shading else None,
        )

    def cells(self, rows: Rows, titled: bool) -> list[Cell]:
        layout, metric, write = self.layout, self.metric, self.write
        grid = rows.block.measurement.grids.get(metric.id)
        if grid is None:
            return [Cell("", "", None, "", "none", 0, f"{metric.label} does not apply to this dataset.")] * len(
                rows.models
            )
        values, references = layout.values(rows, metric.id), layout.references(rows, metric.id)
        deltas = layout.deltas(rows, metric.id) if self.comparative else np.full(len(values), np.nan)
        verdicts = self.layout.verdicts(rows, self.metric.id) if self.comparative else np.full(len(values), None)
        parts = (values, rows.take(grid.spread), deltas, verdicts, *self._shades(rows, values))
        cells = [
            Cell(
                write(value) if math.isnan(spread) else f"{write(value)} ± {write(spread)}",
                "" if math.isnan(delta) else f"({write.change(delta)})",
                verdict,
                _MARKS.get(verdict, ""),
                tone,
                strength,
                "",
            )
            for value, spread, delta, verdict, tone, strength in zip(*(part.tolist() for part in parts), strict=True)
        ]
        for at, cell in enumerate(cells if titled else ()):
            cell.title = explain(
                layout, Place(rows.block, rows.models[at], rows.cohorts[at]), metric, write, references[at]
            )
        return cells

    def _merit(self, values: Floats) -> Floats:
        return values if self.metric.better is None else gain(self.metric, values, np.zeros_like(values))

    def _change(self, rows: Rows) -> Floats:
        """Positive for the better, where there is one."""
        values, references = self.layout.values(rows, self.metric.id), self.layout.references(rows, self.metric.id)
        return gain(self.metric, values, references) if self.metric.better else self.layout.deltas(rows, self.metric.id)

    def _shaded_changes(self, rows: Rows) -> Any:
        """Real changes, or all of them where the user asked for that or nothing at all was tested."""
        changed = np.abs(self._change(rows)) > 0
        if self.layout.options.shade_unclear or self.layout.reference or not rows.block.tested or not changed.any():
            return changed
        if self.metric.better is None:
            withheld = rows.take(rows.block.measurement.grids[self.metric.id].withheld)
            return changed & (rows.take(rows.block.judgments[self.metric.id].q) < LEVEL) & (withheld == NO_DIRECTION)
        verdicts = self.layout.verdicts(rows, self.metric.id)
        return changed & ((verdicts == "better") | (verdicts == "worse"))

    def _shades(self, rows: Rows, values: Floats) -> tuple[Any, Floats]:
        tones: Any = np.array("value")
        if self.comparative:
            change = self._change(rows)
            shaded, share = self._shaded_changes(rows), np.abs(change) / (self.reach or 1)
            tones = np.where(change > 0, "better", "worse") if self.metric.better else tones
        else:
            worst, best = self._merit(np.array(self.ends or [0.0, 0.0]))
            shaded = np.isfinite(values)
            share = (self._merit(values) - worst) / (best - worst) if best != worst else np.full(len(values), 0.5)
        shaded &= self.layout.options.shading
        strengths = np.where(shaded, _FAINTEST + (_STRONGEST - _FAINTEST) * np.minimum(share, 1), 0)
        return np.where(shaded, tones, "none"), strengths.round(3)


def _caption(layout: Layout, mode: Mode, judged: bool) -> str:
    baseline, reference = layout.comparison.baseline, layout.reference
    if not layout.sections:
        return "No model or cohort is selected." if baseline else "No model is registered yet."
    if mode == "absolute":
        return "Stronger shading is better within each column." if layout.options.shading else "Values on each cohort."
    against = f"{baseline.label if baseline else 'the baseline'} on the same cohort"
    if reference:
        against = f"{reference.block.models[reference.model].label} on {reference.key.cohort}"
    key = "✓ really better, ✗ really worse; the others could be noise." if judged else "Arrows give its direction."
    return f"In parentheses: the change from {against}. {key}"
