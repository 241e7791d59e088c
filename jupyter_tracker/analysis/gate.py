"""Holds a model's figures against a gate's limits. Only evidence passes: where it is lacking, nothing is decided."""

import math
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from jupyter_tracker.analysis.rules import Limit, Rule
from jupyter_tracker.analysis.verdicts import gain
from jupyter_tracker.metrics.catalog import Metric

Status = Literal["pass", "fail", "inconclusive"]
WORST_FIRST: tuple[Status, ...] = ("fail", "inconclusive", "pass")

COLUMNS = [
    "model", "dataset", "cohort", "metric", "limit", "bound", "status", "reason", "n", "value", "low", "high",
    "baseline_value", "delta", "delta_low", "delta_high", "q", "verdict",
]  # fmt: skip


@dataclass(frozen=True)
class Check:
    model: str
    baseline: str | None
    """None if no rule needs one."""
    rules: list[Rule]
    """Each with its cohorts."""
    definitions: dict[str, str | None]
    """Each cohort's rule at the time. None for `All`, and for a name that is unknown."""
    findings: pd.DataFrame
    """One row per dataset, limit and cohort."""
    notes: list[str]

    @property
    def status(self) -> Status:
        found = {*self.findings["status"]}
        return next((status for status in WORST_FIRST if status in found), "inconclusive")


def decide(metric: Metric, limit: Limit, bound: float, cell: Any, same: bool, taint: str) -> tuple[Status, str]:
    """`cell` is a row of `cohort_changes`. `same` says that the metric reads equal arrays for both models there.

    `taint` is why no figure of theirs can be trusted to pass, or empty.
    """
    if math.isnan(cell.value):
        return "inconclusive", cell.note
    if limit == "max_drop" and math.isnan(cell.baseline_value):
        return "inconclusive", f"for the baseline, {cell.baseline_note}"
    if pd.notna(cell.withheld):
        return "inconclusive", cell.withheld
    status, reason = _drop(metric, bound, cell, same) if limit == "max_drop" else _level(limit, bound, cell)
    return ("inconclusive", taint) if taint and status != "fail" else (status, reason)


def _drop(metric: Metric, allowed: float, cell: Any, same: bool) -> tuple[Status, str]:
    # From 0.9 to 0.89 is a drop of 0.01, whatever the last bits of the subtraction say.
    beyond = -gain(metric, cell.value, cell.baseline_value) - allowed > 1e-13 * abs(cell.value)
    if beyond and cell.verdict == "worse":
        return "fail", "really worse, by more than is allowed"
    if same:
        return "pass", "both models answer these rows alike"
    if not beyond and _largest_drop(metric, cell) <= allowed:
        return "pass", "the interval rules out a larger drop"
    if beyond:
        return "inconclusive", "worse by more than is allowed, but that may be chance"
    return "inconclusive", "the interval does not rule out a larger drop"


def _largest_drop(metric: Metric, cell: Any) -> float:
    """That the intervals leave possible. NaN where there are none."""
    if metric.better != "zero":
        return float(cell.delta_high if metric.better == "lower" else -cell.delta_low)
    # How much farther from zero the model can be. On each side of zero, it is the smaller of two bounds:
    # |new| - |old| is at most the change toward that side, and at most the far end less the baseline's near end.
    nearest = np.max([0, cell.baseline_low, -cell.baseline_high])
    sides = [(cell.delta_high, cell.high), (-cell.delta_low, -cell.low)]
    return float(np.max([np.minimum(change, end - nearest) for change, end in sides]))


def _level(limit: Limit, bound: float, cell: Any) -> tuple[Status, str]:
    if limit == "floor":
        clear, short, good, bad = cell.low >= bound, cell.high < bound, "above", "below"
    else:
        clear, short, good, bad = cell.high <= bound, cell.low > bound, "below", "above"
    if short:
        return "fail", f"the whole interval is {bad} the {limit}"
    if clear:
        return "pass", f"the whole interval is {good} the {limit}"
    return "inconclusive", f"the interval does not rule out a value {bad} the {limit}"
