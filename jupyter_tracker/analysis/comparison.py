"""Models by cohorts by metrics, with each model's change against the baseline."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from jupyter_tracker.analysis.measurement import Measurement
from jupyter_tracker.metrics.catalog import Metric
from jupyter_tracker.metrics.task import Floats, Label, Task

COLUMNS = ["model", "dataset", "cohort", "metric", "n", "value", "low", "high", "delta", "note"]


@dataclass(frozen=True)
class Model:
    name: str
    pinned: str
    label: str
    scorable: frozenset[str]
    """The datasets of its kind that the stored model could still be scored on."""


@dataclass(frozen=True)
class DatasetFacts:
    name: str
    task: Task
    target: str
    classes: list[Label]
    positive: Label | None
    rows: int
    left_out: int
    weighted: bool


@dataclass(frozen=True)
class Block:
    """One dataset's figures. Its models are paired, since they answered the same rows."""

    dataset: DatasetFacts
    models: list[Model]
    cohorts: list[str]
    measurement: Measurement


@dataclass(frozen=True)
class Comparison:
    """A selection from blocks that may hold more, such as a baseline that is not shown."""

    blocks: list[Block]
    baseline: Model | None
    models: list[Model]
    cohorts: list[str]
    metrics: list[Metric]

    def places(self, block: Block) -> tuple[list[int], list[int]]:
        """The block's selected models and cohorts, in the order of the selection."""
        models = {model: place for place, model in enumerate(block.models)}
        cohorts = {cohort: place for place, cohort in enumerate(block.cohorts)}
        return [models[model] for model in self.models if model in models], [cohorts[name] for name in self.cohorts]

    def baseline_values(self, block: Block, metric: str) -> Floats | None:
        if self.baseline not in block.models:
            return None
        values: Floats = block.measurement.grids[metric].values[block.models.index(self.baseline)]
        return values

    def to_frame(self) -> pd.DataFrame:
        parts = [part for block in self.blocks if (part := self._tidy(block))]
        if not parts:
            return pd.DataFrame(columns=COLUMNS)
        columns: dict[str, Any] = {name: np.concatenate([part[name] for part in parts]) for name in COLUMNS}
        sizes = columns["n"]
        columns["n"] = pd.array(sizes, "Int64") if np.isnan(sizes).any() else sizes.astype(np.int64)
        return pd.DataFrame(columns)

    def _tidy(self, block: Block) -> dict[str, Any]:
        models, cohorts = self.places(block)
        metrics = [metric.id for metric in self.metrics if block.dataset.task in metric.tasks]
        if not (models and cohorts and metrics):
            return {}
        layers = []
        for metric in metrics:
            grid, before = block.measurement.grids[metric], self.baseline_values(block, metric)
            delta = difference(grid.values, np.nan if before is None else before)
            lacking = (
                "the baseline was not scored on this dataset" if before is None else "the baseline has no value here"
            )
            notes = np.where(np.isnan(delta) & ~np.isnan(grid.values) & pd.isna(grid.notes), lacking, grid.notes)
            layers.append({"value": grid.values, "low": grid.low, "high": grid.high, "delta": delta, "note": notes})
        model, cohort, layer = (
            axis.ravel() for axis in np.meshgrid(models, cohorts, range(len(metrics)), indexing="ij")
        )
        return {
            "model": np.array([each.label for each in block.models], object)[model],
            "dataset": np.full(len(model), block.dataset.name, object),
            "cohort": np.array(block.cohorts, object)[cohort],
            "metric": np.array(metrics, object)[layer],
            "n": block.measurement.sizes[cohort],
            **{name: np.array([each[name] for each in layers])[layer, model, cohort] for name in layers[0]},
        }


def difference(values: Floats, reference: Floats | float) -> Floats:
    """Sums of the same numbers can differ in their last bits, and that is no change."""
    delta = values - reference
    return np.where(np.abs(delta) <= 1e-13 * np.abs(values), 0.0, delta)
