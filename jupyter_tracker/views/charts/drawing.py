"""What all charts share: their inks, their parts, and the step from a drawing to a spec."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from jupyter_tracker.analysis.curves import Points
from jupyter_tracker.views.exports import frame_rows
from jupyter_tracker.views.shapes.detail import Chart, ChartId, Theme

Spec = dict[str, Any]

SIZE = {"width": 220, "height": 190}
_NARROW_PER_LINE = 3
_KEYED = ("color", "fill", "stroke", "shape", "strokeDash", "size", "opacity", "fillOpacity")


@dataclass(frozen=True)
class Inks:
    text: str
    model: str
    baseline: str
    """Gray, since blue and orange mean better and worse."""


INKS: dict[Theme | None, Inks] = {
    "light": Inks("#333333", "#12806e", "#666666"),
    "dark": Inks("#dddddd", "#3cc9b0", "#b0b0b0"),
    # A cell's output is saved once and seen under any theme.
    None: Inks("#7b7b7b", "#1f9e89", "#858585"),
}


@dataclass(frozen=True)
class Drawing:
    id: ChartId
    title: str
    description: str
    """How to read it, or why it has no body."""
    body: Spec | None = None
    frame: pd.DataFrame = field(default_factory=pd.DataFrame)
    """Its figures."""

    def chart(self, inks: Inks) -> Chart:
        spec = self.body and _whole(self.body | {"description": f"{self.title}. {self.description}"}, inks)
        return Chart(id=self.id, title=self.title, description=self.description, spec=spec)


def sheet(drawings: Sequence[Drawing], inks: Inks) -> Spec | None:
    """All that have a body as one spec, with their titles. The wide ones get a line each."""
    lines: list[list[Spec]] = []
    room = 0
    for drawing in drawings:
        if drawing.body:
            narrow = drawing.body.get("width") == SIZE["width"]
            subtitle = textwrap.wrap(drawing.description, 48 if narrow else 100)
            titled = drawing.body | {"title": {"text": drawing.title, "subtitle": subtitle, "anchor": "start"}}
            if narrow and room:
                lines[-1].append(titled)
            else:
                lines.append([titled])
            room = (room or _NARROW_PER_LINE) - 1 if narrow else 0
    apart = {"spacing": 28, "resolve": {"scale": dict.fromkeys(_KEYED, "independent")}}
    return _whole({"vconcat": [{"hconcat": line, **apart} for line in lines], **apart}, inks) if lines else None


def _whole(body: Spec, inks: Inks) -> Spec:
    text = {"labelColor": inks.text, "titleColor": inks.text, "labelFontSize": 11, "titleFontWeight": "normal"}
    lines = {"gridColor": "rgba(128, 128, 128, 0.18)", "domainColor": "gray", "tickColor": "gray"}
    config = {
        "view": {"stroke": None},
        "axis": text | lines,
        "legend": text | {"orient": "bottom", "labelLimit": 260, "symbolOpacity": 1, "offset": 10},
        "header": text | {"labelFontSize": 12, "labelFontWeight": "bold", "labelLimit": 260},
        "title": {"color": inks.text, "subtitleColor": inks.text, "subtitleFontSize": 11, "offset": 8},
        "text": {"color": inks.text},
    }
    schema = "https://vega.github.io/schema/vega-lite/v5.json"
    return {"$schema": schema, "background": "transparent", "config": config, **body}


def by_model(points: Mapping[str, Points]) -> pd.DataFrame:
    frames = [pd.DataFrame({"model": name, **columns}) for name, columns in points.items()]
    return pd.concat(frames, ignore_index=True)


def data(frame: pd.DataFrame) -> Spec:
    return {"values": [dict(zip(frame.columns, row, strict=True)) for row in frame_rows(frame)]}


def number(name: str, title: str, domain: Sequence[float] | None = None) -> Spec:
    scale = {"zero": False} if domain is None else {"domain": list(domain)}
    return {"field": name, "type": "quantitative", "title": title, "scale": scale, "axis": {"tickCount": 5}}


def tooltip(frame: pd.DataFrame) -> list[Spec]:
    formats = {"f": {"type": "quantitative", "format": ",.4~r"}, "i": {"type": "quantitative", "format": ","}}
    return [
        {"field": name, "title": str(name).replace("_", " "), **formats.get(kind.kind, {"type": "nominal"})}
        for name, kind in frame.dtypes.items()
    ]


def keyed(name: str, values: Sequence[str], drawn: Sequence[str], **ranges: Sequence[Any]) -> Spec:
    """Channels that tell a field's values apart under one legend. A value keeps its look if another is absent."""
    places = [place for place, value in enumerate(values) if value in drawn]
    return {
        channel: {
            "field": name,
            "type": "nominal",
            "title": None,
            "scale": {"domain": [values[at] for at in places], "range": [looks[at] for at in places]},
        }
        for channel, looks in ranges.items()
    }


def model_lines(names: Sequence[str], frame: pd.DataFrame, inks: Inks, **mark: Any) -> Spec:
    """The model solid and the baseline dashed, each through its points in the frame's order."""
    looks = keyed("model", names, [*frame["model"]], color=[inks.model, inks.baseline], strokeDash=[[1, 0], [5, 3]])
    looks["color"]["legend"] = {"symbolType": "stroke", "symbolSize": 400, "direction": "vertical"}
    return {
        "data": data(frame.reset_index(drop=True).reset_index(names="order")),
        "mark": {"type": "line", "strokeWidth": 2, **mark},
        "encoding": looks | {"order": {"field": "order", "type": "quantitative"}, "tooltip": tooltip(frame)},
    }


def model_points(names: Sequence[str], frame: pd.DataFrame, inks: Inks) -> list[Spec]:
    """Marks on the lines: discs for the model, and hollow squares for the baseline."""
    looks = [{"color": inks.model, "filled": True}, {"color": inks.baseline, "shape": "square", "filled": False}]
    return [
        {
            "data": data(frame[frame["model"] == name]),
            "mark": {"type": "point", "size": 55, "opacity": 1, **look},
            "encoding": {"tooltip": tooltip(frame)},
        }
        for name, look in zip(names, looks, strict=False)
    ]


def guide(x: str, y: str, start: tuple[float, float], end: tuple[float, float]) -> Spec:
    """A faint straight line to judge by."""
    return {
        "data": {"values": [dict(zip((x, y), point, strict=True)) for point in (start, end)]},
        "mark": {"type": "line", "color": "gray", "strokeWidth": 1, "opacity": 0.6},
    }


def stairs(bins: pd.DataFrame, *groups: str) -> pd.DataFrame:
    """A histogram's outline: its bins, and a last corner at each group's upper end."""
    ends = bins.groupby(list(groups), sort=False).tail(1)
    return pd.concat([bins.assign(at=bins["from"]), ends.assign(at=ends["to"])], ignore_index=True)


def shares(title: str) -> Spec:
    """A histogram's vertical axis."""
    return number("share", title) | {"scale": {"zero": True}, "stack": None, "axis": {"format": "~%", "tickCount": 5}}
