"""The comparison table, ready to paint, and the options that shape it."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from jupyter_tracker.views.shapes import Shape

Mode = Literal["absolute", "comparative"]
Verdict = Literal["better", "worse", "unclear"]
Tone = Literal["none", "value", "better", "worse"]


class RowKey(Shape):
    """Names one row, and keeps naming it when the model gets a newer version."""

    model: str
    """Always with its version, as `name@2`."""
    dataset: str
    cohort: str


class Sort(Shape):
    by: str
    """A metric's id, or `model`, `cohort` or `rows`."""
    descending: bool


class TableOptions(Shape):
    mode: Mode | None = None
    """By default comparative where there is something to compare with the baseline."""
    group_by: Literal["model", "cohort"] = "model"
    sort: Sort | None = None
    reference: RowKey | None = None
    """Compare every row with this one, instead of with the baseline on the row's own cohort."""
    decimals: int = Field(default=3, ge=0, le=10)
    shading: bool = True
    shade_unclear: bool = False
    """Shade every change, not only the real ones."""


class Legend(Shape):
    """The two ends of a column's shading, left to right, or worse to better."""

    low: str
    high: str


class TableColumn(Shape):
    id: str
    label: str
    detail: str
    """A second line for the header, such as the positive class. May be empty."""
    description: str
    higher_is_better: bool | None
    """Null where neither direction is, as for the selection rate or the bias."""
    legend: Legend | None


# A plain class, since a table can have a hundred thousand of them.
@dataclass(slots=True)
class Cell:
    text: str
    """The value, with `± spread` for a family or folds; a dash if undefined; empty if the metric does not apply."""
    change: str
    """Such as `(0.038 ↑)`, or empty."""
    verdict: Verdict | None
    """On the change. An unclear one is muted. Null where there is no change, or it was not tested."""
    mark: str
    """A sign that a change is real, so that color is not the only one. Else empty."""
    tone: Tone
    strength: float
    """The opacity of the tone's hue, from 0 to 1, to be used as it is."""
    title: str
    """A sentence for hover and screen readers. Empty in a large table, where `table/explain` gives it."""


class TableRow(Shape):
    key: RowKey
    model: str
    """The label to show: `name`, or `name@1` once a newer version exists."""
    cohort: str
    size: str
    starts_group: bool
    baseline: bool
    reference: bool
    unpaired: bool
    """Its changes are against other rows of data: another cohort or dataset."""
    badges: list[str]
    """What to know about the model, such as `best of 12 on these rows`."""
    folded: bool
    """It is a family's mean, and so has no rows or curves of its own."""
    cells: list[Cell]


class Section(Shape):
    """The rows of one dataset."""

    dataset: str
    description: str
    rows: list[TableRow]
    more_rows: int
    """Left out of a notebook's output. The panel gets them all."""


class Notice(Shape):
    text: str
    offer: Literal["set_baseline", "evaluate"] | None
    """What would settle it: making `model` the baseline, or scoring `model` on `dataset`."""
    model: str | None
    dataset: str | None


class Summary(Shape):
    """Where one model really differs from the baseline."""

    model: str
    dataset: str
    worse: str
    """A sentence, the worst first, or empty."""
    better: str
    neither: str
    """Why there is neither, or empty."""
    first: RowKey | None
    """The row of the first finding that is named."""
    first_metric: str | None


class TableView(Shape):
    mode: Mode
    group_by: Literal["model", "cohort"]
    caption: str
    """One sentence on how to read the table."""
    columns: list[TableColumn]
    sections: list[Section]
    summaries: list[Summary]
    """The model with the worst regression first."""
    notices: list[Notice]
    can_bootstrap: bool
    """Some metric that is shown has no interval until a bootstrap is run."""
