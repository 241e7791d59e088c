"""How figures and datasets are worded."""

import math
from collections.abc import Iterable

from jupyter_tracker.analysis.comparison import DatasetFacts

UNDEFINED = "—"


class Notation:
    """One way of writing all figures of a column, so that they line up and none shrinks to 0.000."""

    def __init__(self, values: Iterable[float], decimals: int = 3) -> None:
        largest = max((abs(value) for value in values if math.isfinite(value)), default=0.0)
        scale = math.floor(math.log10(largest)) if largest else 0
        if not -7 < scale < 12:
            self._format, self._least = f".{max(1, decimals)}e", 0.0
            return
        if scale < -2:
            decimals -= scale + 1
        elif scale > 2:
            decimals = max(0, decimals - scale + 1)
        self._format, self._least = f"z,.{decimals}f", 10.0**-decimals

    def __call__(self, value: float) -> str:
        return UNDEFINED if math.isnan(value) else format(value, self._format)

    def size(self, delta: float) -> str:
        """A change that is too small for the decimals is still not written as none."""
        size = self(abs(delta))
        return size if size.strip("0.") or not delta else f"<{self(self._least)}"

    def change(self, delta: float) -> str:
        """Its size and direction, as `0.038 ↑`."""
        return f"{self.size(delta)} {'↑' if delta > 0 else '↓'}" if delta else self(0)

    def signed(self, delta: float) -> str:
        return f"{'−' if delta < 0 else '+'}{self(abs(delta))}"


def figure(value: float | None) -> str:
    return UNDEFINED if value is None else Notation([value])(value)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def describe(dataset: DatasetFacts) -> str:
    task = {
        "binary": f"binary, positive class {dataset.target} = {dataset.positive}",
        "multiclass": f"{len(dataset.classes):,} classes of {dataset.target}",
        "regression": f"regression of {dataset.target}",
    }[dataset.task]
    left_out = f" ({dataset.left_out:,} more had no target)" if dataset.left_out else ""
    return f"{counted(dataset.rows, 'weighted row' if dataset.weighted else 'row')}{left_out} · {task}"
