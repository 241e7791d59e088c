"""Folds the models of one family into their mean."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from jupyter_tracker.analysis.comparison import Block, Comparison, Model, Standing
from jupyter_tracker.analysis.measurement import Grid, deviation
from jupyter_tracker.analysis.verdicts import Judgment

_UNTESTED = "a family's mean has no verdict; its spread shows how much retraining moves it"


def fold_families(comparison: Comparison) -> Comparison:
    """The baseline keeps its own row, and also counts in its family."""
    members = defaultdict(list)
    for model in comparison.models:
        # An older version is shown as the baseline, and is not one more training of its recipe.
        if model.family and model.label == model.name:
            members[model.family].append(model)
    means = {name: Model(name, f"{name} (family)", name) for name, models in members.items() if len(models) > 1}
    shown = []
    for model in comparison.models:
        folded = model.family in means and model in members[model.family]
        shown += [model] * (not folded or model == comparison.baseline) + (
            [means[model.family or ""]] if folded else []
        )
    blocks = [_with_means(block, {means[name]: members[name] for name in means}) for block in comparison.blocks]
    return replace(comparison, blocks=blocks, models=list(dict.fromkeys(shown)))


def _with_means(block: Block, families: dict[Model, list[Model]]) -> Block:
    places = {
        mean: [at for at, model in enumerate(block.models) if model in models] for mean, models in families.items()
    }
    places = {mean: found for mean, found in places.items() if found}
    first, shape = len(block.models), (len(block.models) + len(places), len(block.cohorts))
    grids, judgments = {}, {}
    for name, old in block.measurement.grids.items():
        grid = grids[name] = Grid.undefined(shape)
        grid.put(np.s_[:first], old)
        for row, found in enumerate(places.values(), first):
            grid.values[row], grid.withheld[row] = old.values[found].mean(axis=0), _UNTESTED
            undefined = np.isnan(grid.values[row])
            grid.spread[row] = np.where(undefined, np.nan, deviation(old.values[found]))
            reasons = old.notes[found][np.isnan(old.values[found]).argmax(axis=0), np.arange(shape[1])]
            grid.notes[row, undefined] = reasons[undefined]
        judgment = judgments[name] = Judgment(np.full(shape, np.nan), np.full(shape, None, object))
        judgment.q[:first], judgment.verdict[:first] = block.judgments[name].q, block.judgments[name].verdict
    standings = [
        Standing(
            tuned=any(block.standings[at].tuned for at in found),
            leaked_rows=max(block.standings[at].leaked_rows or 0 for at in found),
            members=len(found),
        )
        for found in places.values()
    ]
    measurement = replace(block.measurement, grids=grids)
    models, standings = [*block.models, *places], [*block.standings, *standings]
    return replace(block, models=models, standings=standings, measurement=measurement, judgments=judgments)
