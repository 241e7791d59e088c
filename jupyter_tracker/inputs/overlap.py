"""Notices a model whose labels are not the target's. Its figures would look plausible, and be wrong."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.errors import TrackerError, listing
from jupyter_tracker.inputs.labels import in_order
from jupyter_tracker.inputs.spelling import loose_value
from jupyter_tracker.metrics.task import Label, Truth

NAME_THEM = "List the labels that the model's outputs stand for, in their order, with classes=[...]."
_COMMON = 0.1
"""Rare classes can be missing from either side by chance; those with this share of the rows cannot."""


def check_overlap(
    prediction: NDArray[Any], labels: list[Label], named: list[int], truth: Truth, confirmed: bool
) -> list[str]:
    """Notes on the labels that only one side has. `named` are the model's classes, where it lists them."""
    actual, predicted = (np.bincount(codes, minlength=len(labels)) for codes in (truth.target, prediction))
    present = set(np.flatnonzero(actual).tolist())
    given = set(named or np.flatnonzero(predicted).tolist())
    its, targets = (in_order([labels[place] for place in places]) for places in (given, present))
    unknown, foreign = sorted(present - given), sorted(given - present)
    both = f"The model's labels are {listing(its)}, and the target's are {listing(targets)}."
    if any(isinstance(labels[place], float) for place in foreign) and not named:
        raise TrackerError(f"{both} If these are scores, give them as scores=; if quantities, pass task='regression'.")
    # On a test set with one class of two, a model can simply be wrong throughout.
    lone_class = len(present) == 1 and len(labels) == 2
    if not present & given and not lone_class:
        raise TrackerError(f"{both} They share none. Check the target's column. {NAME_THEM}")
    if unknown and foreign and not lone_class and not confirmed:
        codes = {str(code) for code in range(len(present))}
        sides = [{*map(loose_value, its)}, {*map(loose_value, targets)}]
        numbers = all(key.lstrip("-").isdecimal() for side in sides for key in side)
        if numbers and len(given) == len(present) and codes in sides:
            raise TrackerError(f"{both} One side seems to hold codes for the other's labels. {NAME_THEM}")
        if min(actual[unknown].max(), predicted[foreign].max()) >= _COMMON * len(prediction):
            raise TrackerError(f"{both} A common class seems to have another name on each side. {NAME_THEM}")
    notes = []
    if named and unknown:
        names = listing((labels[place] for place in unknown), 3)
        notes.append(f"{actual[unknown].sum():,} rows are of classes that the model lacks ({names}).")
    if others := [place for place in foreign if place >= len(truth.classes) and predicted[place]]:
        names = listing((labels[place] for place in others), 3)
        notes.append(f"{predicted[others].sum():,} predictions are labels that the dataset lacks ({names}), so wrong.")
    return notes
