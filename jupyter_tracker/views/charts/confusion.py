"""The confusion matrices, side by side."""

import pandas as pd

from jupyter_tracker.analysis.evidence import Evidence
from jupyter_tracker.analysis.mistakes import confusion, most_confused
from jupyter_tracker.views.charts.drawing import Drawing, Spec, data, tooltip

_MOST_CLASSES = 10


def confusion_drawing(evidence: Evidence) -> Drawing:
    matrices = {side.name: confusion(evidence.target, side.prediction, evidence.weights) for side in evidence.sides}
    every = pd.concat(matrices, names=["model", None]).reset_index("model").reset_index(drop=True)
    every["share"] = every["rows"] / every.groupby(["model", "true"])["rows"].transform("sum")
    labels = evidence.labels
    few = len(labels) <= _MOST_CLASSES
    shown = [*range(len(labels))] if few else most_confused([*matrices.values()], evidence.focus, _MOST_CLASSES)
    description = "Shading is the share of the true class."
    if evidence.weighted:
        description += " Counts are weighted, and scaled to add up to the cohort's rows."
    if not few:
        description += f" Shown are the {len(shown)} of {len(labels):,} classes with the largest mistakes."
    frame = every.assign(**{axis: [labels[at] for at in every[axis]] for axis in ("true", "predicted")})
    body = _body(_cells(every, shown, evidence), [*matrices])
    return Drawing("confusion", "Confusion matrix", description, body, frame)


def _cells(every: pd.DataFrame, shown: list[int], evidence: Evidence) -> pd.DataFrame:
    """A full grid. The classes that are left out share a column but get no row, which would mix right with wrong."""
    other = len(evidence.labels)
    names = [*map(str, evidence.labels), "(any other)"]
    cells = every[every["true"].isin(shown)]
    cells = cells.assign(predicted=cells["predicted"].where(cells["predicted"].isin(shown), other))
    columns = [*shown, other] if (cells["predicted"] == other).any() else shown
    axes = {"model": every["model"].unique(), "true": sorted({*cells["true"]}) or shown, "predicted": columns}
    grid = pd.MultiIndex.from_product([*map(list, axes.values())], names=[*axes])
    cells = cells.groupby([*axes]).sum().reindex(grid, fill_value=0.0).reset_index()
    return cells.assign(
        row=cells["true"],
        column=cells["predicted"],
        text=[f"{rows:,.1f}" if evidence.weighted and 0 < rows < 100 else f"{rows:,.0f}" for rows in cells["rows"]],
        **{axis: [names[at] for at in cells[axis]] for axis in ("true", "predicted")},
    )


def _body(cells: pd.DataFrame, models: list[str]) -> Spec:
    few = cells["column"].nunique() <= 3
    width = max(72 if few else 24, 7 * int(cells["text"].str.len().max()) + 4)
    slanted = 7 * cells["predicted"].str.len().max() > width

    def axis(name: str, order: str, title: str, angle: int) -> Spec:
        looks = {"labelAngle": angle, "labelLimit": 110, "ticks": False, "domain": False, "labelPadding": 4}
        return {"field": name, "type": "nominal", "title": title, "sort": {"field": order, "op": "min"}, "axis": looks}

    # Opaque and light, so that dark figures read on it whatever the page's background.
    shade = {"field": "share", "type": "quantitative", "scale": {"domain": [0, 1], "range": ["#eef5f4", "#5cc4b2"]}}
    faint = {"condition": {"test": "datum.rows > 0", "value": 1}, "value": 0.6}
    figures = {"type": "text", "fontSize": 11, "color": "#1a1a1a"}
    return {
        "data": data(cells),
        "facet": {"column": {"field": "model", "type": "nominal", "title": None, "sort": models}},
        "spec": {
            "width": {"step": width},
            "height": {"step": 48 if few else 24},
            "encoding": {
                "x": axis("predicted", "column", "Predicted", -45 if slanted else 0),
                "y": axis("true", "row", "True", 0),
                "tooltip": tooltip(cells[["model", "true", "predicted", "share"]]),
            },
            "layer": [
                {"mark": {"type": "rect"}, "encoding": {"fill": shade | {"legend": None}}},
                {"mark": figures, "encoding": {"text": {"field": "text"}, "opacity": faint}},
            ],
        },
    }
