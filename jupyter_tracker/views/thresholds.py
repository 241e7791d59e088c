"""Words every cohort's metrics at a threshold that is being tried."""

import math
from collections.abc import Iterator, Sequence

from jupyter_tracker.analysis.measurement import Grid, Measurement
from jupyter_tracker.analysis.verdicts import difference
from jupyter_tracker.metrics.catalog import Metric
from jupyter_tracker.views.numbers import UNDEFINED, Notation
from jupyter_tracker.views.shapes.detail import ThresholdCell, ThresholdRow, ThresholdTable

_CAPTION = (
    "In parentheses: the change from the model's own predictions. "
    "A threshold that is chosen on these rows flatters the model, so none of this is a verdict."
)


def threshold_table(
    threshold: float, name: str, cohorts: list[str], metrics: Sequence[Metric], moved: Measurement, before: Measurement
) -> ThresholdTable:
    """`before` has the model's own predictions, then the baseline's if there is one."""
    columns = [_cells(moved.grids[metric.id], before.grids[metric.id]) for metric in metrics]
    rows = [
        ThresholdRow(cohort=cohort, size=UNDEFINED if math.isnan(size) else f"{size:,.0f}", cells=cells)
        for cohort, size, *cells in zip(cohorts, moved.sizes, *columns, strict=True)
    ]
    labels = [metric.label for metric in metrics]
    return ThresholdTable(threshold=threshold, columns=labels, rows=rows, caption=_CAPTION, name=name)


def _cells(moved: Grid, before: Grid) -> Iterator[ThresholdCell]:
    # The notation is fixed, so that columns keep their width while the slider moves.
    write, values = Notation([1]), moved.values[0]
    deltas = difference(values, before.values[0])
    for value, delta, note, others in zip(values, deltas, moved.notes[0], before.values.T, strict=True):
        owners = ("With its own predictions", "The baseline")
        sentences = [f"Undefined: {note.removesuffix('.')}."] if math.isnan(value) else []
        sentences += [f"{owner}: {write(other)}." for owner, other in zip(owners, others, strict=False)]
        change = "" if math.isnan(delta) else f"({write.change(delta)})"
        yield ThresholdCell(text=write(value), change=change, title=" ".join(sentences))
