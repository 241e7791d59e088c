"""One model's figures for one metric, cohort by cohort, beside the baseline's."""

import pandas as pd

from jupyter_tracker.analysis.comparison import Comparison
from jupyter_tracker.analysis.measurement import Grid
from jupyter_tracker.analysis.verdicts import difference


def cohort_changes(comparison: Comparison, model: str, metric: str) -> pd.DataFrame:
    """Of a comparison on one dataset. `model` has its version. Without a baseline, what needs one is missing."""
    [block] = comparison.blocks
    place, grid = [each.pinned for each in block.models].index(model), block.measurement.grids[metric]
    own, judgment = grid.part(place), block.judgments[metric]
    before = Grid.undefined((1, len(block.cohorts))).part(0)
    if comparison.baseline in block.models:
        before = grid.part(block.models.index(comparison.baseline))
    columns = {"cohort": block.cohorts, "n": block.measurement.sizes}
    for prefix, side in (("", own), ("baseline_", before)):
        figures = {"value": side.values, "low": side.low, "high": side.high, "note": side.notes}
        columns |= {prefix + name: values for name, values in figures.items()}
    return pd.DataFrame(columns).assign(
        delta=difference(own.values, before.values),
        delta_low=own.delta_low,
        delta_high=own.delta_high,
        q=judgment.q[place],
        verdict=judgment.verdict[place],
        withheld=own.withheld,
    )
