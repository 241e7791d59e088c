"""What a model said about a table, before it is checked against the targets."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Family = Literal["classification", "regression"]


@dataclass
class Answer:
    predictions: NDArray[Any] | None = None
    scores: NDArray[Any] | None = None
    """One column for each class, or a single score for one of two."""
    output: NDArray[Any] | None = None
    """From a model that does not say whether it gives predictions or scores."""
    classes: list[Any] | None = None
    """The labels of the score columns, where the model knows them."""
    family: Family | None = None
    scale: Literal["probability", "logit", "margin", "network", "unknown"] = "unknown"
    """`network` is either of the first two, to be told by the values."""
    coded: bool = False
    """Trained on the codes 0, 1, …, so a single score is for the second class, whichever is positive."""
    scored_label: Any = None
    """The class that a single score is for, where that is known."""
    confirmed: bool = False
    """The user has named the classes, so labels that overlap the target's only in part are meant so."""
    notes: list[str] = field(default_factory=list)

    def arrays(self) -> list[NDArray[Any]]:
        return [array for array in (self.predictions, self.scores, self.output) if array is not None]


def same_answers(first: list[NDArray[Any]], second: list[NDArray[Any]] | None, tolerance: float = 1e-9) -> bool:
    return (
        second is not None
        and [array.shape for array in first] == [array.shape for array in second]
        and all(
            np.allclose(a, b, tolerance, 0, equal_nan=True) if a.dtype.kind == b.dtype.kind == "f" else (a == b).all()
            for a, b in zip(first, second, strict=True)
        )
    )
