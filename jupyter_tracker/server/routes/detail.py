"""A cell's detail."""

from pydantic import Field

from jupyter_tracker.server.messages import Scope, Text
from jupyter_tracker.server.routing import READ, WRITE, project_of, route
from jupyter_tracker.server.workspace import Workspace
from jupyter_tracker.views.shapes import Shape
from jupyter_tracker.views.shapes.detail import DetailView, RowOutcome, RowPage, Theme, ThresholdTable
from jupyter_tracker.views.shapes.table import RowKey


class OnRow(Scope):
    row: RowKey


class DetailRequest(OnRow):
    metric: str
    theme: Theme = "light"
    focus: int | None = Field(default=None, ge=0)
    """A position in the reply's `classes`. By default the class with the most mistakes."""


class ThresholdRequest(OnRow):
    threshold: float = Field(allow_inf_nan=False)


class SaveThreshold(ThresholdRequest):
    name: str
    """Of the new model. One that another model has is refused."""


class SavedThreshold(Shape):
    model: str
    """With its version, as `name@1`."""


class RowsRequest(OnRow):
    outcome: RowOutcome | None = None
    sort: str | None = None
    """A column's name. By default the rows are in the table's order."""
    descending: bool = False


class RowPageRequest(RowsRequest):
    offset: int = Field(default=0, ge=0)
    limit: int = Field(default=50, ge=1, le=500)


@route("detail", READ)
def detail(workspace: Workspace, request: DetailRequest) -> DetailView:
    from jupyter_tracker.tracking.detail import detail_of

    row = request.row
    handle = project_of(workspace, request).handle
    return detail_of(handle, row, request.metric, request.focus, request.theme)


@route("detail/threshold", READ)
def threshold(workspace: Workspace, request: ThresholdRequest) -> ThresholdTable:
    from jupyter_tracker.tracking.thresholds import table_at

    return table_at(project_of(workspace, request).handle, request.row, request.threshold)


@route("detail/threshold/save", WRITE)
def save_threshold(workspace: Workspace, request: SaveThreshold) -> SavedThreshold:
    row, project = request.row, project_of(workspace, request)
    saved = project.save_threshold(row.model, request.threshold, name=request.name, dataset=row.dataset)
    return SavedThreshold(model=f"{saved.name}@{saved.version}")


@route("detail/rows", READ)
def rows(workspace: Workspace, request: RowPageRequest) -> RowPage:
    from jupyter_tracker.tracking.rows import page_of

    return page_of(project_of(workspace, request).handle, request)


@route("detail/rows/export", READ)
def export_rows(workspace: Workspace, request: RowsRequest) -> Text:
    """All pages, as CSV."""
    from jupyter_tracker.tracking.rows import csv_of

    return Text(text=csv_of(project_of(workspace, request).handle, request))
