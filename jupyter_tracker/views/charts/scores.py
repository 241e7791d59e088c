"""The charts of a classifier's scores, for one class against the rest."""

import numpy as np
import pandas as pd

from jupyter_tracker.analysis.curves import Points, calibration, histogram
from jupyter_tracker.analysis.evidence import Evidence, Side
from jupyter_tracker.views.charts import drawing as draw
from jupyter_tracker.views.charts.drawing import Drawing, Inks, Spec

_BINS = 25


def score_drawings(evidence: Evidence, inks: Inks) -> list[Drawing]:
    """None where neither model has scores."""
    if not evidence.sweeps:
        return []
    charts = _Charts(evidence, inks)
    return [charts.roc(), charts.precision_recall(), charts.calibration(), charts.distributions()]


class _Charts:
    def __init__(self, evidence: Evidence, inks: Inks) -> None:
        self.evidence, self.inks = evidence, inks
        self.label = str(evidence.labels[evidence.focus])
        self.names = [side.name for side in evidence.sides]
        self.scored = [(side, side.scores) for side in evidence.sides if side.scores is not None]
        self.positives = float(evidence.weights @ evidence.positive)
        self.negatives = float(evidence.weights @ ~evidence.positive)

    def roc(self) -> Drawing:
        title = f"ROC curve for {self.label}"
        if not (self.positives and self.negatives):
            return Drawing("roc", title, self._one_sided())
        frame = draw.by_model({name: sweep.roc() for name, sweep in self.evidence.sweeps.items()})
        x, y = "false_positive_rate", "true_positive_rate"
        layers = [draw.guide(x, y, (0, 0), (1, 1)), draw.model_lines(self.names, frame, self.inks), *self._own(x, y)]
        description = "Nearer the top left is better. The marks are the models' own predictions."
        body = _square(layers, {x: "False positive rate", y: "True positive rate"})
        return Drawing("roc", title, description, body, frame)

    def precision_recall(self) -> Drawing:
        title = f"Precision and recall for {self.label}"
        if not self.positives:
            return Drawing("precision_recall", title, self._one_sided())
        frame = draw.by_model({name: sweep.precision_recall() for name, sweep in self.evidence.sweeps.items()})
        chance = self.positives / (self.positives + self.negatives)
        # Steps, since a straight line between two points would claim a precision that no threshold has.
        starts = frame.groupby("model", sort=False).head(1).assign(recall=0.0)
        layers = [
            draw.guide("recall", "precision", (0, chance), (1, chance)),
            draw.model_lines(self.names, pd.concat([starts, frame]), self.inks, interpolate="step-before"),
            *self._own("recall", "precision"),
        ]
        description = "Nearer the top right is better. The level line is what guessing gives."
        body = _square(layers, {"recall": "Recall", "precision": "Precision"})
        return Drawing("precision_recall", title, description, body, frame)

    def calibration(self) -> Drawing:
        title, evidence = f"Calibration for {self.label}", self.evidence
        curves = {
            side.name: calibration(scores, evidence.positive, evidence.weights)
            for side, scores in self.scored
            if side.are_probabilities
        }
        lacking = "".join(f" {side.name} has no probabilities." for side, _ in self.scored if side.name not in curves)
        if not curves:
            return Drawing("calibration", title, lacking.strip())
        frame = draw.by_model(curves)
        layers = [
            draw.guide("predicted", "observed", (0, 0), (1, 1)),
            draw.model_lines(self.names, frame, self.inks),
            *draw.model_points(self.names, frame, self.inks),
        ]
        description = f"In ten bins. On the diagonal, the probabilities can be taken at face value.{lacking}"
        body = _square(layers, {"predicted": "Mean probability", "observed": "Observed share"})
        return Drawing("calibration", title, description, body, frame)

    def distributions(self) -> Drawing:
        evidence, parts = self.evidence, []
        groups = {f"Truly {self.label}": evidence.positive, "The other rows": ~evidence.positive}
        # The probabilities of a rare class would all fall into the first bin of 0 to 1.
        top = max((scores.max() for side, scores in self.scored if side.are_probabilities), default=0) or 1.0
        for side, scores in self.scored:
            low, high = (0.0, top) if side.are_probabilities else (scores.min(), scores.max())
            for group, rows in groups.items():
                if rows.any():
                    bins = histogram(scores[rows], evidence.weights[rows], low, high, _BINS)
                    parts.append(pd.DataFrame({"model": side.name, "group": group, **bins}))
        frame = pd.concat(parts, ignore_index=True)
        colors = [self.inks.model, self.inks.baseline]
        looks = draw.keyed("group", [*groups], [*frame["group"]], stroke=colors, fill=[f"{colors[0]}88", "transparent"])
        body = {
            "data": draw.data(draw.stairs(frame, "model", "group")),
            "facet": {"column": {"field": "model", "type": "nominal", "title": None, "sort": self.names}},
            "resolve": {"scale": {"x": "independent"}},
            "spec": {
                **draw.SIZE,
                "mark": {"type": "area", "interpolate": "step-after", "opacity": 1, "strokeWidth": 1.5},
                "encoding": {
                    "x": draw.number("at", "Score"),
                    "y": draw.shares("Share of the group"),
                    "tooltip": draw.tooltip(frame),
                    **looks,
                },
            },
        }
        description = "The less the shaded rows overlap the others, the better the score tells them apart."
        return Drawing("scores", f"Scores for {self.label}", description, body, frame)

    def _one_sided(self) -> str:
        return f"{'Every' if self.positives else 'No'} row of the cohort is truly {self.label}, so there is no curve."

    def _own(self, x: str, y: str) -> list[Spec]:
        frame = draw.by_model({side.name: self._rates(side) for side in self.evidence.sides})
        return draw.model_points(self.names, frame[["model", x, y]].dropna(), self.inks)

    def _rates(self, side: Side) -> Points:
        evidence = self.evidence
        selected = evidence.weights * (side.prediction == evidence.focus)
        hits, false_alarms = (np.array([selected @ rows]) for rows in (evidence.positive, ~evidence.positive))
        with np.errstate(invalid="ignore"):
            return {
                "false_positive_rate": false_alarms / self.negatives,
                "true_positive_rate": hits / self.positives,
                "recall": hits / self.positives,
                "precision": hits / (hits + false_alarms),
            }


def _square(layers: list[Spec], titles: dict[str, str]) -> Spec:
    x, y = (draw.number(name, title, (0, 1)) for name, title in titles.items())
    return {**draw.SIZE, "encoding": {"x": x, "y": y}, "layer": layers}
