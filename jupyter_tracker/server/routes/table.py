"""The comparison tab."""

from dataclasses import replace
from functools import partial

from jupyter_tracker.analysis.comparison import Comparison
from jupyter_tracker.analysis.families import fold_families
from jupyter_tracker.cohorts.tree import ALL
from jupyter_tracker.metrics.catalog import metrics_for
from jupyter_tracker.metrics.tally import Bootstrap
from jupyter_tracker.server import jobs
from jupyter_tracker.server.messages import CellAddress, ExportRequest, Job, Scope, TableRequest, Text
from jupyter_tracker.server.routing import READ, project_of, route
from jupyter_tracker.server.workspace import Workspace
from jupyter_tracker.tracking.comparing import as_model, compare_versions
from jupyter_tracker.tracking.listing import offered_metrics
from jupyter_tracker.tracking.sweeps import current_versions
from jupyter_tracker.views import exports
from jupyter_tracker.views.layout import Layout
from jupyter_tracker.views.shapes.overview import Regression, Regressions
from jupyter_tracker.views.shapes.table import TableOptions, TableView
from jupyter_tracker.views.table import explain_cell, table_view
from jupyter_tracker.views.wording import summaries


@route("table", READ)
def table(workspace: Workspace, request: TableRequest) -> TableView:
    return table_view(_selection(workspace, request), request.options)


@route("table/explain", READ)
def explain(workspace: Workspace, request: CellAddress) -> Text:
    return Text(text=explain_cell(_selection(workspace, request), request.options, request.row, request.metric))


@route("table/export", READ)
def export(workspace: Workspace, request: ExportRequest) -> Text:
    comparison = _selection(workspace, request)
    if request.format == "csv":
        return Text(text=exports.layout_csv(Layout(comparison, request.options)))
    return Text(text=exports.markdown(table_view(comparison, request.options)))


@route("table/bootstrap", READ)
def bootstrap(workspace: Workspace, request: TableRequest) -> Job:
    """Its cells are remembered, so the table that is asked for afterward comes at once."""
    return jobs.start_thread(
        "Resampling", partial(_computed, workspace, request.model_copy(update={"bootstrap": True}))
    )


@route("regressions", READ)
def regressions(workspace: Workspace, request: Scope) -> Regressions:
    comparison = _selection(workspace, TableRequest(**request.model_dump()))
    names = {model.label: model.name for model in comparison.models}
    found = {
        names[each.model]: each.worse
        for each in summaries(Layout(comparison, TableOptions()), comparison.metrics)[::-1]
        if each.worse
    }
    return Regressions(models=[Regression(model=name, text=text) for name, text in found.items()])


class _NotResampled(Exception):
    pass


def _refuse_to_resample(_: float) -> None:
    raise _NotResampled


def _selection(workspace: Workspace, request: TableRequest) -> Comparison:
    """A bootstrap is slow, so it is shown only where a job has computed it."""
    try:
        return _computed(workspace, request, _refuse_to_resample)
    except _NotResampled:
        return _computed(workspace, request.model_copy(update={"bootstrap": False}), _refuse_to_resample)


def _computed(workspace: Workspace, request: TableRequest, progress: jobs.Progress) -> Comparison:
    handle = project_of(workspace, request).handle
    state = handle.read()
    if request.models is None:
        named = current_versions(state, state.baseline, request.fold_sweeps)
    else:
        named = sorted(filter(None, map(state.find_version, request.models)), key=lambda each: (each.model_id, each.id))
    named = [each for each in named if request.notebooks is None or (each.notebook_id or 0) in request.notebooks]
    reference = state.find_version(request.options.reference.model) if request.options.reference else None
    if request.metrics is None:
        metrics = metrics_for([dataset.task for dataset in state.datasets])
    else:
        metrics = [metric for metric in offered_metrics(state) if metric.id in request.metrics]
    resampling = Bootstrap(progress=progress) if request.bootstrap else None
    versions, cohorts = [*named, *filter(None, [reference])], [ALL, *state.cohorts]
    whole = compare_versions(handle, state, versions, state.baseline, cohorts, metrics, True, None, resampling)
    shown = {as_model(state, version) for version in named}
    selection = replace(
        whole,
        models=[model for model in whole.models if model in shown],
        cohorts=[name for name in cohorts if request.cohorts is None or name in request.cohorts],
    )
    return fold_families(selection) if request.fold_families else selection
