"""One cell's detail, ready to paint: charts, the rows behind it, and the metrics at another threshold."""

from typing import Any, Literal

from jupyter_tracker.views.shapes import Shape
from jupyter_tracker.views.shapes.table import RowKey

Theme = Literal["light", "dark"]
RowOutcome = Literal["broken", "fixed", "wrong", "right"]
ChartId = Literal[
    "forest", "confusion", "roc", "precision_recall", "calibration", "scores", "predicted", "residuals", "errors"
]


class Chart(Shape):
    id: ChartId
    title: str
    """To show above the chart, which has no title of its own."""
    description: str
    """How to read it, for a caption and for screen readers. Where there is no `spec`, why not."""
    spec: dict[str, Any] | None
    """Vega-Lite 5, with its data, a fixed size and a transparent background."""


class Fact(Shape):
    id: str
    label: str
    text: str
    description: str


class OutcomeChoice(Shape):
    """A filter for the rows."""

    outcome: RowOutcome | None
    """Null for every row of the cohort."""
    label: str
    description: str
    rows: int


class ThresholdSlider(Shape):
    label: str
    """Such as `Predict yes where its score is at least`."""
    low: float
    high: float
    step: float
    start: float
    """The threshold that comes closest to the model's own predictions."""


class DetailView(Shape):
    row: RowKey
    metric: str
    title: str
    """The model and the cohort."""
    description: str
    """The cohort's size, the dataset and the baseline."""
    notes: list[str]
    """What does not apply here, and why."""
    facts: list[Fact]
    """The metric for both models, then rows fixed and broken, BTC, BEC and the negative flip rate."""
    classes: list[str]
    """The classes that the curves can be drawn for. Empty unless the task is multiclass and there are scores."""
    focus: int | None
    """The position in `classes` of the one that they are drawn for."""
    charts: list[Chart]
    outcomes: list[OutcomeChoice]
    slider: ThresholdSlider | None
    no_slider: str
    """Why there is no slider, or empty."""


class ThresholdCell(Shape):
    text: str
    change: str
    """From the model's own predictions, such as `(0.038 ↑)`, or empty. It is never a verdict."""
    title: str
    """The model's own value and the baseline's, or why the value is undefined."""


class ThresholdRow(Shape):
    cohort: str
    size: str
    cells: list[ThresholdCell]


class ThresholdTable(Shape):
    """Every cohort's label metrics at one threshold."""

    threshold: float
    columns: list[str]
    rows: list[ThresholdRow]
    caption: str
    name: str
    """A free name to save it under."""


class RowColumn(Shape):
    name: str
    """Unique. It is what `sort` takes."""
    role: Literal["index", "result", "data"]
    """The user's index; the target, predictions, scores and outcome; or a column of the user's table."""
    numeric: bool


class RowPage(Shape):
    columns: list[RowColumn]
    rows: list[list[str | None]]
    """Null where a value is missing. Very long text is cut short here, but not in the export."""
    offset: int
    """Of the first row. A request past the end gets the last page."""
    total: int
    """The rows on all pages."""
