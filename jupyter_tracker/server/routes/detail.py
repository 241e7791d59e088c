"""A cell's detail."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Generic, TypeVar

from pydantic import Field

from jupyter_tracker.server.messages import Scope, Text
from jupyter_tracker.server.routing import READ, WRITE, project_of, route
from jupyter_tracker.server.workspace import Workspace
from jupyter_tracker.tracking.detail import detail_of
from jupyter_tracker.tracking.pairing import Pairing
from jupyter_tracker.tracking.rows import row_set
from jupyter_tracker.tracking.thresholds import Tuner, free_name
from jupyter_tracker.views.rows import RowSet
from jupyter_tracker.views.shapes import Shape
from jupyter_tracker.views.shapes.detail import DetailView, RowOutcome, RowPage, Theme, ThresholdTable
from jupyter_tracker.views.shapes.table import RowKey

_Value = TypeVar("_Value")


class OnRow(Scope):
    row: RowKey


class DetailRequest(OnRow):
    metric: str
    theme: Theme = "light"
    focus: int | None = Field(default=None, ge=0)
    """A position in the reply's `classes`. By default the class with the most mistakes."""
    bootstrap: bool = False
    """As in the table's request, so that both show the same intervals."""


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


class _Last(Generic[_Value]):
    """Keeps what was made for the last request, since dragging and paging ask for the same again and again."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, _Value] = {}
        self._one_at_a_time = Lock()

    @contextmanager
    def use(self, key: Hashable, make: Callable[[], _Value]) -> Iterator[_Value]:
        with self._one_at_a_time:
            if key not in self._kept:
                self._kept.clear()
                self._kept[key] = make()
            yield self._kept[key]


_tuner: _Last[Tuner] = _Last()
_rows: _Last[RowSet] = _Last()


def _pairing(workspace: Workspace, request: OnRow) -> Pairing:
    row = request.row
    return Pairing.find(project_of(workspace, request).handle, row.model, row.cohort, dataset=row.dataset)


@route("detail", READ)
def detail(workspace: Workspace, request: DetailRequest) -> DetailView:
    return detail_of(_pairing(workspace, request), request.metric, request.focus, request.theme, request.bootstrap).view


@route("detail/threshold", READ)
def threshold(workspace: Workspace, request: ThresholdRequest) -> ThresholdTable:
    pairing = _pairing(workspace, request)
    with _tuner.use(pairing.key, lambda: Tuner(pairing)) as tuner:
        return tuner.table(request.threshold, free_name(pairing, request.threshold))


@route("detail/threshold/save", WRITE)
def save_threshold(workspace: Workspace, request: SaveThreshold) -> SavedThreshold:
    saved = Tuner(_pairing(workspace, request)).save(request.threshold, request.name)
    return SavedThreshold(model=f"{saved.name}@{saved.version}")


@route("detail/rows", READ)
def rows(workspace: Workspace, request: RowPageRequest) -> RowPage:
    pairing, choice = _pairing(workspace, request), (request.outcome, request.sort, request.descending)
    with _rows.use((pairing.key, choice), lambda: row_set(pairing, *choice)) as found:
        return found.page(request.offset, request.limit)


@route("detail/rows/export", READ)
def export_rows(workspace: Workspace, request: RowsRequest) -> Text:
    """All pages, as CSV."""
    return Text(text=row_set(_pairing(workspace, request), request.outcome, request.sort, request.descending).to_csv())
