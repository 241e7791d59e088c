"""Weighs the evidence that two tables hold the same rows in the same order."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from numpy.typing import NDArray

from jupyter_tracker.cohorts.columns import Column
from jupyter_tracker.inputs.alignment import is_default
from jupyter_tracker.inputs.labels import as_numbers, factorize
from jupyter_tracker.inputs.spelling import Spellings
from jupyter_tracker.metrics.task import Floats, Truth

Likeness = Literal["same", "transformed", "different"]


@dataclass
class Evidence:
    """About two tables whose targets agree."""

    agreeing: int = 0
    """Columns, and the index, that tell rows apart and line up."""
    conflicting: int = 0
    same: list[str] = field(default_factory=list)
    renamed: list[str] = field(default_factory=list)
    """The new table's columns that the dataset has under another name."""
    changed: list[str] = field(default_factory=list)
    """Shared columns whose values are not the same."""
    same_index: bool = False
    comparable: bool = True
    """False where one of the tables holds nothing but targets and a model's answers."""

    @property
    def convincing(self) -> bool:
        """Two splits that are sorted by label can agree in their targets, and in a column or two by design."""
        if self.same_index or (not self.comparable and not self.conflicting):
            return True
        return self.agreeing >= max(1, self.conflicting)


def same_targets(target: pd.Series, truth: Truth) -> bool:
    if truth.task == "regression":
        values = as_numbers(target)
        return values is not None and _close(values, truth.target)
    classes = Spellings(truth.classes)
    # The first rows turn most other datasets away, and a regression's target, before the whole is read.
    for rows in (slice(0, 100), slice(None)):
        codes, labels = factorize(target.iloc[rows])
        places = [classes.place(label) for label in labels]
        if None in places or not np.array_equal(np.array(places)[codes], truth.target[rows]):
            return False
    return True


def same_weights(first: Floats | None, second: Floats | None) -> bool:
    return first is second if first is None or second is None else _close(first, second)


def weigh(
    new: Mapping[str, Column],
    new_index: pd.Index,
    old: Mapping[str, Column],
    old_index: pd.Index,
    target: NDArray[Any],
    outputs: Collection[str],
) -> Evidence:
    """`outputs` are columns of model answers: they may speak for a match, but a changed model is no mismatch."""
    evidence = Evidence()
    for name in [name for name in new if name in old]:
        alike = likeness(new[name], old[name])
        (evidence.same if alike == "same" else evidence.changed).append(name)
        if alike == "different":
            evidence.conflicting += name not in outputs
        elif evidence.agreeing <= len(new) - len(evidence.same) + 1:
            # Once the rest cannot outvote them, further agreeing columns need no closer look.
            evidence.agreeing += _tells_rows_apart(new[name], target)

    if unmatched := [name for name in new if name not in old]:
        by_shape = {_start(old[name]): name for name in old if name not in new}
        for name in unmatched:
            twin = by_shape.get(_start(new[name]))
            if twin is not None and (alike := likeness(new[name], old[twin])) != "different":
                evidence.renamed += [name] * (alike == "same")
                evidence.agreeing += _tells_rows_apart(new[name], target)

    if not is_default(new_index) and not is_default(old_index):
        equal = new_index.equals(old_index)
        # Any two tables can have their rows numbered 800 to 999, or dated day by day.
        evidence.same_index = equal and not new_index.is_monotonic_increasing and len(new_index) > 10
        evidence.agreeing += equal
        evidence.conflicting += not equal and new_index.names == old_index.names
    if not evidence.agreeing:
        telling = [
            any(_tells_rows_apart(table[name], target) for name in table if name not in outputs) for table in (new, old)
        ]
        # Targets that are sorted into blocks agree between any two splits with the same counts.
        evidence.comparable = all(telling) or (any(telling) and _is_blocked(target))
    return evidence


def _start(column: Column) -> tuple[Any, ...]:
    values = column.values[:200][column.present[:200]]
    if column.kind == "text":
        return tuple(column.levels.take(values).to_pylist())
    # The ups and downs, which rescaling keeps.
    return tuple(np.sign(np.diff(values.astype(float))).tolist()) if np.isfinite(values.astype(float)).all() else ()


def _close(first: NDArray[Any], second: NDArray[Any]) -> bool:
    """Equal but for the last digits that a text file or single precision loses."""
    if first.dtype.kind != "f" or second.dtype.kind != "f" or np.array_equal(first, second):
        return np.array_equal(first, second)
    with np.errstate(over="ignore"):
        rounded = np.array_equal(first.astype(np.float32), second) or np.array_equal(first, second.astype(np.float32))
    return rounded or np.allclose(first, second, rtol=1e-12, atol=0)


def likeness(new: Column, old: Column) -> Likeness:
    both = new.present & old.present
    first, second = (new.values, old.values) if both.all() else (new.values[both], old.values[both])
    if new.kind == old.kind == "text":
        equal = np.array_equal(_recoded(new, old, first), second)
    else:
        equal = (new.kind == old.kind or {new.kind, old.kind} == {"number", "boolean"}) and _close(first, second)
    if equal:
        return "same" if np.array_equal(new.present, old.present) else "transformed" if both.any() else "different"
    step = max(1, len(first) // 20_000)
    first, second = first[::step], second[::step]
    return (
        "transformed"
        if len(first) > 2 and (_recoding(first, second) or _rescaling(new, old, first, second))
        else "different"
    )


def _recoded(new: Column, old: Column, codes: NDArray[Any]) -> NDArray[Any]:
    """`new`'s codes, as the codes that `old` has for the same texts."""
    levels = old.levels.cast(new.levels.type)
    if new.levels.equals(levels):
        return codes
    places: NDArray[Any] = pc.index_in(new.levels, levels).fill_null(-1).to_numpy()
    return places.take(codes)


def _recoding(first: NDArray[Any], second: NDArray[Any]) -> bool:
    """Whether each category of one column is exactly one category of the other."""
    (codes, distinct), (others, _) = pd.factorize(first), pd.factorize(second)
    runs = int(np.count_nonzero(np.diff(codes))) + 1
    return 1 < len(distinct) <= runs / 3 and np.array_equal(codes, others)


def _rescaling(new: Column, old: Column, first: NDArray[Any], second: NDArray[Any]) -> bool:
    """Whether one rises exactly where the other does. Sorted columns would, whatever their rows."""
    if not {new.kind, old.kind} <= {"number", "date"}:
        return False
    first, second = first.astype(float), second.astype(float)
    falls = int(np.count_nonzero(first[1:] < first[:-1]))
    ranked = second[np.lexsort((second, first))]
    varied = len(np.unique(second)) > len(np.unique(first)) / 2
    return 3 <= falls < len(first) - 3 and varied and bool((ranked[1:] >= ranked[:-1]).all())


def _tells_rows_apart(column: Column, target: NDArray[Any]) -> bool:
    """Not so for a constant, a row number, another spelling of the target, or groups in blocks."""
    step = max(1, len(target) // 5_000)
    values = np.where(column.present[::step], pd.factorize(column.values[::step])[0], -1)
    if column.values.dtype.kind in "iu" and column.kind == "number" and (np.diff(column.values[:5_000]) == 1).all():
        return False
    labels, distinct = pd.factorize(target[::step])
    if len(distinct) > len(labels) / 2:
        # Targets this varied determine every column, and agree only for the same rows anyway.
        return len(np.unique(values)) > 1
    pairs = labels * (len(values) + 1) + values
    return len(np.unique(pairs)) > len(distinct) and not _is_blocked(pairs)


def _is_blocked(values: NDArray[Any]) -> bool:
    """A few values, each in one run, as when rows are drawn group by group."""
    runs = np.count_nonzero(values[1:] != values[:-1]) + 1
    return bool(runs <= len(values) / 4 and runs == len(np.unique(values)))
