"""Finds what a model is to be set beside: its dataset, and the baseline if that answered the same rows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.analysis.measurement import select_rows
from jupyter_tracker.analysis.mistakes import outcomes
from jupyter_tracker.cohorts.columns import Mask, clean
from jupyter_tracker.cohorts.tree import ALL
from jupyter_tracker.errors import TrackerError, listing, not_found
from jupyter_tracker.metrics.catalog import Metric, metrics_named, offered
from jupyter_tracker.store.answers import Answers
from jupyter_tracker.store.records import Dataset, ProjectState, Version
from jupyter_tracker.store.snapshots import Snapshot
from jupyter_tracker.tracking.handle import Handle


def datasets_of(state: ProjectState, version: Version, name: str | None) -> list[Dataset]:
    """The named one, else all that the version was scored on."""
    own = [each for each in state.datasets if each.id in version.evaluations]
    if name is None:
        return own
    if (named := state.dataset(name)) not in own:
        raise TrackerError(
            f"{version.label} was not scored on {named.name!r}. Choose from {listing(each.name for each in own)}, "
            "or score it there with evaluate."
        )
    return [named]


def fitting_metric(dataset: Dataset, name: str) -> Metric:
    [metric] = metrics_named([name])
    if not metric.applies(dataset.task, dataset.classes):
        fitting = ", ".join(each.id for each in offered(dataset.task, dataset.classes))
        raise TrackerError(
            f"{name} does not apply to the {dataset.task} dataset {dataset.name!r}. Choose from {fitting}."
        )
    return metric


@dataclass(frozen=True)
class Pairing:
    """A model and the baseline on one cohort. Nothing is read until it is needed."""

    handle: Handle
    state: ProjectState
    version: Version
    dataset: Dataset
    cohort: str
    baseline: Version | None
    unpaired: str
    """Why there is no baseline, or empty."""

    @classmethod
    def find(
        cls, handle: Handle, model: str, cohort: str = ALL, baseline: str | None = None, dataset: str | None = None
    ) -> "Pairing":
        state = handle.read()
        version, cohort = state.version(model), clean(str(cohort))
        if cohort != ALL and cohort not in state.cohorts:
            raise not_found("cohort", cohort, [ALL, *state.cohorts])
        against = (state.baseline or version) if baseline is None else state.version(baseline)
        chosen = min(datasets_of(state, version, dataset), key=lambda each: each.id not in against.evaluations)
        unpaired = ""
        if against == version:
            unpaired = f"{version.label} is the baseline"
        elif chosen.id not in against.evaluations:
            unpaired = f"The baseline {against.label} was not scored on {chosen.name}"
        return cls(handle, state, version, chosen, cohort, None if unpaired else against, unpaired)

    @property
    def versions(self) -> list[Version]:
        return [self.version, self.baseline] if self.baseline else [self.version]

    @property
    def key(self) -> str:
        """Files are named by their content, so pairings with equal keys have equal rows and figures."""
        return repr((self.handle.store.path, self.dataset, self.versions, self.cohort, self.state.cohorts))

    @cached_property
    def snapshot(self) -> Snapshot:
        return self.handle.snapshot(self.dataset)

    @cached_property
    def answers(self) -> list[Answers]:
        """One for each of `versions`."""
        objects, dataset = self.handle.store.objects, self.dataset
        return [Answers(objects, version.evaluations[dataset.id], dataset.rows) for version in self.versions]

    @cached_property
    def outcomes(self) -> dict[str, Mask]:
        """Over all rows of the dataset."""
        before = self.answers[1].prediction if self.baseline else None
        return outcomes(self.snapshot.truth, self.answers[0].prediction, before)

    @cached_property
    def members(self) -> tuple[NDArray[Any], str]:
        """The positions of the cohort's rows, and why its rule does not apply, if it does not."""
        cohorts, faults = select_rows([self.state.cohorts.get(self.cohort)], self.snapshot, self.dataset.rows)
        fault = faults and f"The cohort {self.cohort!r} does not apply to {self.dataset.name}: {faults[0]}"
        return np.flatnonzero(cohorts.mask(0)), fault or ""
