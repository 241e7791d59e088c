"""The cohort editor."""

from jupyter_tracker.cohorts.columns import find_name
from jupyter_tracker.cohorts.split import Part
from jupyter_tracker.errors import not_found
from jupyter_tracker.server.messages import Done, OnDataset, RuleDraft, SaveCohort, SplitRequest, ValueSearch
from jupyter_tracker.server.routing import READ, WRITE, project_of, route
from jupyter_tracker.server.workspace import Workspace
from jupyter_tracker.store.snapshots import Snapshot
from jupyter_tracker.tracking.cohorts import define, save_parts, split_parts
from jupyter_tracker.views.editor import column_entry, rule_preview, value_list
from jupyter_tracker.views.shapes.editor import ColumnList, RulePreview, Split, SplitPart, ValueList


def _snapshot(workspace: Workspace, request: OnDataset) -> Snapshot | None:
    handle = project_of(workspace, request).handle
    state = handle.read()
    return handle.snapshot(state.dataset(request.dataset)) if state.datasets else None


@route("columns", READ)
def columns(workspace: Workspace, request: OnDataset) -> ColumnList:
    if (snapshot := _snapshot(workspace, request)) is None:
        return ColumnList(dataset="", columns=[])
    dataset = snapshot.dataset
    entries = [column_entry(name, snapshot.read(name), name == dataset.target) for name in snapshot]
    return ColumnList(dataset=dataset.name, columns=entries)


@route("columns/values", READ)
def values(workspace: Workspace, request: ValueSearch) -> ValueList:
    snapshot = _snapshot(workspace, request)
    if snapshot is None or (name := find_name(request.column, snapshot)) is None:
        raise not_found("column", request.column, snapshot or ())
    return value_list(snapshot[name], request.search)


@route("cohorts/preview", READ)
def preview(workspace: Workspace, request: RuleDraft) -> RulePreview:
    snapshot = _snapshot(workspace, request)
    return rule_preview(request.rule, snapshot, None if snapshot is None else snapshot.truth)


@route("cohorts/save", WRITE)
def save(workspace: Workspace, request: SaveCohort) -> Done:
    define(project_of(workspace, request).handle, request.name, request.rule, replaces=request.replaces)
    return Done()


def _reply(parts: list[Part]) -> Split:
    return Split(parts=[SplitPart(**vars(part)) for part in parts])


@route("cohorts/split/preview", READ)
def preview_split(workspace: Workspace, request: SplitRequest) -> Split:
    return _reply(split_parts(project_of(workspace, request).handle, request.columns, request.bins, request.dataset))


@route("cohorts/split", WRITE)
def split(workspace: Workspace, request: SplitRequest) -> Split:
    handle = project_of(workspace, request).handle
    parts = split_parts(handle, request.columns, request.bins, request.dataset)
    save_parts(handle, parts)
    return _reply(parts)
