"""Defines cohorts and counts their rows."""

from collections.abc import Mapping, Sequence

from jupyter_tracker.analysis.measurement import select_rows
from jupyter_tracker.cohorts.masks import absent_values, mask
from jupyter_tracker.cohorts.parser import parse
from jupyter_tracker.cohorts.split import Part, split
from jupyter_tracker.cohorts.tree import ALL
from jupyter_tracker.errors import RuleError, TrackerError
from jupyter_tracker.store.records import ProjectState, checked_name
from jupyter_tracker.tracking.handle import Handle
from jupyter_tracker.views.results import Cohorts
from jupyter_tracker.views.shapes.overview import CohortEntry, CohortSize


def define(handle: Handle, name: str, rule: str, *, replaces: str | None) -> Cohorts:
    """Saves a rule that some dataset can apply. A cohort is overwritten only if `replaces` names it."""
    name = _own_name(name)
    parsed, state = parse(rule), handle.read()
    faults, absent = [], []
    for dataset in state.datasets:
        snapshot = handle.snapshot(dataset)
        try:
            mask(parsed, snapshot)
            absent.append(absent_values(parsed, snapshot))
        except RuleError as error:
            faults.append(error)
    if faults and not absent:
        raise faults[0]
    notes = min(absent, key=len, default=[])
    if not handle.store.exists:
        notes.append(handle.created_note())
    with handle.write() as changes:
        old = None if replaces is None else _own_name(replaces)
        if old is None or (old == name and changes.cohorts.find(name) is None):
            changes.cohorts.add(name, rule=rule.strip())
        else:
            changes.cohorts.rename(old, name)
            changes.cohorts.update(name, rule=rule.strip())
    return Cohorts(cohort_entries(handle, state, {name: rule.strip()}), notes)


def split_parts(handle: Handle, columns: Sequence[str], bins: int | None, dataset: str | None) -> list[Part]:
    """With no dataset named, the first that has the columns decides the values."""
    state = handle.read()
    snapshots = [handle.snapshot(each) for each in (state.datasets if dataset is None else [state.dataset(dataset)])]
    fitting = [snapshot for snapshot in snapshots if all(name in snapshot for name in columns)]
    return split(fitting[0] if fitting else handle.snapshot(state.dataset(dataset)), columns, bins)


def save_parts(handle: Handle, parts: Sequence[Part]) -> Cohorts:
    rules = {part.name: part.rule for part in parts}
    with handle.write() as changes:
        state = changes.state()
        for name, rule in rules.items():
            if state.cohorts.get(name) != rule:
                changes.cohorts.add(name, rule=rule)
    return Cohorts(cohort_entries(handle, state, rules))


def cohort_entries(
    handle: Handle, state: ProjectState, rules: Mapping[str, str | None] | None = None
) -> list[CohortEntry]:
    """By default all of the project's."""
    rules = {ALL: None, **state.cohorts} if rules is None else rules
    sizes: list[list[CohortSize]] = [[] for _ in rules]
    for dataset in state.datasets:
        members, faults = select_rows(list(rules.values()), handle.snapshot(dataset), dataset.rows)
        for place, count in enumerate(members.sizes.tolist()):
            rows, share = (None, None) if place in faults else (count, count / dataset.rows)
            sizes[place].append(CohortSize(dataset=dataset.name, rows=rows, share=share, note=faults.get(place)))
    return [
        CohortEntry(name=name, rule=rule, sizes=each) for (name, rule), each in zip(rules.items(), sizes, strict=True)
    ]


def _own_name(name: str) -> str:
    name = checked_name(name, "cohort")
    if name == ALL:
        raise TrackerError(f"{ALL!r} is the built-in cohort of every row, and cannot be changed. Choose another name.")
    return name
