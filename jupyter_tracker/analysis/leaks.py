"""Finds test rows in a training table, and tells a leak from the duplicates that any two samples share.

A new row repeats a training row about as often as training rows repeat each other. But oversampling adds repeats, and
dropping duplicates removes them. So there is a second measure, which neither touches: where rows match by chance, many
more nearly match, differing in just one column.
"""

from collections.abc import Sequence
from functools import reduce

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from jupyter_tracker.cohorts.columns import Column

Hashes = NDArray[np.uint64]
Pair = tuple[Column, Column]
"""One column of the test table, and the same of the training table."""

_LEVEL = 0.001
_MOST_COLUMNS_VARIED = 24
_FINE = 0.005
"""Two rows agree less often than this in a column that sets them apart."""
_GENEROSITY = 2
"""Columns depend on each other, which makes matches commoner than the near misses imply."""


def leaked_rows(pairs: Sequence[Pair], same_label: NDArray[np.intp] | None = None) -> int:
    """The test rows that occur in training, or 0 where chance explains them.

    `same_label` has, for each test row, the training row with the same index label, or -1.
    """
    from scipy.special import bdtrc, pdtrc

    parts = [_hashes(pair, place) for place, pair in enumerate(pairs)]
    test, train = (reduce(np.add, [part[side] for part in parts]) for side in (0, 1))
    (distinct, first, in_test), (known, known_first, in_train) = (
        np.unique(rows, True, False, True) for rows in (test, train)
    )
    found = int(np.count_nonzero(np.isin(test, known)))
    if not found:
        return 0

    varied = [(ours[first], theirs[known_first]) for ours, theirs in parts if (ours != ours[0]).any()]
    some = varied[:: max(1, -(-len(varied) // _MOST_COLUMNS_VARIED))]
    expected = max((_from_near_misses(distinct, known, *column) for column in some), default=0)
    repeats, test_share = int(in_train[in_train > 1].sum()), in_test[in_test > 1].sum() / len(test)
    chance = min(1, (repeats + 3 * np.sqrt(2 * repeats) + 1) / len(train))
    # Two samples of one population have equal rows as often, and training repeats about what the near misses imply.
    ours, theirs = ((counts * (counts - 1.0)).sum() for counts in (in_test, in_train))
    deduplicated = theirs * (len(test) / len(train)) ** 2 < 0.8 * ours - 4 * np.sqrt(ours)
    deduplicated |= len(varied) > 1 and 2 * chance < min(1, expected / len(distinct))
    if not deduplicated and bdtrc(found - 1, len(test), chance) < _LEVEL:
        return found
    # Coarse columns that determine each other, as one-hot ones do, match often and never nearly.
    fine = any(_collision(*column) < _FINE for column in some) or (deduplicated and test_share < 0.05)
    matches = np.count_nonzero(np.isin(distinct, known, assume_unique=True))
    if fine and len(varied) > 1 and pdtrc(matches - 1, _GENEROSITY * expected + 0.3) < _LEVEL:
        return found
    if same_label is None:
        return 0
    # Where nearly every row has a twin, twins under the same index label still give a leak away.
    paired = same_label >= 0
    twins = int(np.count_nonzero(test[paired] == train[same_label[paired]]))
    by_chance = paired.sum() * _collision(test, train)
    return twins if twins and pdtrc(twins - 1, _GENEROSITY * by_chance + 0.3) < _LEVEL else 0


def _from_near_misses(test: Hashes, train: Hashes, ours: Hashes, theirs: Hashes) -> float:
    """The matches to expect, from the pairs that match in all but one column and the odds that it matches too."""
    near = _equal_pairs(test - ours, train - theirs) - _equal_pairs(test, train)
    alike = _collision(ours, theirs)
    # A column that is nearly constant has too few near misses to go by.
    return near * min(3, alike / max(1 - alike, 1e-9))


def _collision(first: Hashes, second: Hashes) -> float:
    return _equal_pairs(first, second) / len(first) / len(second)


def _equal_pairs(first: Hashes, second: Hashes) -> float:
    first, second = np.sort(first), np.sort(second)
    return float((np.searchsorted(second, first, "right") - np.searchsorted(second, first, "left")).sum())


def _hashes(pair: Pair, place: int) -> list[Hashes]:
    """A row's hash is the sum of these over its columns, so one column can be taken out again."""
    if pair[0].kind == "text":
        codes = [pd.util.hash_array(np.array([*each.levels.to_pylist(), ""], object))[each.values] for each in pair]
    else:
        numbers = [np.nan_to_num(each.values.astype(float), posinf=1e300, neginf=-1e300) for each in pair]
        if any((each != np.floor(each)).any() for each in numbers):
            # A fraction may have lost digits in a file. The odd factor keeps round numbers off the steps' edges.
            low, high = np.percentile(np.unique(numbers[0]), [10, 90])
            numbers = [np.floor(each / (max(high - low, 1e-9) * 1.0137e-4) + 0.377) for each in numbers]
        codes = [pd.util.hash_array(each + 0.0) for each in numbers]
    return [pd.util.hash_array(code * each.present + np.uint64(place)) for code, each in zip(codes, pair, strict=True)]
