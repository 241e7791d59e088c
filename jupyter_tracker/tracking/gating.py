"""Applies a gate to a model, and moves cohorts and rules between the project and their file."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from jupyter_tracker.analysis.changes import cohort_changes
from jupyter_tracker.analysis.gate import COLUMNS, Check, decide
from jupyter_tracker.analysis.measurement import select_rows
from jupyter_tracker.analysis.rules import LIMITS, Rule, cohort_names, rules_from
from jupyter_tracker.cohorts.columns import Mask
from jupyter_tracker.cohorts.masks import absent_values
from jupyter_tracker.cohorts.parser import parse
from jupyter_tracker.cohorts.tree import ALL
from jupyter_tracker.errors import DamagedFileError, RuleError, TrackerError, listing, not_found
from jupyter_tracker.metrics.catalog import Metric
from jupyter_tracker.metrics.tally import Bootstrap
from jupyter_tracker.store.answers import Answers
from jupyter_tracker.store.gate_file import read_gate, write_gate
from jupyter_tracker.store.records import Dataset, ProjectState, Version
from jupyter_tracker.tracking.cohorts import cohort_entries
from jupyter_tracker.tracking.comparing import compare_versions
from jupyter_tracker.tracking.handle import Handle
from jupyter_tracker.tracking.pairing import datasets_of, fitting_metric
from jupyter_tracker.views.output import progress_line
from jupyter_tracker.views.results import Cohorts

FilePath = str | os.PathLike[str]
WrittenRules = Mapping[str, Any] | Iterable[Mapping[str, Any]]

_DEFAULT_METRIC, _DEFAULT_DROP = "accuracy", 0.01


def check(
    handle: Handle,
    model: str,
    single: dict[str, Any],
    rules: FilePath | WrittenRules | None,
    cohorts: Any,
    baseline: str | None,
    dataset: str | None,
) -> Check:
    """`single` is the rule that was given as keywords, None where one was left out."""
    state = handle.read()
    single = {key: value for key, value in single.items() if value is not None}
    if rules is None:
        drop = {} if single.keys() & {*LIMITS} else {"max_drop": _DEFAULT_DROP}
        chosen = [Rule.of({"metric": _DEFAULT_METRIC} | drop | single)]
    elif single:
        raise TrackerError(f"Give either rules or {next(iter(single))}, not both. Add that limit to the rules.")
    elif isinstance(rules, str | os.PathLike):
        file = read_gate(Path(rules).expanduser())
        state, chosen = replace(state, cohorts=file.cohorts), file.rules
    else:
        chosen = _rules(rules)
    if not chosen:
        raise TrackerError("There are no rules, so there is nothing to pass. Add one, with a metric and its max_drop.")
    if cohorts is not None and all(rule.cohorts for rule in chosen):
        raise TrackerError("Every rule names its own cohorts, so cohorts= would be ignored. Leave one of the two out.")
    usual = cohort_names(cohorts) or [ALL, *state.cohorts]
    chosen = [replace(rule, cohorts=rule.cohorts or usual) for rule in chosen]

    version, against = state.version(model), state.baseline if baseline is None else state.version(baseline)
    against = against if any("max_drop" in rule.limits for rule in chosen) else None
    datasets, notes = _datasets(state, version, against, dataset)
    with progress_line("Checking") as progress:
        judges = [_Judge(handle, state, each, version, against, Bootstrap(progress=progress)) for each in datasets]
        findings = [finding for judge in judges for rule in chosen for finding in judge.findings(rule)]
    definitions = {name: state.cohorts.get(name) for rule in chosen for name in rule.cohorts or ()}
    notes += [note for judge in judges for note in judge.misspellings(definitions)]
    frame = pd.DataFrame(findings, columns=COLUMNS).astype({"n": "Int64"})
    return Check(version.pinned, against.pinned if against else None, chosen, definitions, frame, notes)


def _rules(written: WrittenRules) -> list[Rule]:
    return rules_from(written if isinstance(written, Iterable) and not isinstance(written, Mapping) else [written])


def _datasets(
    state: ProjectState, version: Version, against: Version | None, name: str | None
) -> tuple[list[Dataset], list[str]]:
    """Those to check, and a note on any that only one of the models was scored on."""
    own = datasets_of(state, version, name)
    if against is None:
        return own, []
    if against == version:
        raise TrackerError(f"{version.pinned} is the baseline. Check another model, or name another baseline.")
    shared = [each for each in own if each.id in against.evaluations]
    if not shared:
        raise TrackerError(
            f"The baseline {against.pinned} was not scored on {listing(each.name for each in own)}, as "
            f"{version.pinned} was, and a check never crosses datasets. Score both models on the same rows."
        )
    either = {*version.evaluations, *against.evaluations} if name is None else {}
    skipped = [each.name for each in state.datasets if each.id in either and each not in shared]
    return shared, [f"Not checked, since only one of the models was scored there: {listing(skipped)}."] * bool(skipped)


class _Judge:
    """Of one dataset."""

    def __init__(
        self,
        handle: Handle,
        state: ProjectState,
        dataset: Dataset,
        version: Version,
        baseline: Version | None,
        bootstrap: Bootstrap,
    ) -> None:
        self.handle, self.state, self.dataset = handle, state, dataset
        self.version, self.baseline, self.bootstrap = version, baseline, bootstrap
        self.snapshot = handle.snapshot(dataset)

    def findings(self, rule: Rule) -> Iterator[dict[str, Any]]:
        metric, names = fitting_metric(self.dataset, rule.metric.id), rule.cohorts or []
        known = [name for name in names if name == ALL or name in self.state.cohorts]
        for limit, bound in rule.limits.items():
            # A floor is about the model alone, so nothing about the baseline may decide it.
            baseline = self.baseline if limit == "max_drop" else None
            cells, taint = self._cells(metric, known, baseline), self._taint(baseline)
            same = dict(zip(known, self._same(metric, cells, baseline), strict=True))
            about = {"model": self.version.pinned, "dataset": self.dataset.name, "metric": metric.id}
            for name in names:
                if name in cells:
                    status, reason = decide(metric, limit, bound, cells[name], same[name], taint)
                else:
                    status, reason = "inconclusive", str(not_found("cohort", name, [ALL, *self.state.cohorts]))
                figures = cells[name]._asdict() if name in cells else {"cohort": name}
                yield about | figures | {"limit": limit, "bound": bound, "status": status, "reason": reason}

    def misspellings(self, definitions: dict[str, str | None]) -> list[str]:
        """One mistyped value among several leaves a cohort that has rows, but not all that were meant."""
        notes = []
        for name, rule in definitions.items():
            # A cohort that cannot be applied has a finding that says so.
            with suppress(RuleError, DamagedFileError):
                notes += [f"{name}: {note}" for note in absent_values(parse(rule), self.snapshot)] if rule else []
        return notes

    def _cells(self, metric: Metric, cohorts: list[str], baseline: Version | None) -> dict[str, Any]:
        if not cohorts:
            return {}
        bootstrap = self.bootstrap if metric.needs_bootstrap else None
        comparison = compare_versions(
            self.handle, self.state, [self.version], baseline, cohorts, [metric], True, [self.dataset], bootstrap
        )
        return dict(zip(cohorts, cohort_changes(comparison, self.version.pinned, metric.id).itertuples(), strict=True))

    def _taint(self, baseline: Version | None) -> str:
        for version in filter(None, [self.version, baseline]):
            evaluation = version.evaluations[self.dataset.id]
            if evaluation.leaked_rows:
                return f"{evaluation.leaked_rows:,} test rows are in the training data of {version.pinned}"
            if evaluation.tuned:
                return f"the threshold of {version.pinned} was tuned on these rows"
        return ""

    def _same(self, metric: Metric, cells: dict[str, Any], baseline: Version | None) -> Mask:
        """Per cohort, whether the metric reads equal arrays for both models."""
        same = np.array([cell.delta == 0 for cell in cells.values()], bool)
        if baseline is None or not same.any():
            return same
        dataset, objects = self.dataset, self.handle.store.objects
        new, old = (Answers(objects, each.evaluations[dataset.id], dataset.rows) for each in (self.version, baseline))
        if metric.needs == "predictions":
            differing = new.prediction != old.prediction
        else:
            differing = np.zeros(dataset.rows, bool)
            for place in range(len(dataset.classes)):
                differing |= new.scores(place) != old.scores(place)
        members, _ = select_rows([*map(self.state.cohorts.get, cells)], self.snapshot, dataset.rows)
        return np.asarray(same & (members.counts([differing])[0] == 0))


def save_gate(handle: Handle, path: FilePath, rules: WrittenRules | None, cohorts: Any) -> Cohorts:
    state = handle.read()
    names = [name for name in cohort_names(cohorts) or state.cohorts if name != ALL]
    for name in names:
        if name not in state.cohorts:
            raise not_found("cohort", name, state.cohorts)
    saved = {name: state.cohorts[name] for name in sorted(names)}
    # Saving from a store that lacks some of the file's cohorts must not take them out of the gate.
    write_gate(Path(path).expanduser(), saved, None if rules is None else _rules(rules), keep_others=cohorts is None)
    return Cohorts(cohort_entries(handle, state, saved), [f"Wrote {path}."])


def load_cohorts(handle: Handle, path: FilePath) -> Cohorts:
    """All or none. As in a check, a cohort need not apply to every dataset."""
    cohorts = read_gate(Path(path).expanduser()).cohorts
    notes = [] if handle.store.exists else [handle.created_note()]
    with handle.write() as changes:
        state = changes.state()
        for name, rule in cohorts.items():
            if name not in state.cohorts:
                changes.cohorts.add(name, rule=rule)
            elif state.cohorts[name] != rule:
                changes.cohorts.update(name, rule=rule)
                notes.append(f"Redefined {name!r}, which was: {state.cohorts[name]}")
    return Cohorts(cohort_entries(handle, state, cohorts), notes)
