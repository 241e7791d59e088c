"""Models by cohorts by metrics, with each model's change against the baseline."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from jupyter_tracker.analysis.measurement import Measurement
from jupyter_tracker.analysis.verdicts import TUNED, Judgment, correct_for_choice, difference, judge, leave_untested
from jupyter_tracker.metrics.catalog import Metric
from jupyter_tracker.metrics.task import Floats, Label, Task

COLUMNS = [
    "model", "dataset", "cohort", "metric", "n", "value", "low", "high",
    "delta", "delta_low", "delta_high", "p", "q", "verdict", "note", "spread",
]  # fmt: skip


@dataclass(frozen=True)
class Model:
    name: str
    pinned: str
    label: str
    scorable: frozenset[str] = frozenset()
    """The datasets of its kind that the stored model could still be scored on."""
    family: str | None = None


@dataclass(frozen=True)
class Standing:
    """What a reader must know about how a model's predictions on one dataset came about."""

    predictions: str | None = None
    """Equal for equal predictions."""
    tuned: bool = False
    leaked_rows: int | None = None
    folds: int | None = None
    trials: int = 1
    """Of its sweep, on these rows."""
    best: bool = False
    members: int | None = None
    """Set on the mean of a family."""

    @property
    def badges(self) -> list[str]:
        wording = {
            f"{'best' if self.best else 'one'} of {self.trials:,} on these rows": self.trials > 1,
            f"mean of {self.members}": self.members,
            f"{self.folds} folds": self.folds,
            "tuned on these rows": self.tuned,
            "overlaps its training data": self.leaked_rows,
        }
        return [badge for badge, applies in wording.items() if applies]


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

    def has(self, metric: Metric) -> bool:
        return metric.applies(self.task, self.classes)


@dataclass(frozen=True)
class Block:
    """One dataset's figures. Its models are paired, since they answered the same rows."""

    dataset: DatasetFacts
    models: list[Model]
    standings: list[Standing]
    cohorts: list[str]
    measurement: Measurement
    judgments: dict[str, Judgment]
    tested: bool
    """Whether intervals were asked for."""


def judged(
    measurement: Measurement, metrics: Sequence[Metric], standings: list[Standing], baseline: int | None
) -> dict[str, Judgment]:
    """Also corrects the measurement's tests for how each model was chosen."""
    # A baseline that won a sweep flatters itself as any winner does.
    chosen = standings[baseline].trials if baseline is not None and standings[baseline].best else 1
    for metric in metrics:
        grid = measurement.grids[metric.id]
        for place, standing in enumerate(standings):
            if standing.tuned or (baseline is not None and standings[baseline].tuned):
                leave_untested(grid, place, TUNED)
            elif place == baseline:
                leave_untested(grid, place)
            elif max(standing.trials, chosen) > 1 and np.isfinite(grid.p[place]).any():
                correct_for_choice(grid, place, max(standing.trials, chosen))
    return {metric.id: judge(metric, measurement.grids[metric.id], baseline) for metric in metrics}


@dataclass(frozen=True)
class Comparison:
    """A selection from blocks that may hold more, such as a baseline or cohorts that are not shown."""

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
        metrics = [metric.id for metric in self.metrics if block.dataset.has(metric)]
        if not (models and cohorts and metrics):
            return {}
        layers = [self._layer(block, metric) for metric in metrics]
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

    def _layer(self, block: Block, metric: str) -> dict[str, Any]:
        grid, before = block.measurement.grids[metric], self.baseline_values(block, metric)
        delta = difference(grid.values, np.nan if before is None else before)
        lacking = "the baseline was not scored on this dataset" if before is None else "the baseline has no value here"
        defined = np.isfinite(grid.values)
        badges = np.array([", ".join(standing.badges) or None for standing in block.standings], object)[:, None]
        notes = grid.notes.copy()
        for more in (np.where(np.isnan(delta), lacking, grid.withheld), np.broadcast_to(badges, notes.shape)):
            adding = defined & pd.notna(more)
            notes[adding] = [
                f"{old}; {new}" if old else new for old, new in zip(notes[adding], more[adding], strict=True)
            ]
        figures = {name: vars(grid)[name] for name in ("low", "high", "delta_low", "delta_high", "p", "spread")}
        return {"value": grid.values, "delta": delta, "note": notes, **figures, **vars(block.judgments[metric])}
