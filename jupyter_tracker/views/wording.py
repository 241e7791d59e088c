"""Plain sentences about a cell, and about where a model really differs from the baseline."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from jupyter_tracker.analysis.comparison import Block
from jupyter_tracker.analysis.measurement import TOO_FEW
from jupyter_tracker.analysis.verdicts import difference, gain
from jupyter_tracker.metrics.catalog import Metric
from jupyter_tracker.metrics.counts import Ratio
from jupyter_tracker.views.layout import Layout, Place, Rows
from jupyter_tracker.views.numbers import Notation, counted
from jupyter_tracker.views.shapes.table import Summary

_COHORTS_NAMED = 2


def explain(layout: Layout, place: Place, metric: Metric, write: Notation, reference: float) -> str:
    """`reference` is what the cell is compared with, or NaN."""
    block, at = place.block, (place.model, place.cohort)
    grid, judgment = block.measurement.grids[metric.id], block.judgments[metric.id]
    value, note, withheld = grid.values[at], grid.notes[at], grid.withheld[at]
    if math.isnan(value):
        return f"{metric.label} is undefined: {str(note).removesuffix('.')}."
    details = [] if math.isnan(grid.low[at]) else [f"95% interval {write(grid.low[at])} to {write(grid.high[at])}"]
    if not math.isnan(grid.spread[at]):
        over = "its members" if block.standings[place.model].members else "folds"
        details.append(f"standard deviation {write(grid.spread[at])} over {over}")
    size = counted(int(block.measurement.sizes[place.cohort]), "row")
    text = f"{metric.label} is {write(value)} on {size}" + (f" ({'; '.join(details)})" if details else "")
    text += f"; {note}." if note else "."
    if math.isnan(reference):
        return text
    change, against = float(difference(value, reference)), "the reference" if layout.reference else "the baseline"
    how = f"{write.size(change)} {'above' if change > 0 else 'below'}" if change else "the same as"
    text += f" That is {how} {against}'s {write(reference)}"
    if layout.reference:
        unpaired = layout.is_unpaired(block, place.cohort)
        return text + (
            ", on other rows, and untested." if unpaired else ", and untested; only the baseline is tested against."
        )
    if math.isnan(grid.p[at]):
        return text + (f"; {withheld}." if withheld else ".")
    q = judgment.q[at]
    test = f"95% interval of the change {write.signed(grid.delta_low[at])} to {write.signed(grid.delta_high[at])}"
    test += ", q < 0.001" if q < 0.001 else f", q = {q:.3f}"
    conclusion = {"better": "really better", "worse": "really worse"}.get(judgment.verdict[at])
    if withheld:
        conclusion = "too few rows to tell" if withheld == TOO_FEW else withheld
    return f"{text}: {conclusion or 'this could be noise'} ({test})."


@dataclass(frozen=True)
class _Findings:
    """One model's real changes in one direction and one metric, the largest first."""

    metric: Metric
    places: list[Place]
    sizes: list[float]

    def __str__(self) -> str:
        named = [
            f"{place.key.cohort} ({self._amount(size)})"
            for place, size in zip(self.places[:_COHORTS_NAMED], self.sizes, strict=False)
        ]
        more = len(self.places) - len(named)
        return f"{_in_sentence(self.metric)} on {_joined([*named, *[f'{more:,} more'] * bool(more)])}"

    def _amount(self, size: float) -> str:
        if isinstance(self.metric.estimator, Ratio):
            return f"{100 * size:.1f} points" if size >= 0.0005 else "under 0.1 points"
        return f"by {Notation([size]).size(size)}"


def summaries(layout: Layout, metrics: list[Metric]) -> list[Summary]:
    """The worst first: by the first metric that is shown, then by the next."""
    ranked = [pair for rows in layout.sections for pair in _of_dataset(layout, rows, metrics)]
    return [summary for _, summary in sorted(ranked, key=lambda pair: pair[0])]


def _of_dataset(layout: Layout, rows: Rows, metrics: list[Metric]) -> Iterator[tuple[list[float], Summary]]:
    block, comparison = rows.block, layout.comparison
    if layout.reference or comparison.baseline not in block.models:
        return
    models, cohorts = comparison.places(block)
    metrics, shown = [metric for metric in metrics if block.dataset.has(metric)], np.array(cohorts)
    for model in models:
        verdicts = [block.judgments[metric.id].verdict[model, shown] for metric in metrics]
        if block.standings[model].members:
            yield from _of_family(block, model, metrics, shown)
        if not any(verdict.any() for verdict in verdicts):
            continue
        found: dict[str, list[_Findings]] = {"worse": [], "better": []}
        rank = []
        for metric, verdict in zip(metrics, verdicts, strict=True):
            values = block.measurement.grids[metric.id].values
            sizes = np.abs(gain(metric, values[model, shown], values[block.models.index(comparison.baseline), shown]))
            for direction, findings in found.items():
                real = sorted(np.flatnonzero(verdict == direction).tolist(), key=lambda at: -sizes[at])
                if real:
                    findings.append(
                        _Findings(metric, [Place(block, model, cohorts[at]) for at in real], sizes[real].tolist())
                    )
            rank.append(-float(sizes[verdict == "worse"].max(initial=0)))
        first = next(iter(found["worse"] + found["better"]), None)
        withheld = np.array([block.measurement.grids[metric.id].withheld[model, shown] for metric in metrics])
        few = (withheld == TOO_FEW)[np.array(verdicts) == "unclear"].all()
        neither = (
            "There are too few rows to tell." if few else "No change from the baseline is clearly more than noise."
        )
        summary = Summary(
            model=block.models[model].label,
            dataset=block.dataset.name,
            worse=_sentence("Worse", found["worse"]),
            better=_sentence("Better", found["better"]),
            neither="" if first else neither,
            first=first.places[0].key if first else None,
            first_metric=first.metric.id if first else None,
        )
        yield [*rank, not first], summary


def _of_family(block: Block, mean: int, metrics: list[Metric], shown: Any) -> Iterator[tuple[list[float], Summary]]:
    """Its mean has no verdict, but a regression in its members must not be folded out of sight."""
    family = block.models[mean]
    members = [at for at, model in enumerate(block.models) if model.family == family.name and model.label == model.name]
    for number, metric in enumerate(metrics):
        counts = (block.judgments[metric.id].verdict[np.ix_(members, shown)] == "worse").sum(axis=0)
        if counts.any():
            key = Place(block, mean, int(shown[counts.argmax()])).key
            worse = f"{counts.max()} of its {len(members)} members are worse in {_in_sentence(metric)} on {key.cohort}."
            about = {"model": family.label, "dataset": key.dataset, "worse": worse, "better": "", "neither": ""}
            yield [0] * number + [-1e-300], Summary(**about, first=key, first_metric=metric.id)
            return


def _sentence(opening: str, findings: list[_Findings]) -> str:
    if not findings:
        return ""
    rest = _joined([_in_sentence(each.metric) for each in findings[1:]])
    return f"{opening} in {findings[0]}{f'; also in {rest}' if rest else ''}."


def _in_sentence(metric: Metric) -> str:
    label = metric.label
    return (
        label[0].lower() + label[1:]
        if label[1:2].islower() and not label.startswith("Brier") and metric.from_catalog
        else label
    )


def _joined(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
