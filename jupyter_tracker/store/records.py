"""What the store hands out: plain objects, read in one transaction."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from jupyter_tracker.cohorts.columns import clean
from jupyter_tracker.errors import NotFoundError, TrackerError, not_found
from jupyter_tracker.metrics.task import Label, Task


@dataclass(frozen=True)
class Dataset:
    id: int
    name: str
    task: Task
    target: str
    classes: list[Label]
    positive: int | None
    rows: int
    left_out: int
    """Rows of the registered table that had no target."""
    weighted: bool
    file: str
    """The targets, the weights and the index."""
    columns: dict[str, list[str]]
    """For each column, its file and its field there."""
    sources: dict[str, list[str]]
    """For each test file that was registered to it, the checksums that the file had then."""

    @property
    def files(self) -> set[str]:
        return {self.file, *(file for file, _ in self.columns.values())}


@dataclass(frozen=True)
class Evaluation:
    dataset_id: int
    file: str
    has_scores: bool
    has_probabilities: bool
    scored_class: int | None
    headline: float | None
    tuned: bool = False
    """Its threshold was chosen on these rows."""
    leaked_rows: int | None = None
    """Test rows in the training table, or 0 if chance explains them. None where no training table was given."""
    folds: int | None = None
    """Of the cross-validation that made these predictions."""


@dataclass(frozen=True)
class Version:
    id: int
    model_id: int
    name: str
    number: int
    latest: bool
    created: str
    tags: Any
    family: str | None
    sweep: str | None
    model_file: str | None
    notebook_id: int | None
    cell_id: str | None
    evaluations: dict[int, Evaluation]
    """By dataset id, oldest first."""

    @property
    def pinned(self) -> str:
        return f"{self.name}@{self.number}"

    @property
    def label(self) -> str:
        return self.name if self.latest else self.pinned


@dataclass(frozen=True)
class Notebook:
    id: int
    path: str
    """Relative to the folder that holds the store."""
    inode: str | None


@dataclass(frozen=True)
class ProjectState:
    """A project without its removed models and cohorts. One that does not exist is empty, with no id."""

    name: str
    id: int | None = None
    revision: int = 0
    chosen_baseline: int | None = None
    all_datasets: list[Dataset] = field(default_factory=list)
    cohorts: dict[str, str] = field(default_factory=dict)
    notebooks: list[Notebook] = field(default_factory=list)
    versions: list[Version] = field(default_factory=list)
    """In the order of registration."""

    @cached_property
    def latest(self) -> dict[str, Version]:
        return {version.name: version for version in self.versions}

    @cached_property
    def sweeps(self) -> dict[str, list[Version]]:
        trials: dict[str, list[Version]] = {}
        for version in self.versions:
            if version.sweep:
                trials.setdefault(version.sweep, []).append(version)
        return trials

    @cached_property
    def baseline(self) -> Version | None:
        chosen = [version for version in self.versions if version.id == self.chosen_baseline]
        return next(iter(chosen or self.versions), None)

    @cached_property
    def datasets(self) -> list[Dataset]:
        """Those that some model was scored on, the baseline's first."""
        used = {dataset_id for version in self.versions for dataset_id in version.evaluations}
        first = self.baseline.evaluations if self.baseline else {}
        return sorted((each for each in self.all_datasets if each.id in used), key=lambda each: each.id not in first)

    def find_version(self, reference: str) -> Version | None:
        reference = clean(reference)
        return self.latest.get(reference) or self._pinned.get(reference)

    def version(self, reference: str) -> Version:
        """`name` is the latest version, and `name@2` a fixed one."""
        if not isinstance(reference, str):
            raise TrackerError(
                f"Refer to a model by the name it was registered under, not as a {type(reference).__name__}."
            )
        if found := self.find_version(reference):
            return found
        if latest := self.latest.get(reference.rpartition("@")[0]):
            raise NotFoundError(f"There is no {reference!r}. The versions of {latest.name!r} are 1 to {latest.number}.")
        raise not_found("model", reference, self.latest)

    def dataset(self, name: str | None = None) -> Dataset:
        """By default the baseline's."""
        if not self.datasets:
            raise NotFoundError(f"The project {self.name!r} has no test data yet. Register a model first.")
        for dataset in self.datasets:
            if name is None or dataset.name == clean(name):
                return dataset
        raise not_found("dataset", str(name), [dataset.name for dataset in self.datasets])

    @cached_property
    def _pinned(self) -> dict[str, Version]:
        return {version.pinned: version for version in self.versions}


MAX_NAME = 200


def checked_name(name: Any, kind: str) -> str:
    if not isinstance(name, str) or not clean(name):
        raise TrackerError(f"A {kind} needs a name: some text that is not blank.")
    if len(name) > MAX_NAME:
        raise TrackerError(
            f"A {kind}'s name has at most {MAX_NAME} characters, and this has {len(name):,}. Shorten it."
        )
    if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", clean(name)):
        raise TrackerError(f"A {kind}'s name cannot hold line breaks or other control characters: {name!a}.")
    return clean(name)


def refuse_version_lookalike(name: str, others: Iterable[str]) -> None:
    """A name may end in @2, unless that could also mean a version of another model."""
    for other in others:
        shorter, longer = sorted((name, other), key=len)
        if re.fullmatch(re.escape(shorter) + r"@\d+", longer):
            raise TrackerError(
                f"{longer!r} would also mean a version of {shorter!r}. Choose another name than {name!r}."
            )
