"""Decides which rows the comparison table has, their order, and what each is compared with."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from jupyter_tracker.analysis.comparison import Block, Comparison
from jupyter_tracker.analysis.verdicts import difference
from jupyter_tracker.metrics.task import Floats
from jupyter_tracker.views.shapes.table import RowKey, TableOptions


@dataclass(frozen=True)
class Place:
    block: Block
    model: int
    cohort: int

    @property
    def key(self) -> RowKey:
        block = self.block
        return RowKey(
            model=block.models[self.model].pinned, dataset=block.dataset.name, cohort=block.cohorts[self.cohort]
        )

    def value(self, metric: str) -> float:
        grid = self.block.measurement.grids.get(metric)
        return math.nan if grid is None else float(grid.values[self.model, self.cohort])


@dataclass(frozen=True)
class Rows:
    """One dataset's rows, as positions in its block."""

    block: Block
    models: list[int]
    cohorts: list[int]

    def take(self, grid: Any) -> Any:
        return grid[self.models, self.cohorts]


class Layout:
    def __init__(self, comparison: Comparison, options: TableOptions) -> None:
        self.comparison, self.options = comparison, options
        self.reference = self.find(options.reference)
        self.sections = [rows for block in comparison.blocks if (rows := self._rows(block)).models]

    def values(self, rows: Rows, metric: str) -> Floats:
        grid = rows.block.measurement.grids.get(metric)
        return np.full(len(rows.models), np.nan) if grid is None else np.asarray(rows.take(grid.values))

    def references(self, rows: Rows, metric: str) -> Floats:
        """What each row is compared with. NaN for the reference itself, and where there is none."""
        block, models, cohorts = rows.block, np.array(rows.models), np.array(rows.cohorts)
        none = np.full(len(models), np.nan)
        if metric not in block.measurement.grids:
            return none
        if (reference := self.reference) is not None:
            ours, theirs = block.dataset, reference.block.dataset
            # Precision for one class says nothing of precision for another.
            if (ours.task, ours.positive) != (theirs.task, theirs.positive):
                return none
            itself = (block is reference.block) & (models == reference.model) & (cohorts == reference.cohort)
            return np.where(itself, np.nan, reference.value(metric))
        baseline = self.comparison.baseline_values(block, metric)
        if baseline is None or self.comparison.baseline is None:
            return none
        return np.where(models == block.models.index(self.comparison.baseline), np.nan, baseline[cohorts])

    def deltas(self, rows: Rows, metric: str) -> Floats:
        return difference(self.values(rows, metric), self.references(rows, metric))

    def verdicts(self, rows: Rows, metric: str) -> Any:
        """Only changes from the baseline are tested."""
        judgment = rows.block.judgments.get(metric)
        return np.full(len(rows.models), None) if judgment is None or self.reference else rows.take(judgment.verdict)

    def is_unpaired(self, block: Block, cohort: int) -> bool:
        return self.reference is not None and (block is not self.reference.block or cohort != self.reference.cohort)

    def find(self, key: RowKey | None) -> Place | None:
        for block in self.comparison.blocks if key else ():
            pinned = [model.pinned for model in block.models]
            if key and block.dataset.name == key.dataset and key.model in pinned and key.cohort in block.cohorts:
                return Place(block, pinned.index(key.model), block.cohorts.index(key.cohort))
        return None

    def _rows(self, block: Block) -> Rows:
        """Sorting by a metric orders the rows within each group."""
        models, cohorts = self.comparison.places(block)
        sort, grids, by_model = self.options.sort, block.measurement.grids, self.options.group_by == "model"
        if sort and sort.by == "model":
            models.sort(key=lambda model: block.models[model].label.casefold(), reverse=sort.descending)
        elif sort and sort.by == "cohort":
            cohorts.sort(key=lambda cohort: block.cohorts[cohort].casefold(), reverse=sort.descending)
        elif sort and sort.by == "rows":
            cohorts = _ordered(cohorts, block.measurement.sizes, sort.descending)
        models.sort(key=lambda model: block.models[model] != self.comparison.baseline)
        pairs = []
        for group in models if by_model else cohorts:
            members = cohorts if by_model else models
            if sort and sort.by in grids:
                values = grids[sort.by].values
                members = _ordered(members, values[group] if by_model else values[:, group], sort.descending)
            pairs += [(group, member) if by_model else (member, group) for member in members]
        return Rows(block, [model for model, _ in pairs], [cohort for _, cohort in pairs])


def _ordered(places: list[int], values: Floats, descending: bool) -> list[int]:
    """What is undefined comes last either way."""
    return [places[at] for at in np.argsort(-values[places] if descending else values[places], kind="stable")]
