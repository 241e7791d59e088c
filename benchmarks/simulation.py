"""How often the intervals cover the truth, and how often the verdicts are wrong or right, on synthetic data.

Each scenario makes a large population whose figures are the truth, and draws many cohorts from it.
"""

import argparse
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import expit, softmax

from jupyter_tracker.analysis.measurement import Grid, measure_within
from jupyter_tracker.analysis.verdicts import judge
from jupyter_tracker.metrics.catalog import CATALOG, Metric, metrics_for
from jupyter_tracker.metrics.membership import Membership
from jupyter_tracker.metrics.ranking import rank
from jupyter_tracker.metrics.tally import Outputs, row_log_loss
from jupyter_tracker.metrics.task import Truth

Random = np.random.Generator


@dataclass(frozen=True)
class Rows:
    """Targets, and the baseline's and the model's probabilities or values."""

    target: np.ndarray
    old: np.ndarray
    new: np.ndarray
    weights: np.ndarray | None = None

    def take(self, rows: np.ndarray) -> "Rows":
        return Rows(*(None if part is None else part[rows] for part in vars(self).values()))

    @property
    def truth(self) -> Truth:
        if self.old.ndim == 1:
            return Truth("regression", [], None, self.target, self.weights)
        classes = list(range(self.old.shape[1]))
        return Truth(
            *(("binary", classes, 1) if len(classes) == 2 else ("multiclass", classes, None)), self.target, self.weights
        )

    def outputs(self, said: np.ndarray) -> Outputs:
        if said.ndim == 1:
            return Outputs(said)
        rankings = [rank(said[:, code], self.target == code) for code in self.truth.scored_classes]
        loss = row_log_loss(said[np.arange(len(said)), self.target])
        return Outputs(said.argmax(axis=1).astype(np.int16), loss, rankings)

    def measure(self, masks: Iterator[np.ndarray], metrics: list[Metric], intervals: bool = True) -> dict[str, Grid]:
        old, new = self.outputs(self.old), self.outputs(self.new)
        cohorts = Membership(masks, len(self.target), self.weights)
        return measure_within(
            self.truth, cohorts, [lambda _: old, lambda _: new], metrics, intervals, lambda _: old
        ).grids


def classes(
    random: Random, rows: int, equal: bool, shifts=(0, -1), signal=1.5, noise=0.5, sharpness=1.0, votes=0
) -> Rows:
    odds = random.normal(shifts, signal, (rows, len(shifts)))
    target = (odds + random.gumbel(size=odds.shape)).argmax(axis=1).astype(np.int16)
    old, new = (
        softmax(sharpness * random.normal(odds, spread), axis=1) for spread in (noise, noise if equal else 2 * noise)
    )
    if votes:  # As a small forest gives: a few distinct scores, among them exactly 0 and 1.
        old, new = (np.c_[1 - share, share] for share in (np.round(each[:, 1] * votes) / votes for each in (old, new)))
    return Rows(target, old, new)


def values(random: Random, rows: int, equal: bool, tail: float = 1e6, scaled: bool = False) -> Rows:
    signal, (shared, first, second) = random.normal(0, 2, rows), random.standard_t(tail, (3, rows))
    if scaled and not equal:  # The hardest case: the difference of the losses has one long tail.
        return Rows(signal + shared, signal, signal - 0.2 * shared + 0.1 * second)
    return Rows(signal + shared, signal + 0.5 * first, signal + (0.5 if equal else 0.8) * second)


def weighted(make: Callable[..., Rows], random: Random, rows: int, equal: bool) -> Rows:
    """Survey-like weights, which are larger for some targets."""
    made = make(random, rows, equal)
    return replace(made, weights=random.lognormal(0, 0.6, rows) * (1 + expit(4 * (made.target - 0.5))))


THREE = partial(classes, shifts=(0, -0.5, -1))
ORDINARY = {
    "binary": classes,
    "binary, weighted": partial(weighted, classes),
    "3 classes": THREE,
    "3 classes, weighted": partial(weighted, THREE),
    "8 classes": partial(classes, shifts=np.linspace(0, -1, 8)),
    "regression": values,
    "regression, weighted": partial(weighted, values),
}
HARD = {
    "binary, 5% positive": partial(classes, shifts=(0, -4.5)),
    "binary, nearly alike and nearly perfect": partial(classes, signal=6, noise=0.15),
    "binary, overconfident": partial(classes, sharpness=4),
    "binary, scores of 0 and 1": partial(classes, votes=20),
    "3 classes, nearly alike and nearly perfect": partial(THREE, signal=6, noise=0.15),
    "regression, t(3) errors": partial(values, tail=3),
    "regression, t(3) errors, one scaled": partial(values, tail=3, scaled=True),
}


def coverage(make: Callable[..., Rows], sizes: list[int], cohorts: int, population: int, seed: int = 0) -> pd.DataFrame:
    random = np.random.default_rng(seed)
    everyone = make(random, population, False)
    metrics = metrics_for([everyone.truth.task])
    true = {
        name: grid.values[:, 0]
        for name, grid in everyone.measure(iter([np.ones(population, bool)]), metrics, False).items()
    }
    records = []
    for size in sizes:
        at_once = min(100, 20_000 // size)
        group = np.arange(at_once * size) // size
        for _ in range(cohorts // at_once):
            sample = everyone.take(random.integers(population, size=len(group)))
            for name, grid in sample.measure((group == number for number in range(at_once)), metrics).items():
                (old, new), given = true[name], np.isfinite(grid.p[1]) & pd.isna(grid.withheld[1])
                change = (grid.delta_low[1] <= new - old) & (new - old <= grid.delta_high[1])
                own = (grid.low[1] <= new) & (new <= grid.high[1])
                records.append([size, name, at_once, given.sum(), (change & given).sum(), (own & given).sum()])
    totals = (
        pd.DataFrame(records, columns=["rows", "metric", "cohorts", "given", "change", "value"])
        .groupby(["rows", "metric"])
        .sum()
    )
    return totals.assign(change=totals["change"] / totals["given"], value=totals["value"] / totals["given"])


def false_alarms(make: Callable[..., Rows], tables: int, seed: int = 0) -> pd.Series:
    """Per metric, the share of tables of two equally good models in which any of 20 overlapping cohorts is flagged."""
    random, flagged = np.random.default_rng(seed), []
    for _ in range(tables):
        rows = make(random, 5_000, True)
        masks = (random.random(5_000) < share for share in np.geomspace(1, 0.01, 20))
        grids = rows.measure(masks, metrics_for([rows.truth.task]))
        flagged.append({name: bool({"better", "worse"} & {*_verdicts(name, grid)}) for name, grid in grids.items()})
    return pd.DataFrame(flagged).mean()


def power(tables: int, seed: int = 0) -> float:
    """How often a 5-point drop in one of 20 cohorts of 1,000 rows is found, where 15% of the rows disagree."""
    random, group, found = np.random.default_rng(seed), np.arange(20_000) // 1_000, 0
    for _ in range(tables):
        target, draw = random.integers(2, size=len(group), dtype=np.int16), random.random(len(group))
        broken = draw < np.where(group == 0, 0.10, 0.075)
        fixed, both_wrong = ~broken & (draw < 0.15), draw > 0.9
        old, new = (np.eye(2)[target ^ wrong] for wrong in (fixed | both_wrong, broken | both_wrong))
        grid = Rows(target, old, new).measure((group == number for number in range(20)), [CATALOG["accuracy"]])[
            "accuracy"
        ]
        found += _verdicts("accuracy", grid)[0] == "worse"
    return found / tables


def _verdicts(name: str, grid: Grid) -> np.ndarray:
    grid.p[0] = np.nan
    return judge(CATALOG[name], grid, 0).verdict[1]


def report(name: str, make: Callable[..., Rows], cohorts: int, tables: int) -> str:
    table = coverage(make, [30, 100, 500, 2_000], cohorts, 2_000_000)
    # A share of fewer than 200 cohorts says little.
    judged, withheld = table[table["given"] >= 200], (1 - table["given"] / table["cohorts"]).groupby("rows").max()
    lowest = [
        f"{judged[side].min():.1%} ({'{1}, {0:,}'.format(*judged[side].idxmin())})" for side in ("change", "value")
    ]
    cells = [
        name,
        *lowest,
        *(f"{withheld[size]:.1%}" for size in (100, 500)),
        f"{false_alarms(make, tables).max():.1%}",
    ]
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cohorts", type=int, default=4_000)
    parser.add_argument("--tables", type=int, default=1_000)
    arguments = parser.parse_args()
    print("| Scenario | Lowest coverage of a change | Of a value | Withheld at 100 rows | At 500 | False alarms |")
    print("|---|---|---|--:|--:|--:|")
    scenarios = ORDINARY | HARD
    with ProcessPoolExecutor() as pool:
        for line in pool.map(
            partial(report, cohorts=arguments.cohorts, tables=arguments.tables), *zip(*scenarios.items(), strict=True)
        ):
            print(line, flush=True)
    print(f"\nA 5-point drop is found in {power(4 * arguments.tables):.1%} of tables.")
