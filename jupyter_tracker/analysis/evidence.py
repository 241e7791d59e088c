"""One cohort's rows, as a model and the baseline answered them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from numpy.typing import NDArray

from jupyter_tracker.analysis.curves import Sweep
from jupyter_tracker.metrics.membership import Mask
from jupyter_tracker.metrics.task import Floats, Label


@dataclass(frozen=True)
class Side:
    name: str
    prediction: NDArray[Any]
    """Values, or positions in the evidence's labels."""
    scores: Floats | None
    """For the class in focus."""
    are_probabilities: bool


@dataclass(frozen=True)
class Evidence:
    """It has at least one row, and none of weight 0."""

    target: NDArray[Any]
    weights: Floats
    """Their mean is 1, so that sums of them read as rows."""
    weighted: bool
    labels: list[Label]
    """The dataset's classes, then any others that either model predicts."""
    focus: int
    """The class that curves set against the rest."""
    sides: list[Side]
    """The model, then the baseline if there is one."""

    @cached_property
    def positive(self) -> Mask:
        positive: Mask = self.target == self.focus
        return positive

    @cached_property
    def sweeps(self) -> dict[str, Sweep]:
        scored = {side.name: side.scores for side in self.sides if side.scores is not None}
        return {name: Sweep.of(scores, self.positive, self.weights) for name, scores in scored.items()}
