"""Remembers measured cells, so that a further model or cohort costs only its own."""

from collections.abc import Callable, Hashable, Sequence
from threading import Lock

import numpy as np

from jupyter_tracker.analysis.measurement import Grid, Measurement
from jupyter_tracker.metrics.catalog import Metric

Compute = Callable[[list[int], list[int], list[Metric]], Measurement]
"""Takes positions among the models and the cohorts that were asked for."""

_MOST_CELLS = 500_000


class Memo:
    """For one dataset, baseline and kind of interval. Keys must name content, so that nothing here can go stale."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._clear()

    def _clear(self) -> None:
        self._models: dict[Hashable, int] = {}
        self._cohorts: dict[Hashable, int] = {}
        self._sizes = np.empty(0)
        self._grids: dict[str, tuple[Grid, np.ndarray]] = {}

    def measure(
        self, models: Sequence[Hashable], cohorts: Sequence[Hashable], metrics: Sequence[Metric], compute: Compute
    ) -> Measurement:
        with self._lock:
            if len(self._models) * len(self._cohorts) * len(self._grids) > _MOST_CELLS + len(models) * len(
                cohorts
            ) * len(metrics):
                self._clear()
            rows = np.array([self._models.setdefault(key, len(self._models)) for key in models], int)
            columns = np.array([self._cohorts.setdefault(key, len(self._cohorts)) for key in cohorts], int)
            self._grow(metrics)
            known = np.array([self._grids[metric.id][1][np.ix_(rows, columns)] for metric in metrics], bool)
            known = known.reshape(len(metrics), len(rows), len(columns))
            # Models that lack the same cells are computed together.
            groups: dict[bytes, list[int]] = {}
            for model in np.flatnonzero(~known.all(axis=(0, 2))).tolist():
                groups.setdefault(known[:, model].tobytes(), []).append(model)
            sound = True
            for group in groups.values():
                lacking = ~known[:, group[0]]
                some = np.flatnonzero(lacking.any(axis=0))
                fresh = compute(
                    group, some.tolist(), [m for m, cells in zip(metrics, lacking, strict=True) if cells.any()]
                )
                self._sizes[columns[some]], sound = fresh.sizes, sound and fresh.sound
                for name, grid in fresh.grids.items():
                    where = np.ix_(rows[group], columns[some])
                    self._grids[name][0].put(where, grid)
                    # A file may be repaired, and a missing column added.
                    self._grids[name][1][where] = ~np.isnan(fresh.sizes) & fresh.sound
            grids = {metric.id: self._grids[metric.id][0].part(np.ix_(rows, columns)) for metric in metrics}
            return Measurement(self._sizes[columns], grids, sound)

    def _grow(self, metrics: Sequence[Metric]) -> None:
        shape = len(self._models), len(self._cohorts)
        self._sizes = np.append(self._sizes, np.full(shape[1] - len(self._sizes), np.nan))
        for metric in metrics:
            old = self._grids.get(metric.id)
            if old is None or old[1].shape != shape:
                grid, known = self._grids[metric.id] = Grid.undefined(shape), np.zeros(shape, bool)
                if old is not None:
                    corner = np.s_[: old[1].shape[0], : old[1].shape[1]]
                    grid.put(corner, old[0])
                    known[corner] = old[1]
