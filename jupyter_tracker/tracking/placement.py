"""Decides which dataset a table belongs to, and says why."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from jupyter_tracker.cohorts.columns import LazyColumns, find_name, to_arrow
from jupyter_tracker.errors import DamagedFileError, TrackerError, listing
from jupyter_tracker.inputs.matching import Evidence, same_targets, same_weights, weigh
from jupyter_tracker.inputs.models.answer import Family
from jupyter_tracker.inputs.sample import Sample
from jupyter_tracker.inputs.spelling import column_name
from jupyter_tracker.inputs.tables.table import unique_names
from jupyter_tracker.metrics.task import Truth
from jupyter_tracker.store.objects import Staging, digest_of
from jupyter_tracker.store.records import Dataset, ProjectState
from jupyter_tracker.store.snapshots import Snapshot, put_columns, put_rows
from jupyter_tracker.tracking.handle import Handle


def arrow_columns(frame: pd.DataFrame) -> dict[str, Any]:
    names = unique_names(list(frame.columns))
    return {name: to_arrow(frame.iloc[:, place]) for place, name in enumerate(names)}


@dataclass(frozen=True)
class Match:
    snapshot: Snapshot
    evidence: Evidence

    @property
    def family(self) -> Family:
        return "regression" if self.snapshot.dataset.task == "regression" else "classification"


class Arrival:
    """A sample on its way into a project."""

    def __init__(self, handle: Handle, sample: Sample, named: str | None) -> None:
        self._handle, self.sample, self._named = handle, sample, named
        self.index = sample.table.frame.index
        self.arrays = arrow_columns(sample.table.frame)
        self.target = "target" if sample.target.name is None else column_name(sample.target.name)
        if sample.target.name not in sample.reserved:
            target = to_arrow(sample.target)
            while self.target in self.arrays and not self.arrays[self.target].equals(target):
                self.target += "_"
            self.arrays = {**self.arrays, self.target: target}
        self._columns = LazyColumns(self.arrays)
        self.refusals: list[str] = []
        self.met_damage = False

    @cached_property
    def _source(self) -> tuple[str, str] | None:
        path = self.sample.table.path
        return (self._handle.relative(path), digest_of(path)) if path and path.is_file() else None

    def rivals(self, state: ProjectState) -> list[Dataset]:
        """The datasets whose change, by another process, could change where this sample belongs."""
        base = self._named or self._base_name()
        return [each for each in state.all_datasets if each.rows == len(self.index) or each.name.startswith(base)]

    def match(self, state: ProjectState, family: Family | None) -> Match | None:
        self.refusals, matches = [], []
        for dataset in state.all_datasets:
            if self._named not in (None, dataset.name):
                continue
            try:
                found = self._examine(self._handle.snapshot(dataset), family)
            except DamagedFileError:
                found, self.met_damage = "one of its stored files is damaged", True
            if dataset not in state.datasets and (isinstance(found, str) or found.evidence.changed):
                continue  # Removing its models was the way to start over.
            if isinstance(found, Match):
                matches.append(found)
            elif self._named and not self.met_damage:
                raise TrackerError(
                    f"The table cannot join the dataset {dataset.name!r}: {found}. "
                    "Leave dataset= out, or give a new name."
                )
            else:
                self.refusals.insert(
                    0 if dataset.rows == len(self.index) else len(self.refusals), f"{dataset.name!r}: {found}"
                )
        return min(matches, key=lambda match: (len(match.evidence.changed), -len(match.evidence.same)), default=None)

    def _examine(self, snapshot: Snapshot, family: Family | None) -> Match | str:
        dataset, sample = snapshot.dataset, self.sample
        if dataset.rows != len(self.index):
            return f"it has {dataset.rows:,} rows, and this table has {len(self.index):,}"
        if not same_targets(sample.target, snapshot.truth):
            return "its targets differ, or are in another order"
        if family and (family == "regression") != (dataset.task == "regression"):
            return f"its task is {dataset.task}, and this model's is {family}"
        if not same_weights(sample.weights, snapshot.truth.weights):
            return "its rows are weighted differently"
        outputs = [*map(column_name, sample.outputs)]
        evidence = weigh(self._columns, self.index, snapshot, snapshot.index, snapshot.truth.target, outputs)
        path, digest = self._source or ("", "")
        if self._named or digest in dataset.sources.get(path, ()):
            return Match(snapshot, evidence)
        if path in dataset.sources and (edited := [name for name in evidence.changed if name not in outputs]):
            return f"the file was edited since, in {listing(edited, 3)}"
        if not evidence.convincing:
            why = f"the columns {listing(evidence.changed, 3)} do not" if evidence.changed else "nothing else does"
            return f"the targets agree, but {why}. If the rows are the same, pass dataset={dataset.name!r}"
        return Match(snapshot, evidence)

    def join(self, match: Match, staging: Staging) -> tuple[Dataset, list[str]]:
        dataset, evidence = match.snapshot.dataset, match.evidence
        unnamed = [] if self.sample.table.labeled else evidence.renamed
        unnamed = [*unnamed, self.target] if self.sample.target.name is None else unnamed
        added = [name for name in self.arrays if find_name(name, dataset.columns) is None and name not in unnamed]
        why = "it was named, and the targets agree" if self._named else "the rows are the same"
        notes = [
            f"Joined the dataset {dataset.name!r}: {why}.{f' Added the columns {listing(added, 4)}.' if added else ''}"
        ]
        path, digest = self._source or ("", "")
        # The same file with better read_options gives numbers or dates where the dataset has only text.
        reread = [
            name
            for name in (evidence.changed if digest in dataset.sources.get(path, ()) else ())
            if match.snapshot[name].kind == "text" != self._columns[name].kind
        ]
        if reread:
            notes.append(f"Cohorts now use {listing(reread, 4)} as read this time, no longer as text.")
        if kept := [name for name in evidence.changed if name not in reread]:
            notes.append(f"The values of {listing(kept, 4)} differ here. Cohorts keep using the dataset's.")
        columns = put_columns(staging, {name: self.arrays[name] for name in [*added, *reread]})
        return replace(dataset, columns=dataset.columns | columns, sources=self._sources(dataset.sources)), notes

    def found(self, state: ProjectState, truth: Truth, staging: Staging) -> tuple[Dataset, list[str]]:
        """Makes a new dataset."""
        sample, taken = self.sample, {dataset.name for dataset in state.all_datasets}
        base = self._named or self._base_name()
        name = next(name for name in (base, *(f"{base} ({n})" for n in range(2, len(taken) + 3))) if name not in taken)
        dataset = Dataset(
            id=0,
            name=name,
            task=truth.task,
            target=self.target,
            classes=truth.classes,
            positive=truth.positive,
            rows=len(self.index),
            left_out=len(sample.given_index) - len(self.index),
            weighted=truth.weights is not None,
            file=put_rows(staging, truth, self.index, sample.kept),
            columns=put_columns(staging, self.arrays),
            sources=self._sources({}),
        )
        why = f"It is not {self.refusals[0]}." if self.refusals else "Its name is new." if taken and self._named else ""
        return dataset, [f"Made the new dataset {name!r}. {why}".strip()]

    def _base_name(self) -> str:
        path = self.sample.table.path
        return (column_name(Path(path.name.removesuffix(".gz")).stem)[:100] if path else "") or "test"

    def _sources(self, known: dict[str, list[str]]) -> dict[str, list[str]]:
        if self._source is None:
            return known
        path, digest = self._source
        return known | {path: list(dict.fromkeys([*known.get(path, ()), digest]))}
