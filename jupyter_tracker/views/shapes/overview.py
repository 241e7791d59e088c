"""What the sidebar and the table's filters list."""

from jupyter_tracker.metrics.task import Task
from jupyter_tracker.views.shapes import Shape


class Headline(Shape):
    """One metric on all rows."""

    label: str
    text: str
    dataset: str


class Sweep(Shape):
    name: str
    trials: list[str]
    """As `name@1`."""


class ModelEntry(Shape):
    name: str
    version: int
    """The latest. Versions count from 1, and `name@1` names an older one."""
    baseline_version: int | None
    """Which of this model's versions is the baseline, if any."""
    cell_id: str | None
    headline: Headline
    family: str | None
    sweep: Sweep | None
    """Set on the best trial of a sweep, which is listed in place of them all."""


class NotebookEntry(Shape):
    id: int
    name: str
    path: str | None
    """Null where the file is gone or cannot be opened from here."""
    models: list[ModelEntry]


class CohortSize(Shape):
    dataset: str
    rows: int | None
    """Null where the rule does not apply to the dataset; `note` says why."""
    share: float | None
    note: str | None


class CohortEntry(Shape):
    name: str
    rule: str | None
    """Null for `All`, which cannot be edited or removed."""
    sizes: list[CohortSize]


class DatasetEntry(Shape):
    name: str
    rows: int
    task: Task
    target: str
    classes: list[str]
    positive: str | None


class MetricEntry(Shape):
    id: str
    label: str
    default: bool
    """Shown until the user chooses."""


class Regression(Shape):
    model: str
    text: str


class Regressions(Shape):
    """The listed models that are really worse than the baseline in some cohort, by a default metric."""

    models: list[Regression]


class Overview(Shape):
    store: str
    """The store's folder, for display."""
    revision: str
    """While it stays the same, so does every figure."""
    projects: list[str]
    project: str
    baseline: str | None
    """As `name@1`."""
    notebooks: list[NotebookEntry]
    other_models: list[ModelEntry]
    """Those with no notebook."""
    cohorts: list[CohortEntry]
    datasets: list[DatasetEntry]
    metrics: list[MetricEntry]
    snippet: str
    """Code that registers a model in this project."""
