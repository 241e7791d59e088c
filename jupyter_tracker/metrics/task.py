"""What a dataset asks of its models, and what a model answered."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Task = Literal["binary", "multiclass", "regression"]
Label = str | int | float | bool
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Truth:
    """A dataset's targets. The task and the classes never depend on a cohort's rows."""

    task: Task
    classes: list[Label]
    positive: int | None
    """The positive class of a binary task, as a position in `classes`."""
    target: NDArray[Any]
    """Positions in `classes`, or the values of a regression."""
    weights: Floats | None = None

    @property
    def scored_classes(self) -> list[int]:
        """The classes that per-class metrics are taken over."""
        return list(range(len(self.classes))) if self.positive is None else [self.positive]


@dataclass(frozen=True)
class Ranking:
    """The rows in ascending order of one class's score. Among equal scores, that class's rows come last."""

    order: NDArray[np.integer[Any]]
    tied: NDArray[np.bool_]
    """At each place of `order`, whether the score equals the one before."""
