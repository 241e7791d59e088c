"""One model's figures for one metric, cohort by cohort, beside the baseline's."""

import numpy as np
import pandas as pd

from jupyter_tracker.analysis.comparison import Comparison, difference


def cohort_changes(comparison: Comparison, model: str, metric: str) -> pd.DataFrame:
    """Of a comparison on one dataset. `model` has its version. Without a baseline, what needs one is missing."""
    [block] = comparison.blocks
    place, grid = [each.pinned for each in block.models].index(model), block.measurement.grids[metric]
    before = comparison.baseline_values(block, metric)
    before = np.full(len(block.cohorts), np.nan) if before is None else before
    return pd.DataFrame(
        {
            "cohort": block.cohorts,
            "n": block.measurement.sizes,
            "value": grid.values[place],
            "low": grid.low[place],
            "high": grid.high[place],
            "baseline_value": before,
            "delta": difference(grid.values[place], before),
            "delta_low": getattr(grid, "delta_low", grid.low * np.nan)[place],
            "delta_high": getattr(grid, "delta_high", grid.low * np.nan)[place],
            "q": block.judgments[metric].q[place] if hasattr(block, "judgments") else np.nan,
            "verdict": block.judgments[metric].verdict[place] if hasattr(block, "judgments") else None,
            "note": grid.notes[place],
        }
    )
