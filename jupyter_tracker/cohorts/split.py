"""Makes one cohort for each value, bin or combination of them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.cohorts.columns import Column, clean, find_name
from jupyter_tracker.cohorts.tree import Condition, condition, group
from jupyter_tracker.cohorts.writer import write
from jupyter_tracker.errors import TrackerError, not_found

MAX_PARTS = 1_000
_MOST_UNBINNED = 10
_DEFAULT_BINS = 4


@dataclass(frozen=True)
class Part:
    name: str
    rule: str
    rows: int


_Choice = tuple[str, list[Condition]]


def split(table: Mapping[str, Column], names: Sequence[str], bins: int | None = None) -> list[Part]:
    """The combinations that occur. They never overlap, and together they hold every row."""
    if not names:
        raise TrackerError("Name at least one column to split by.")
    if bins is not None and not (isinstance(bins, int | np.integer) and 2 <= bins <= MAX_PARTS):
        raise TrackerError(
            f"The number of bins must be between 2 and {MAX_PARTS:,}, not {bins}. For edges of your own, write rules."
        )
    combinations: list[list[_Choice]] = [[]]
    combination: Any = 0
    for given in dict.fromkeys(names):
        if (name := find_name(given, table)) is None:
            raise not_found("column", given, table)
        choices, chosen = choices_of(name, table[name], bins)
        seen, combination, sizes = np.unique(
            combination * len(choices) + chosen, return_inverse=True, return_counts=True
        )
        _check_count(len(seen), ", ".join(names))
        combinations = [[*combinations[code // len(choices)], choices[code % len(choices)]] for code in seen]
    parts: dict[str, Part] = {}
    for combined, size in zip(combinations, sizes, strict=True):
        name = clean(re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", ", ".join(label for label, _ in combined))[:180])
        name = f"{name} ({len(parts) + 1})" if name in parts else name
        rule = write(group("and", [test for _, tests in combined for test in tests]))
        parts[name] = Part(name, rule, int(size))
    return list(parts.values())


def _check_count(count: int, by: str) -> None:
    if count > MAX_PARTS:
        raise TrackerError(
            f"Splitting by {by} would make {count:,} cohorts, and the limit is {MAX_PARTS:,}. "
            "Choose fewer or coarser columns."
        )


def choices_of(name: str, column: Column, bins: int | None) -> tuple[list[_Choice], NDArray[np.intp]]:
    """The column's values or bins, then missing, and which of them each row has."""
    if column.kind == "other":
        raise TrackerError(f"{name} holds objects that cannot be compared. Split by another column.")
    values, _ = column.counts()
    if column.kind in ("number", "date") and len(values) > (bins or _MOST_UNBINNED):
        edges = _edges(column, values, bins or _DEFAULT_BINS)
        choices = [_bin(name, column, low, high) for low, high in zip([None, *edges], [*edges, None], strict=True)]
        chosen = np.searchsorted(edges, column.values)
    else:
        _check_count(len(values), name)
        operands = [column.operand(value) for value in values]
        choices = [(f"{name} = {operand.text}", [condition(name, "==", operand)]) for operand in operands]
        order = np.argsort(values)
        chosen = np.append(order, 0)[np.searchsorted(values[order], column.values)]
    missing = (f"{name} is missing", [condition(name, "is missing")])
    return [*choices, missing], np.where(column.present, chosen, len(choices))


def _edges(column: Column, distinct: NDArray[Any], bins: int) -> NDArray[Any]:
    """Upper ends of all bins but the last. Each is a value of the column, so its text is exact."""
    ordered = np.sort(column.values[column.present])
    quantiles = ordered[(np.arange(1, bins) * len(ordered) - 1) // bins]
    return np.unique(np.minimum(quantiles, distinct[-2]))


def _bin(name: str, column: Column, low: Any, high: Any) -> _Choice:
    above = [] if low is None else [condition(name, ">", column.operand(low))]
    below = [] if high is None else [condition(name, "<=", column.operand(high))]
    ends = [_short(test.operands[0].text) for test in above + below]
    label = f"{ends[0]} < {name} ≤ {ends[1]}" if above and below else f"{name} {'>' if above else '≤'} {ends[0]}"
    return label, above + below


def _short(text: str) -> str:
    """Six digits of a long fraction are enough for a name; the rule keeps them all."""
    whole, point, fraction = text.partition(".")
    return f"{float(text):.{max(6, len(whole))}g}" if point and fraction.isdigit() and ":" not in text else text
