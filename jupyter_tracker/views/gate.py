"""A check's result, for a cell, a log, a program or a pull request."""

import json
import math
from dataclasses import dataclass
from typing import Any

import pandas as pd

from jupyter_tracker.analysis.gate import WORST_FIRST, Check, Status
from jupyter_tracker.errors import listing
from jupyter_tracker.views.exports import escaped, frame_rows, markdown_table
from jupyter_tracker.views.html import render_html
from jupyter_tracker.views.numbers import UNDEFINED, Notation, counted
from jupyter_tracker.views.terminal import grid, literal, render

_HEADER = ["Status", "Cohort", "Rule", "Rows", "Value", "Baseline", "Change", "95% interval", "Reason"]
_LIMITS = {"max_drop": "worse by at most", "floor": "at least", "ceiling": "at most"}


@dataclass(frozen=True, repr=False)
class CheckResult:
    """It is true only if it passes, so `assert p.check(...)` is a gate."""

    check: Check

    @property
    def status(self) -> Status:
        """That of the worst cohort."""
        return self.check.status

    @property
    def cohorts(self) -> list[str]:
        """All that were checked."""
        return list(self.check.definitions)

    @property
    def responsible(self) -> list[str]:
        """The cohorts that have the check's status, unless it passes."""
        findings = self.check.findings
        return [] if self else findings.loc[findings["status"] == self.status, "cohort"].unique().tolist()

    def __bool__(self) -> bool:
        return self.status == "pass"

    def to_frame(self) -> pd.DataFrame:
        """One row per dataset, limit and cohort."""
        return self.check.findings.copy()

    def to_json(self) -> str:
        check, findings = self.check, self.check.findings.replace([math.inf, -math.inf], math.nan)
        result = {
            "status": self.status,
            "model": check.model,
            "baseline": check.baseline,
            "responsible": self.responsible,
            "cohorts": self.cohorts,
            "definitions": check.definitions,
            "rules": [rule.written() for rule in check.rules],
            "notes": check.notes,
            "findings": [dict(zip(findings.columns, row, strict=True)) for row in frame_rows(findings)],
        }
        return json.dumps(result, indent=2)

    def to_markdown(self) -> str:
        parts = [f"**{escaped(self._heading)}**", escaped(self._summary), markdown_table(self._lines, len(_HEADER))]
        return "\n\n".join([*parts, *map(escaped, self.check.notes)]) + "\n"

    def _repr_html_(self) -> str:
        words = {"heading": self._heading, "summary": self._summary, "notes": self.check.notes}
        return render_html("check", lines=self._lines, **words)

    def __repr__(self) -> str:
        header, *lines = self._lines
        table = render(grid(header, [[*map(literal, line)] for line in lines], len(header)))
        return literal("\n".join([self._heading, self._summary, "", table, *self.check.notes])).plain

    @property
    def _heading(self) -> str:
        check = self.check
        against = f" against {check.baseline}" if check.baseline else ""
        return f"{self.status.upper()}: {check.model}{against} on {', '.join(check.findings['dataset'].unique())}"

    @property
    def _summary(self) -> str:
        if self:
            return f"Every limit holds, in {counted(len(self.cohorts), 'cohort')}."
        share = f"{len(self.responsible):,} of {counted(len(self.cohorts), 'cohort')}"
        outcome = "It fails" if self.status == "fail" else "It cannot be decided"
        return f"{outcome} in {share}: {listing(self.responsible)}."

    @property
    def _lines(self) -> list[list[str]]:
        """The header, then the findings, worst first."""
        findings = self.check.findings
        several = findings["dataset"].nunique() > 1
        notations = {
            metric: Notation([values.abs().median() if values.notna().any() else 0])
            for metric, values in findings.groupby("metric")["value"]
        }
        rows: list[Any] = sorted(findings.itertuples(), key=lambda row: WORST_FIRST.index(row.status))
        return [_HEADER, *(_line(row, notations[row.metric], several) for row in rows)]


def _line(row: Any, write: Notation, with_dataset: bool) -> list[str]:
    paired = row.limit == "max_drop"
    low, high = (row.delta_low, row.delta_high) if paired else (row.low, row.high)
    return [
        row.status,
        f"{row.cohort} ({row.dataset})" if with_dataset else row.cohort,
        f"{row.metric} {_LIMITS[row.limit]} {row.bound:.12g}",
        UNDEFINED if pd.isna(row.n) else f"{row.n:,}",
        write(row.value),
        *((write(row.baseline_value), write(row.delta)) if paired else ("", "")),
        UNDEFINED if math.isnan(low) else f"{write(low)} to {write(high)}",
        row.reason,
    ]
