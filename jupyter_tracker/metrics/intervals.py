"""Confidence intervals."""

import numpy as np

from jupyter_tracker.metrics.task import Floats

Z_95 = 1.959963984540054


def wilson(share: Floats, rows: Floats) -> tuple[Floats, Floats]:
    """The 95% interval of a share of `rows` rows. NaN where the share is."""
    with np.errstate(divide="ignore", invalid="ignore"):
        pull = Z_95**2 / rows
        center = (share + pull / 2) / (1 + pull)
        reach = Z_95 * np.sqrt(share * (1 - share) / rows + pull / (4 * rows)) / (1 + pull)
    return np.maximum(center - reach, 0), np.minimum(center + reach, 1)
