"""One model's changes from the baseline over all cohorts, with their intervals."""

import pandas as pd

from jupyter_tracker.analysis.verdicts import gain
from jupyter_tracker.metrics.catalog import Metric
from jupyter_tracker.views.charts import drawing as draw
from jupyter_tracker.views.charts.drawing import Drawing, Inks, Spec
from jupyter_tracker.views.html import HUES
from jupyter_tracker.views.numbers import counted

_VERDICTS = ["worse", "better", "unclear", "no verdict"]
_SHAPES = ["triangle-down", "triangle-up", "circle", "square"]
_SHOWN = ["cohort", "n", "value", "baseline_value", "delta", "delta_low", "delta_high", "q", "verdict"]


def forest_drawing(changes: pd.DataFrame, metric: Metric, cohort: str, unpaired: str, inks: Inks) -> Drawing:
    """`changes` is what `cohort_changes` gives, and `cohort` the one to stress."""
    title = f"{metric.label}: change in each cohort"
    if unpaired:
        return Drawing("forest", title, f"{unpaired}, so there are no changes.")
    frame = changes.dropna(subset="delta")
    if frame.empty:
        return Drawing("forest", title, f"In no cohort do both models have a value for {metric.label}.")
    gains = gain(metric, frame["value"].to_numpy(), frame["baseline_value"].to_numpy())
    frame = frame.assign(gain=gains).sort_values(["gain", "delta"], ignore_index=True)[_SHOWN].astype({"n": int})
    description = "Lines are paired 95% intervals. A verdict also allows for the number of cohorts."
    if frame["delta_low"].isna().all():
        description = "These changes have no intervals, and so no verdicts."
    if left_out := len(changes) - len(frame):
        description += f" Left out: {counted(left_out, 'cohort')} where the change is undefined."
    points = frame.assign(verdict=frame["verdict"].astype(object).fillna(_VERDICTS[-1]))
    colors = [f"rgb({HUES['worse']})", f"rgb({HUES['better']})", inks.baseline, inks.baseline]
    looks = draw.keyed("verdict", _VERDICTS, [*points["verdict"]], color=colors, shape=_SHAPES)
    x: Spec = draw.number("delta", f"{metric.label}, model − baseline") | {"scale": {"zero": True, "padding": 8}}
    # Below a long list, the axis would be out of sight of the worst cohorts, which come first.
    x["axis"]["orient"] = "top" if len(points) > 15 else "bottom"
    y = {
        "field": "cohort",
        "type": "nominal",
        "title": None,
        "sort": None,
        "scale": {"domain": [*points["cohort"]]},
        "axis": {"labelLimit": 220, "ticks": False, "domain": False, "labelPadding": 6},
    }
    band = {"type": "bar", "color": "gray", "opacity": 0.15, "x": 0, "x2": "width"}
    interval = {"x": x | {"field": "delta_low"}, "x2": {"field": "delta_high"}, "y": y, "color": looks["color"]}
    layers = [
        {"data": draw.data(points.loc[points["cohort"] == cohort, ["cohort"]]), "mark": band, "encoding": {"y": y}},
        {"data": {"values": [{"delta": 0}]}, "mark": {"type": "rule", "color": "gray"}, "encoding": {"x": x}},
        {"mark": {"type": "rule", "strokeWidth": 2}, "encoding": interval},
        {
            "mark": {"type": "point", "filled": True, "size": 80, "opacity": 1},
            "encoding": {"x": x, "y": y, "tooltip": draw.tooltip(points), **looks},
        },
    ]
    body = {"data": draw.data(points), "width": 420, "height": {"step": 20}, "layer": layers}
    return Drawing("forest", title, description, body, frame)
