"""Compares a project's models."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from jupyter_tracker.analysis.comparison import Block, Comparison, Model, Standing, judged
from jupyter_tracker.analysis.families import fold_families
from jupyter_tracker.cohorts.columns import clean
from jupyter_tracker.cohorts.tree import ALL
from jupyter_tracker.errors import TrackerError, listing, not_found
from jupyter_tracker.metrics import custom
from jupyter_tracker.metrics.catalog import CATALOG, Metric, metrics_for, metrics_named, offered
from jupyter_tracker.metrics.tally import Bootstrap
from jupyter_tracker.store.records import Dataset, ProjectState, Version
from jupyter_tracker.tracking.handle import Handle, facts
from jupyter_tracker.tracking.measuring import measure_versions
from jupyter_tracker.tracking.sweeps import best_trial, current_versions
from jupyter_tracker.views.output import progress_line

Names = str | Iterable[str] | None
Metrics = str | Metric | Callable[..., Any] | Iterable[str | Metric | Callable[..., Any]] | None

MAX_DRAWS = 100_000


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def compare(
    handle: Handle,
    models: Names,
    cohorts: Names,
    metrics: Metrics,
    baseline: str | None,
    intervals: bool,
    bootstrap: int | bool = 0,
    seed: int = 0,
    families: bool = False,
    trials: bool = False,
) -> Comparison:
    state = handle.read()
    against = state.baseline if baseline is None else state.version(baseline)
    versions = (
        current_versions(state, against, not trials) if models is None else [*map(state.version, _listed(models))]
    )
    known = [ALL, *state.cohorts]
    chosen = known if cohorts is None else list(dict.fromkeys(clean(str(name)) for name in _listed(cohorts)))
    for name in chosen:
        if name != ALL and name not in state.cohorts:
            raise not_found("cohort", name, known)
    wanted = _metrics(metrics, [each for each in state.datasets if any(each.id in v.evaluations for v in versions)])
    draws = Bootstrap.draws if bootstrap is True else bootstrap or 0
    if draws and not (isinstance(draws, int | np.integer) and 100 <= draws <= MAX_DRAWS and intervals):
        raise TrackerError(f"A bootstrap needs intervals=True, and takes 100 to {MAX_DRAWS:,} draws.")
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise TrackerError(f"seed= is a whole number, 0 or more, not {seed!r}.")
    with progress_line("Comparing") as progress:
        resampling = Bootstrap(draws, seed, progress) if draws else None
        # Verdicts are corrected over all of the project's cohorts, so that leaving some out changes none.
        whole = compare_versions(
            handle, state, versions, against, known if intervals else chosen, wanted, intervals, None, resampling
        )
    _raise_if_a_function_always_fails(whole)
    selection = replace(whole, cohorts=chosen)
    return fold_families(selection) if families else selection


def compare_versions(
    handle: Handle,
    state: ProjectState,
    versions: Sequence[Version],
    baseline: Version | None,
    cohorts: list[str],
    metrics: list[Metric],
    intervals: bool,
    datasets: Sequence[Dataset] | None = None,
    bootstrap: Bootstrap | None = None,
) -> Comparison:
    """Verdicts are corrected over exactly these cohorts."""
    blocks = []
    needed = {version.id: version for version in ([baseline, *versions] if baseline else versions)}
    models = {key: as_model(state, version) for key, version in needed.items()}
    rules = [state.cohorts.get(name) for name in cohorts]
    for dataset in state.datasets if datasets is None else datasets:
        if not any(dataset.id in version.evaluations for version in versions):
            continue
        scored = [version for version in needed.values() if dataset.id in version.evaluations]
        paired = scored[0] is baseline
        fitting = [metric for metric in metrics if metric.applies(dataset.task, dataset.classes)]
        evaluations = [version.evaluations[dataset.id] for version in scored]
        measurement = measure_versions(handle, dataset, evaluations, paired, rules, fitting, intervals, bootstrap)
        standings = _standings(state, dataset, scored)
        judgments = judged(measurement, fitting, standings, 0 if paired else None)
        blocks.append(
            Block(
                facts(dataset),
                [models[each.id] for each in scored],
                standings,
                cohorts,
                measurement,
                judgments,
                intervals,
            )
        )
    asked = {version.id for version in versions}
    shown = [model for key, model in models.items() if key in asked]
    return Comparison(blocks, models[baseline.id] if baseline else None, shown, cohorts, metrics)


def as_model(state: ProjectState, version: Version) -> Model:
    kinds = {each.task == "regression" for each in state.datasets if each.id in version.evaluations}
    scorable = [each.name for each in state.datasets if version.model_file and (each.task == "regression") in kinds]
    return Model(version.name, version.pinned, version.label, frozenset(scorable), version.family)


def _standings(state: ProjectState, dataset: Dataset, versions: list[Version]) -> list[Standing]:
    sweeps = {
        name: [each for each in trials if dataset.id in each.evaluations] for name, trials in state.sweeps.items()
    }
    best = {best_trial(state, trials, dataset).id for trials in sweeps.values() if trials}
    standings = []
    for version in versions:
        own, trials = version.evaluations[dataset.id], len(sweeps[version.sweep]) if version.sweep else 1
        standings.append(Standing(own.file, own.tuned, own.leaked_rows, own.folds, trials, version.id in best))
    return standings


def _metrics(given: Metrics, datasets: list[Dataset]) -> list[Metric]:
    if given is None:
        return metrics_for([dataset.task for dataset in datasets])
    metrics: dict[str, Metric] = {}
    for each in _listed(given):
        metric = _metric(each)
        if not isinstance(each, str) and (metric.id in metrics or metric.id in CATALOG):
            name = next(f"{metric.id} ({n})" for n in range(2, len(metrics) + 3) if f"{metric.id} ({n})" not in metrics)
            metric = replace(metric, id=name, label=name)
        if datasets and not any(metric.applies(dataset.task, dataset.classes) for dataset in datasets):
            choices = listing((each.id for each in offered(datasets[0].task, datasets[0].classes)), 40)
            raise TrackerError(f"{metric.id} does not apply to these models. Choose from {choices}.")
        metrics[metric.id] = metric
    return list(metrics.values())


def _metric(given: Any) -> Metric:
    if isinstance(given, str):
        return metrics_named([given])[0]
    return given if isinstance(given, Metric) else custom.metric(given)


def _raise_if_a_function_always_fails(comparison: Comparison) -> None:
    for metric in comparison.metrics:
        grids = [block.measurement.grids[metric.id] for block in comparison.blocks if block.dataset.has(metric)]
        notes = [str(note) for grid in grids for note in grid.notes.flat] if metric.needs_bootstrap else []
        failures = [note for note in notes if note.startswith(custom.FAILED)]
        if failures and not any(np.isfinite(grid.values).any() for grid in grids):
            raise TrackerError(f"The metric {metric.id} fails everywhere: {failures[0]}")
