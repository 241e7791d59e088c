"""What the cohort editor shows about a dataset and a draft rule."""

from collections.abc import Mapping

import numpy as np
import pyarrow.compute as pc

from jupyter_tracker.cohorts.columns import Column, Mask, clean
from jupyter_tracker.cohorts.masks import OPERATORS, absent_values, mask
from jupyter_tracker.cohorts.parser import parse
from jupyter_tracker.cohorts.split import choices_of
from jupyter_tracker.cohorts.tree import Group
from jupyter_tracker.cohorts.writer import write
from jupyter_tracker.errors import RuleError
from jupyter_tracker.metrics.task import Truth
from jupyter_tracker.views.shapes.editor import ColumnEntry, LabelShare, RuleFault, RulePreview, ValueCount, ValueList

_MOST_VALUES = 200
_MOST_LABELS = 8


def column_entry(name: str, column: Column, is_target: bool) -> ColumnEntry:
    values = np.unique(column.values[column.present])
    ranged = column.kind in ("number", "date") and len(values) > 0
    return ColumnEntry(
        name=name,
        kind=column.kind,
        is_target=is_target,
        missing=int(np.count_nonzero(~column.present)),
        distinct=len(values),
        low=column.operand(values[0]).text if ranged else None,
        high=column.operand(values[-1]).text if ranged else None,
        operators=OPERATORS[column.kind],
    )


def value_list(column: Column, search: str) -> ValueList:
    """Text by falling frequency, and other values in their own order."""
    values, counts = column.counts()
    if column.kind == "other":
        return ValueList(values=[], more=0)
    if search := clean(search):
        texts = column.levels.take(values) if column.kind == "text" else values.astype(str)
        found = pc.match_substring(texts, search[:200], ignore_case=True).to_numpy(zero_copy_only=False)
        values, counts = values[found], counts[found]
    commonest = np.argsort(-counts, kind="stable")[:_MOST_VALUES]
    shown = commonest if column.kind == "text" else np.sort(commonest)
    listed = [ValueCount(operand=column.operand(values[at]), rows=int(counts[at])) for at in shown]
    return ValueList(values=listed, more=len(values) - len(listed))


def rule_preview(draft: str | Group, table: Mapping[str, Column] | None, truth: Truth | None) -> RulePreview:
    text, tree = (draft, None) if isinstance(draft, str) else ("", draft)
    rows, warnings, fault = None, [], None
    try:
        text = text if tree is None else write(tree)
        rule = parse(text)
        tree = tree or rule.tree
        if table is not None:
            rows, warnings = mask(rule, table), absent_values(rule, table)
    except RuleError as error:
        fault = RuleFault(message=error.reason, start=error.start, end=error.end)
    return RulePreview(
        text=text,
        tree=tree,
        rows=None if rows is None else int(np.count_nonzero(rows)),
        total=None if truth is None else len(truth.target),
        mix=[] if rows is None or truth is None else _label_mix(truth, rows),
        fault=fault,
        warnings=warnings,
    )


def _label_mix(truth: Truth, rows: Mask) -> list[LabelShare]:
    codes, labels = truth.target, [str(label) for label in truth.classes]
    if truth.task == "regression":
        choices, codes = choices_of("target", Column("number", truth.target, np.ones(len(rows), bool)), 4)
        labels = [label for label, _ in choices[:-1]]
    inside, overall = (np.bincount(some, minlength=len(labels)) for some in (codes[rows], codes))
    parts = [(label, int(inside[at]), int(overall[at])) for at, label in enumerate(labels)]
    if len(parts) > _MOST_LABELS:
        parts.sort(key=lambda part: -part[1])
        rest = parts[_MOST_LABELS - 1 :]
        parts[_MOST_LABELS - 1 :] = [(f"{len(rest):,} others", sum(p[1] for p in rest), sum(p[2] for p in rest))]
    size = max(1, int(inside.sum()))
    return [
        LabelShare(label=label, rows=own, share=own / size, overall_share=every / len(codes))
        for label, own, every in parts
    ]
