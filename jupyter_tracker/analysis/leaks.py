"""Finds test rows in a training table, and tells a leak from the duplicates that any two samples share."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from jupyter_tracker.cohorts.columns import Column

Hashes = NDArray[np.uint64]
_LEVEL = 0.001


def row_hashes(columns: Sequence[Column]) -> Hashes:
    total = np.zeros(len(columns[0].values), np.uint64)
    for column in columns:
        if column.kind == "text":
            levels = pd.util.hash_array(np.array([*column.levels.to_pylist(), ""], object))
            own = levels[column.values]
        else:
            numbers = column.values.astype(float)
            with np.errstate(over="ignore"):
                # A fraction may have lost its last digits on the way through a file.
                own = pd.util.hash_array(
                    np.where(numbers == np.floor(numbers), numbers, numbers.astype(np.float32)) + 0.0
                )
        total = (total ^ (total >> np.uint64(29))) * np.uint64(0x9E3779B97F4A7C15) + own * column.present
    return total


def leaked_rows(test: Hashes, train: Hashes, same_label: NDArray[np.intp] | None = None) -> int:
    """The test rows that occur in training, or 0 where chance explains them.

    `same_label` has, for each test row, the training row with the same index label, or -1.
    """
    from scipy.special import bdtrc

    _, in_test = np.unique(test, return_counts=True)
    distinct, in_train = np.unique(train, return_counts=True)
    # Generously, the chance that two unrelated rows are equal.
    pairs = float((in_test * (in_test - 1.0) / 2).sum())
    collision = min(1, (pairs + 3 * np.sqrt(pairs) + 3) / max(1, len(test) * (len(test) - 1) / 2))
    chance = collision * len(train)
    # A new row repeats a training row about as often as training rows repeat each other, unless those were
    # oversampled, which the figure above guards against, or cleared of duplicates, which the test rows show.
    repeats = int(in_train[in_train > 1].sum())
    if (repeats + 10) / len(train) >= in_test[in_test > 1].sum() / len(test):
        chance = min(chance, (repeats + 3 * np.sqrt(2 * repeats) + 1) / len(train))
    evidence = [(np.isin(test, distinct), chance)]
    if same_label is not None:
        paired = same_label >= 0
        evidence.append((test[paired] == train[same_label[paired]], collision))
    for found, expected in evidence:
        if found.any() and bdtrc(found.sum() - 1, len(found), min(1, expected)) < _LEVEL:
            return int(found.sum())
    return 0
