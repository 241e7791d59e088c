"""The comparison tab."""

from collections import OrderedDict
from dataclasses import replace
from threading import Lock

from jupyter_tracker.analysis.comparison import Comparison
from jupyter_tracker.cohorts.tree import ALL
from jupyter_tracker.metrics.catalog import metrics_for
from jupyter_tracker.server.messages import ExportRequest, TableRequest, Text
from jupyter_tracker.server.routing import READ, project_of, route
from jupyter_tracker.server.workspace import Workspace
from jupyter_tracker.store.records import ProjectState, Version
from jupyter_tracker.tracking.comparing import as_model, compare_versions, current_versions
from jupyter_tracker.tracking.handle import Handle
from jupyter_tracker.views import exports
from jupyter_tracker.views.layout import Layout
from jupyter_tracker.views.shapes.table import TableView
from jupyter_tracker.views.table import table_view

_MOST_KEPT = 4
_kept: OrderedDict[str, Comparison] = OrderedDict()
_one_at_a_time = Lock()


@route("table", READ)
def table(workspace: Workspace, request: TableRequest) -> TableView:
    return table_view(_selection(workspace, request), request.options)


@route("table/export", READ)
def export(workspace: Workspace, request: ExportRequest) -> Text:
    comparison = _selection(workspace, request)
    if request.format == "csv":
        return Text(text=exports.layout_csv(Layout(comparison, request.options)))
    return Text(text=exports.markdown(table_view(comparison, request.options)))


def _selection(workspace: Workspace, request: TableRequest) -> Comparison:
    handle = project_of(workspace, request).handle
    state = handle.read()
    current = current_versions(state, state.baseline)
    named = current if request.models is None else [*filter(None, map(state.find_version, request.models))]
    reference = request.options.reference and state.find_version(request.options.reference.model)
    wanted = {version.id for version in [*current, *named, reference] if version}
    versions = [*current, *(version for version in state.versions if version.id in wanted and version not in current)]
    whole = _computed(handle, state, versions)
    shown = {
        as_model(state, version)
        for version in named
        if request.notebooks is None or (version.notebook_id or 0) in request.notebooks
    }
    return replace(
        whole,
        models=[model for model in whole.models if model in shown],
        cohorts=[name for name in whole.cohorts if request.cohorts is None or name in request.cohorts],
        metrics=[metric for metric in whole.metrics if request.metrics is None or metric.id in request.metrics],
    )


def _computed(handle: Handle, state: ProjectState, versions: list[Version]) -> Comparison:
    """All cohorts and metrics at once, and kept, so that filtering and sorting compute nothing."""
    # Files are named by their content, so equal records mean equal figures.
    key = repr((handle.store.path, state.revision, state.datasets, state.cohorts, state.baseline, versions))
    with _one_at_a_time:
        if key not in _kept:
            metrics = metrics_for([dataset.task for dataset in state.datasets])
            _kept[key] = compare_versions(handle, state, versions, state.baseline, [ALL, *state.cohorts], metrics, True)
            if len(_kept) > _MOST_KEPT:
                _kept.popitem(last=False)
        _kept.move_to_end(key)
        return _kept[key]
