"""Compares a project's models."""

from collections.abc import Iterable, Sequence
from functools import partial

from jupyter_tracker.analysis.comparison import Block, Comparison, Model
from jupyter_tracker.analysis.measurement import Measurement, measure
from jupyter_tracker.cohorts.columns import clean
from jupyter_tracker.cohorts.tree import ALL
from jupyter_tracker.errors import DamagedFileError, TrackerError, not_found
from jupyter_tracker.metrics.catalog import Metric, metrics_for, metrics_named
from jupyter_tracker.store.predictions import read_outputs
from jupyter_tracker.store.records import Dataset, ProjectState, Version
from jupyter_tracker.tracking.handle import Handle, facts

Names = str | Iterable[str] | None


def _listed(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def current_versions(state: ProjectState, baseline: Version | None) -> list[Version]:
    """The baseline, then each model's latest version."""
    return _unique([baseline, *state.latest.values()] if baseline else [])


def compare(
    handle: Handle, models: Names, cohorts: Names, metrics: Names, baseline: str | None, intervals: bool
) -> Comparison:
    state = handle.read()
    against = state.baseline if baseline is None else state.version(baseline)
    versions = current_versions(state, against) if models is None else _unique(map(state.version, _listed(models)))
    known = [ALL, *state.cohorts]
    chosen = known if cohorts is None else list(dict.fromkeys(clean(str(name)) for name in _listed(cohorts)))
    for name in chosen:
        if name != ALL and name not in state.cohorts:
            raise not_found("cohort", name, known)
    possible = metrics_for([each.task for each in state.datasets if any(each.id in v.evaluations for v in versions)])
    wanted = possible if metrics is None else metrics_named(_listed(metrics))
    if possible and (unfit := [metric.id for metric in wanted if metric not in possible]):
        raise TrackerError(
            f"{unfit[0]} does not apply to these models. Choose from {', '.join(m.id for m in possible)}."
        )
    return compare_versions(handle, state, versions, against, chosen, wanted, intervals)


def compare_versions(
    handle: Handle,
    state: ProjectState,
    versions: Sequence[Version],
    baseline: Version | None,
    cohorts: list[str],
    metrics: list[Metric],
    intervals: bool,
    datasets: Sequence[Dataset] | None = None,
) -> Comparison:
    blocks = []
    needed = _unique([baseline, *versions] if baseline else versions)
    for dataset in state.datasets if datasets is None else datasets:
        if any(dataset.id in version.evaluations for version in versions):
            scored = [version for version in needed if dataset.id in version.evaluations]
            rules = [state.cohorts.get(name) for name in cohorts]
            fitting = [metric for metric in metrics if dataset.task in metric.tasks]
            measurement = _measure(handle, dataset, scored, rules, fitting, intervals)
            blocks.append(Block(facts(dataset), [as_model(state, each) for each in scored], cohorts, measurement))
    shown = [as_model(state, version) for version in sorted(versions, key=lambda version: version != baseline)]
    return Comparison(blocks, as_model(state, baseline) if baseline else None, shown, cohorts, metrics)


def as_model(state: ProjectState, version: Version) -> Model:
    kinds = {each.task == "regression" for each in state.datasets if each.id in version.evaluations}
    scorable = [each.name for each in state.datasets if version.model_file and (each.task == "regression") in kinds]
    return Model(version.name, version.pinned, version.label, frozenset(scorable))


def _measure(
    handle: Handle,
    dataset: Dataset,
    versions: list[Version],
    rules: list[str | None],
    metrics: list[Metric],
    intervals: bool,
) -> Measurement:
    snapshot = handle.snapshot(dataset)
    try:
        truth = snapshot.truth
    except DamagedFileError as error:
        return Measurement.failed((len(versions), len(rules)), metrics, str(error))
    loaders = [partial(read_outputs, handle.store.objects, each.evaluations[dataset.id], truth) for each in versions]
    return measure(truth, snapshot, rules, loaders, metrics, intervals)


def _unique(versions: Iterable[Version]) -> list[Version]:
    return list({version.id: version for version in versions}.values())
