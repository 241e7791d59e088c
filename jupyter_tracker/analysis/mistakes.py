"""Which rows a model gets wrong, as what, and how that changed from the baseline."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from jupyter_tracker.metrics.membership import Mask
from jupyter_tracker.metrics.task import Floats, Truth


def outcomes(truth: Truth, prediction: NDArray[Any], baseline: NDArray[Any] | None) -> dict[str, Mask]:
    """The rows of each outcome that has a meaning here.

    A regression is never simply right, so there a row is fixed or broken as its absolute error shrinks or grows.
    """
    if truth.task == "regression":
        if baseline is None:
            return {}
        now, before = np.abs(prediction - truth.target), np.abs(baseline - truth.target)
        return {"broken": now > before, "fixed": now < before}
    right = prediction == truth.target
    own = {"wrong": ~right, "right": right}
    if baseline is None:
        return own
    was_right = baseline == truth.target
    return {"broken": was_right & ~right, "fixed": right & ~was_right, **own}


@dataclass(frozen=True)
class Compatibility:
    """How far a classifier keeps to what its baseline did. What is undefined is NaN."""

    btc: float
    bec: float
    negative_flip_rate: float

    @classmethod
    def of(cls, rows: dict[str, Mask], weights: Floats) -> "Compatibility":
        broken, kept_right, kept_wrong = (
            float(weights @ selection)
            for selection in (rows["broken"], rows["right"] & ~rows["fixed"], rows["wrong"] & ~rows["broken"])
        )
        shares = [(kept_right, kept_right + broken), (kept_wrong, kept_wrong + broken), (broken, weights.sum())]
        return cls(*(float(part / whole) if whole else math.nan for part, whole in shares))


def confusion(target: NDArray[Any], prediction: NDArray[Any], weights: Floats) -> pd.DataFrame:
    """The cells of the confusion matrix that are not empty, by the positions of their labels."""
    width = int(prediction.max()) + 1
    cells, pairs = pd.factorize(target.astype(np.int64) * width + prediction, sort=True)
    return pd.DataFrame({"true": pairs // width, "predicted": pairs % width, "rows": np.bincount(cells, weights)})


def most_confused(matrices: list[pd.DataFrame], first: int, most: int) -> list[int]:
    """Up to `most` labels: `first`, then those of the largest mistakes, then the most frequent."""
    cells = pd.concat(matrices).groupby(["true", "predicted"], as_index=False).sum()
    cells = cells.assign(wrong=cells["true"] != cells["predicted"]).sort_values(["wrong", "rows"], ascending=False)
    return sorted(pd.unique(np.append(first, cells[["true", "predicted"]].to_numpy()))[:most].tolist())
