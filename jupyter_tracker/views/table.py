"""Words and shades every cell of the comparison table."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from jupyter_tracker.analysis.comparison import Comparison
from jupyter_tracker.metrics.catalog import Metric
from jupyter_tracker.metrics.task import Floats
from jupyter_tracker.views.layout import Layout, Place, Rows
from jupyter_tracker.views.numbers import UNDEFINED, Notation, describe
from jupyter_tracker.views.shapes.table import Legend, Mode, Notice, TableColumn, TableOptions, TableView

# Opacities between which text stays readable on light and dark backgrounds.
_FAINTEST, _STRONGEST = 0.08, 0.6


def table_view(comparison: Comparison, options: TableOptions) -> TableView:
    layout = Layout(comparison, options)
    metrics = [
        metric
        for metric in comparison.metrics
        if any(rows.block.dataset.task in metric.tasks for rows in layout.sections)
    ]
    has_changes = any(np.isfinite(layout.deltas(rows, m.id)).any() for rows in layout.sections for m in metrics)
    mode = options.mode or ("comparative" if has_changes else "absolute")
    columns = [_Column(metric, layout, mode) for metric in metrics]
    sections = [
        {
            "dataset": rows.block.dataset.name,
            "description": describe(rows.block.dataset),
            "rows": list(_rows(layout, rows, mode, [column.cells(rows) for column in columns])),
        }
        for rows in layout.sections
    ]
    # Validating plain dictionaries in one call is several times faster than building each cell's model.
    return TableView.model_validate(
        {
            "mode": mode,
            "group_by": options.group_by,
            "caption": _caption(layout, mode),
            "columns": [column.header() for column in columns],
            "sections": sections,
            "notices": list(_notices(layout)),
            "summaries": [],
            "can_bootstrap": False,
        }
    )


def _rows(layout: Layout, rows: Rows, mode: Mode, cells: list[list[dict[str, Any]]]) -> Iterator[dict[str, Any]]:
    block, reference = rows.block, layout.reference
    groups = rows.models if layout.options.group_by == "model" else rows.cohorts
    for at, (model, cohort) in enumerate(zip(rows.models, rows.cohorts, strict=True)):
        size = block.measurement.sizes[cohort]
        yield {
            "key": Place(block, model, cohort).key,
            "model": block.models[model].label,
            "cohort": block.cohorts[cohort],
            "size": UNDEFINED if math.isnan(size) else f"{size:,.0f}",
            "starts_group": at == 0 or groups[at] != groups[at - 1],
            "baseline": block.models[model] == layout.comparison.baseline,
            "reference": reference is not None and not layout.is_unpaired(block, cohort) and model == reference.model,
            "unpaired": mode == "comparative" and layout.is_unpaired(block, cohort),
            "badges": [],
            "folded": False,
            "cells": [column[at] for column in cells],
        }


class _Column:
    """One metric. Its notation and shading are scaled over what is shown."""

    def __init__(self, metric: Metric, layout: Layout, mode: Mode) -> None:
        self.metric, self.layout, self.comparative = metric, layout, mode == "comparative"
        values = np.concatenate([layout.values(rows, metric.id) for rows in layout.sections])
        deltas = np.concatenate([layout.deltas(rows, metric.id) for rows in layout.sections])
        values = values[np.isfinite(values)]
        self.ends = sorted([values.min(), values.max()], reverse=not metric.higher_is_better) if len(values) else []
        self.reach = float(np.nanmax(np.abs(deltas), initial=0))
        # An R² of -5000 in one small cohort must not cost the others their decimals.
        self.write = Notation([np.median(np.abs(values[values != 0]))] if values.any() else [], layout.options.decimals)

    def header(self) -> TableColumn:
        metric, legend = self.metric, None
        if self.comparative and self.reach:
            gain = self.reach if metric.higher_is_better else -self.reach
            legend = Legend(low=self.write.change(-gain), high=self.write.change(gain))
        elif not self.comparative and self.ends:
            legend = Legend(low=self.write(self.ends[0]), high=self.write(self.ends[1]))
        details = {
            "macro average" if dataset.task == "multiclass" else f"positive: {dataset.positive}"
            for dataset in (rows.block.dataset for rows in self.layout.sections)
            if metric.per_class and dataset.task in metric.tasks
        }
        return TableColumn(
            id=metric.id,
            label=metric.label,
            detail="by dataset" if len(details) > 1 else "".join(details),
            description=f"{metric.description} {'Higher' if metric.higher_is_better else 'Lower'} is better.",
            higher_is_better=metric.higher_is_better,
            legend=legend if self.layout.options.shading else None,
        )

    def cells(self, rows: Rows) -> list[dict[str, Any]]:
        layout, metric = self.layout, self.metric
        grid = rows.block.measurement.grids.get(metric.id)
        if grid is None:
            title = f"{metric.label} does not apply to this dataset."
            return [
                {"text": "", "change": "", "verdict": None, "mark": "", "tone": "none", "strength": 0, "title": title}
            ] * len(rows.models)
        values, references = layout.values(rows, metric.id), layout.references(rows, metric.id)
        deltas = layout.deltas(rows, metric.id) if self.comparative else np.full(len(values), np.nan)
        tones, strengths = self._shades(values, deltas)
        against = "the reference" if layout.reference else "the baseline"
        cells = []
        parts = (values, references, deltas, tones, strengths, *map(rows.take, (grid.low, grid.high, grid.notes)))
        for value, reference, delta, tone, strength, low, high, note in zip(*(p.tolist() for p in parts), strict=True):
            text, change = self.write(value), ""
            title = f"{metric.label} is {'undefined' if math.isnan(value) else text}"
            if not math.isnan(low):
                title += f" (95% interval {self.write(low)} to {self.write(high)})"
            if not math.isnan(delta):
                change = f"({self.write.change(delta)})"
                judgment = "better than" if (delta > 0) == metric.higher_is_better else "worse than"
                title += f", {judgment if delta else 'the same as'} {against}'s {self.write(reference)}"
            title += f": {note.removesuffix('.')}." if note else "."
            cells.append(
                {
                    "text": text,
                    "change": change,
                    "verdict": None,
                    "mark": "",
                    "tone": tone,
                    "strength": strength,
                    "title": title,
                }
            )
        return cells

    def _shades(self, values: Floats, deltas: Floats) -> tuple[Any, Floats]:
        if self.comparative:
            shaded, share = np.abs(deltas) > 0, np.abs(deltas) / (self.reach or 1)
            tones = np.where((deltas > 0) == self.metric.higher_is_better, "better", "worse")
        else:
            worst, best = self.ends or (0, 0)
            shaded, tones = np.isfinite(values), np.array("value")
            share = (values - worst) / (best - worst) if best != worst else np.full(len(values), 0.5)
        shaded &= self.layout.options.shading
        return np.where(shaded, tones, "none"), np.where(shaded, _FAINTEST + (_STRONGEST - _FAINTEST) * share, 0).round(
            3
        )


def _caption(layout: Layout, mode: Mode) -> str:
    baseline, reference = layout.comparison.baseline, layout.reference
    if not layout.sections:
        return "No model or cohort is selected." if baseline else "No model is registered yet."
    if mode == "absolute":
        return "Stronger shading is better within each column." if layout.options.shading else "Values on each cohort."
    against = f"{baseline.label if baseline else 'the baseline'} on the same cohort"
    if reference:
        against = f"{reference.block.models[reference.model].label} on {reference.key.cohort}"
    return f"In parentheses: the change from {against}. Arrows give its direction."


def _notices(layout: Layout) -> Iterator[Notice]:
    baseline = layout.comparison.baseline
    if layout.options.reference and not layout.reference:
        text = "The reference row no longer exists, so rows are compared with the baseline."
        yield Notice(text=text, offer=None, model=None, dataset=None)
    if baseline and baseline.label != baseline.name:
        text = f"The baseline is {baseline.pinned}, and {baseline.name} has a newer version."
        yield Notice(text=text, offer="set_baseline", model=baseline.name, dataset=None)
    for block in (rows.block for rows in layout.sections):
        if baseline and baseline not in block.models and not layout.reference:
            text = (
                f"The baseline {baseline.label} was not scored on {block.dataset.name}, so no changes are shown there."
            )
            scorable = block.dataset.name in baseline.scorable
            offer: Any = "evaluate" if scorable else None
            yield Notice(text=text, offer=offer, model=baseline.pinned, dataset=block.dataset.name)
