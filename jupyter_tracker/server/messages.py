"""The bodies of requests, and the replies that only the server has. Paths are relative to the server's root."""

from typing import Literal

from pydantic import Field

from jupyter_tracker.cohorts.tree import Group
from jupyter_tracker.views.shapes import Shape
from jupyter_tracker.views.shapes.registration import ResultCard
from jupyter_tracker.views.shapes.table import RowKey, TableOptions


class Scope(Shape):
    folder: str = ""
    """The file browser's folder, which decides the store."""
    project: str | None = None
    """By default the one that changed last."""


class Named(Scope):
    name: str


class Rename(Named):
    new_name: str


class SetPositive(Scope):
    dataset: str
    label: str


class Restore(Scope):
    kind: Literal["project", "model", "cohort", "sweep"]
    name: str


class NotebookPath(Scope):
    path: str


class NotebookId(Scope):
    id: int = Field(ge=0, lt=2**63)


class OnDataset(Scope):
    dataset: str | None = None
    """By default the baseline's."""


class ValueSearch(OnDataset):
    column: str
    search: str = ""


class RuleDraft(OnDataset):
    rule: str | Group


class SaveCohort(Named):
    rule: str
    replaces: str | None = None
    """The cohort being edited. Without it, a name that is taken is refused."""


class SplitRequest(OnDataset):
    columns: list[str]
    bins: int | None = None
    """Quantile bins for numbers and dates. By default one cohort per value up to 10 values, else 4 bins."""


class TableRequest(Scope):
    """A filter that is null shows everything; names that no longer exist are passed over."""

    notebooks: list[int] | None = None
    """Ids; 0 stands for the models with no notebook."""
    models: list[str] | None = None
    """`name` or `name@1`. By default each model's latest version, and the baseline."""
    cohorts: list[str] | None = None
    metrics: list[str] | None = None
    """By default those that the overview marks so."""
    fold_families: bool = False
    fold_sweeps: bool = True
    bootstrap: bool = False
    """Include bootstrap intervals. Run `table/bootstrap` first, which computes them with progress."""
    options: TableOptions = TableOptions()


class CellAddress(TableRequest):
    row: RowKey
    metric: str


class ExportRequest(TableRequest):
    format: Literal["csv", "markdown"]


class CellRequest(Scope):
    """Kernel variables to register. The target is a column of `table` or a variable of its own."""

    name: str
    model: str
    table: str
    target: str
    target_is_variable: bool
    positive: str | None = None


class FileRequest(Scope):
    path: str


class JobRequest(Named):
    """Scores `model_path` as `name`; with no `model_path`, scores the stored model `name` on more data."""

    model_path: str | None
    data_path: str
    target: str
    positive: str | None = None
    task: Literal["classification", "regression"] | None = None
    dataset: str | None = None
    notebook: str | None = None
    """The notebook to link to. Its folder is the job's working folder."""
    kernel: str | None = None
    """The kernel spec whose interpreter runs the job. By default the server's default."""


class JobId(Shape):
    id: str


class Job(Shape):
    id: str
    state: Literal["running", "done", "failed", "canceled"]
    step: str
    progress: float
    """From 0 to 1."""
    error: str | None
    card: ResultCard | None


class Text(Shape):
    text: str


class Done(Shape):
    pass
