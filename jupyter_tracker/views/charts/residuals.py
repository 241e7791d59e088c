"""The charts of a regression's errors. An error is the prediction minus the true value."""

import numpy as np
import pandas as pd

from jupyter_tracker.analysis.curves import histogram, trend
from jupyter_tracker.analysis.evidence import Evidence
from jupyter_tracker.metrics.task import Floats
from jupyter_tracker.views.charts import drawing as draw
from jupyter_tracker.views.charts.drawing import Drawing, Inks, Spec

_MOST_DOTS = 500
_BINS = 40
_ERROR = "Error (predicted − true)"


def residual_drawings(evidence: Evidence, inks: Inks) -> list[Drawing]:
    errors = {side.name: side.prediction - evidence.target for side in evidence.sides}
    rows = len(evidence.target)
    drawn = np.sort(np.random.default_rng(0).choice(rows, min(rows, _MOST_DOTS), replace=False))
    dots = draw.by_model(
        {
            side.name: {
                "true": evidence.target[drawn],
                "predicted": side.prediction[drawn],
                "error": errors[side.name][drawn],
                **({"weight": evidence.weights[drawn]} if evidence.weighted else {}),
            }
            for side in evidence.sides
        }
    )
    about = f" The dots are {_MOST_DOTS} rows drawn at random." if rows > _MOST_DOTS else ""
    about += " Heavier rows are larger." if evidence.weighted else ""
    return [
        _predicted(dots, about, inks),
        _residuals(evidence, errors, dots, about, inks),
        _distribution(evidence, errors, inks),
    ]


def _dots(dots: pd.DataFrame, inks: Inks) -> Spec:
    names = [*dots["model"].unique()]
    looks = draw.keyed("model", names, names, color=[inks.model, inks.baseline], shape=["circle", "square"])
    if "weight" in dots:
        looks["size"] = {"field": "weight", "type": "quantitative", "scale": {"range": [2, 70]}, "legend": None}
    return {
        # The model's dots go on top.
        "data": draw.data(dots[::-1]),
        "mark": {"type": "point", "size": 14, "strokeWidth": 1, "opacity": 0.45},
        "encoding": looks | {"tooltip": draw.tooltip(dots)},
    }


def _predicted(dots: pd.DataFrame, about: str, inks: Inks) -> Drawing:
    low, high = float(dots["true"].min()), float(dots["true"].max())
    body = {
        **draw.SIZE,
        "encoding": {"x": draw.number("true", "True"), "y": draw.number("predicted", "Predicted")},
        "layer": [draw.guide("true", "predicted", (low, low), (high, high)), _dots(dots, inks)],
    }
    return Drawing("predicted", "Predicted and true values", f"Nearer the diagonal is better.{about}", body, dots)


def _residuals(evidence: Evidence, errors: dict[str, Floats], dots: pd.DataFrame, about: str, inks: Inks) -> Drawing:
    means = {side.name: trend(side.prediction, errors[side.name], evidence.weights) for side in evidence.sides}
    frame, cloud = draw.by_model(means), _dots(dots, inks)
    cloud["encoding"]["shape"]["legend"] = None
    cloud["mark"]["opacity"] = 0.25
    ends = [(float(end), 0.0) for end in dots["predicted"].agg(["min", "max"])]
    body = {
        **draw.SIZE,
        "encoding": {"x": draw.number("predicted", "Predicted"), "y": draw.number("error", _ERROR)},
        "layer": [draw.guide("predicted", "error", *ends), cloud, draw.model_lines([*errors], frame, inks)],
        "resolve": {"legend": {"shape": "independent"}},
    }
    description = f"The lines are the mean error over all rows, and should stay level at 0.{about}"
    return Drawing("residuals", "Residuals", description, body, frame)


def _distribution(evidence: Evidence, errors: dict[str, Floats], inks: Inks) -> Drawing:
    # A few wild errors would squeeze all others into one bin.
    ends = np.array([np.quantile(each, [0.005, 0.995], method="nearest") for each in errors.values()])
    frame = draw.by_model(
        {name: histogram(each, evidence.weights, ends.min(), ends.max(), _BINS) for name, each in errors.items()}
    )
    lines = draw.model_lines([*errors], draw.stairs(frame, "model"), inks, interpolate="step-after")
    lines["encoding"] |= {"x": draw.number("at", _ERROR), "y": draw.shares("Share of rows")}
    lines["encoding"]["tooltip"] = draw.tooltip(frame)
    description = "Narrow and centered on 0 is better. The outermost bins include all larger errors."
    return Drawing("errors", "Distribution of errors", description, draw.SIZE | lines, frame)
