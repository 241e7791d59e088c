"""An evaluation's file, column by column, for the uses that look at rows instead of sums."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.inputs.scoring import Scored
from jupyter_tracker.metrics.task import Floats, Label
from jupyter_tracker.store.objects import Objects
from jupyter_tracker.store.parquet import StoredTable
from jupyter_tracker.store.records import Evaluation


class Answers:
    """Scores are read one class at a time, since a hundred classes of a million rows take 800 MB."""

    def __init__(self, objects: Objects, evaluation: Evaluation, rows: int) -> None:
        self.evaluation = evaluation
        self._table = StoredTable(objects, evaluation.file, rows)

    @cached_property
    def prediction(self) -> NDArray[Any]:
        """Values, or positions in `labels`."""
        return self._table.arrays(["prediction"])[0]

    @property
    def labels(self) -> list[Label]:
        """The dataset's classes, then any others that the model predicts or scores."""
        return list(self._table.about()["labels"])

    @property
    def threshold(self) -> float | None:
        """The one that its labels were derived at, if they were."""
        threshold: float | None = self._table.about()["threshold"]
        return threshold

    def scores(self, place: int) -> Floats:
        return self._table.arrays([f"score_{place}"])[0]

    def scores_of(self, *choices: NDArray[Any]) -> list[Floats]:
        """For each array that names a label per row, the scores of those labels. NaN for one that has none."""
        picked = [np.full(len(choice), np.nan) for choice in choices]
        for place in self._table.about()["scores"]:
            scores = self.scores(place)
            for values, choice in zip(picked, choices, strict=True):
                np.copyto(values, scores, where=choice == place)
        return picked

    def relabeled(self, prediction: NDArray[Any], threshold: float) -> Scored:
        """The same scores with other predictions."""
        scores = {place: self.scores(place) for place in self._table.about()["scores"]}
        source = self.evaluation
        return Scored(prediction, self.labels, scores, source.has_probabilities, source.scored_class, threshold)
