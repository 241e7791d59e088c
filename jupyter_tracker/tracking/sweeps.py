"""Folds the trials of a tuning loop into their best."""

import math

from jupyter_tracker.metrics.catalog import headline
from jupyter_tracker.store.records import Dataset, ProjectState, Version


def best_trial(state: ProjectState, trials: list[Version], dataset: Dataset | None = None) -> Version:
    """By the headline metric, and by default on the dataset that has the most trials. The earliest wins a tie."""
    on = dataset or max(state.datasets, key=lambda each: sum(each.id in trial.evaluations for trial in trials))
    sign = 1 if headline(on.task).better == "higher" else -1
    values = [(trial.evaluations[on.id].headline, trial) for trial in trials if on.id in trial.evaluations]
    return max(values, key=lambda pair: -math.inf if pair[0] is None else sign * pair[0])[1]


def listed_versions(state: ProjectState, fold_sweeps: bool = True) -> list[Version]:
    """Each model's latest version, and for each sweep its best trial or else all of them."""
    sweeps = {name: [best_trial(state, trials)] if fold_sweeps else trials for name, trials in state.sweeps.items()}
    listed = [
        each
        for latest in state.latest.values()
        for each in (sweeps.pop(latest.sweep, []) if latest.sweep else [latest])
    ]
    # Their name has since been given to a model outside the sweep.
    return [*listed, *(trial for trials in sweeps.values() for trial in trials)]


def current_versions(state: ProjectState, baseline: Version | None, fold_sweeps: bool = True) -> list[Version]:
    """The baseline, then the listed versions."""
    others = [version for version in listed_versions(state, fold_sweeps) if version is not baseline]
    return [baseline, *others] if baseline else []
