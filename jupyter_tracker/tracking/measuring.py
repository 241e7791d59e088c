"""Measures stored predictions, and remembers the cells for as long as the store object lives."""

from collections import OrderedDict
from collections.abc import Hashable
from functools import partial
from threading import Lock
from weakref import WeakKeyDictionary

from jupyter_tracker.analysis.measurement import Measurement, fold_spreads, measure, select_rows
from jupyter_tracker.analysis.memo import Memo
from jupyter_tracker.errors import DamagedFileError
from jupyter_tracker.metrics.catalog import Metric
from jupyter_tracker.metrics.tally import Bootstrap
from jupyter_tracker.store.database import Store
from jupyter_tracker.store.predictions import read_folds, read_outputs
from jupyter_tracker.store.records import Dataset, Evaluation
from jupyter_tracker.tracking.handle import Handle

_MOST_MEMOS = 8
_memos: WeakKeyDictionary[Store, OrderedDict[Hashable, tuple[Memo, dict[str, list[str]]]]] = WeakKeyDictionary()
_looking_up = Lock()


def measure_versions(
    handle: Handle,
    dataset: Dataset,
    evaluations: list[Evaluation],
    paired: bool,
    rules: list[str | None],
    metrics: list[Metric],
    intervals: bool,
    bootstrap: Bootstrap | None,
) -> Measurement:
    """If `paired`, the first evaluation is the baseline's."""
    snapshot, objects = handle.snapshot(dataset), handle.store.objects

    def compute(models: list[int], cohorts: list[int], some: list[Metric]) -> Measurement:
        chosen = [rules[place] for place in cohorts]
        try:
            truth = snapshot.truth
        except DamagedFileError as error:
            return Measurement.failed((len(models), len(cohorts)), some, str(error))
        loaders = [partial(read_outputs, objects, evaluation, truth) for evaluation in evaluations]
        baseline = loaders[0] if paired else None
        measured = measure(
            truth, snapshot, chosen, [loaders[at] for at in models], some, intervals, baseline, bootstrap
        )
        folded = {row: place for row, place in enumerate(models) if evaluations[place].folds}
        if folded and measured.sound:
            members, _ = select_rows(chosen, snapshot, dataset.rows, truth.weights)
            for row, place in folded.items():
                folds = read_folds(objects, evaluations[place], dataset)
                for name, spread in fold_spreads(truth, members, folds, loaders[place], some).items():
                    measured.grids[name].spread[row] = spread
        return measured

    # A user's function may change, or read changing state, under the same name.
    kept = all(metric.from_catalog for metric in metrics)
    key = (dataset.id, dataset.file, dataset.positive, paired and intervals and evaluations[0].file, intervals)
    memo = _memo(handle.store, (*key, bootstrap and (bootstrap.draws, bootstrap.seed)), dataset) if kept else Memo()
    # With no metric to compute, the cohorts still have sizes.
    return (
        memo.measure([each.file for each in evaluations], rules, metrics, compute)
        if metrics
        else compute([], [*range(len(rules))], [])
    )


def _memo(store: Store, key: Hashable, dataset: Dataset) -> Memo:
    with _looking_up:
        memos = _memos.setdefault(store, OrderedDict())
        memo, columns = memos.pop(key, (Memo(), {}))
        # A column that was added changes no cohort that could be applied before. One that was replaced may.
        if any(dataset.columns.get(name) != place for name, place in columns.items()):
            memo = Memo()
        memos[key] = memo, dataset.columns
        if len(memos) > _MOST_MEMOS:
            memos.popitem(last=False)
        return memo
