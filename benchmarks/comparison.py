"""Times the comparison table against a scikit-learn loop, side by side, on synthetic data.

10 models x 50 overlapping cohorts x 6 metrics. Half of the models have heavily tied scores.
It is timed with values alone and with intervals and verdicts, against the loop and against a Polars query.
Jupyter Tracker's time runs from opening the project to holding the tidy frame, so it includes reading the
store and evaluating the cohorts' rules. The others get their predictions and row masks in memory,
for free, and compute no intervals.
"""

import argparse
import multiprocessing
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd

import jupyter_tracker as jt

MODELS, COHORTS, REPEATS = 10, 50, 5


def make_table(rows: int, random: np.random.Generator) -> tuple[pd.DataFrame, np.ndarray]:
    table = pd.DataFrame({f"number{n}": random.normal(size=rows) for n in range(4)})
    table["age"] = random.integers(18, 90, rows)
    for n, levels in enumerate((3, 6, 12, 40)):
        table[f"text{n}"] = random.choice([f"level {level}" for level in range(levels)], rows)
    signal = table["number0"].to_numpy() + (table["age"].to_numpy() - 54) / 30 - 1
    table["y"] = (random.logistic(size=rows) < signal).astype(int)
    return table, signal


def make_cohorts(table: pd.DataFrame, random: np.random.Generator) -> dict[str, tuple[str, np.ndarray]]:
    """Each rule with its rows, which pandas finds independently."""

    def condition() -> tuple[str, pd.Series]:
        name = str(random.choice(table.columns[:-1]))
        if name.startswith("text"):
            levels = sorted(table[name].unique())
            chosen = random.choice(levels, max(2, len(levels) // 3), replace=False).tolist()
            return f"{name} in {chosen}", table[name].isin(chosen)
        edge = round(float(table[name].quantile(random.uniform(0.2, 0.8))), 2)
        return f"{name} > {edge}", table[name] > edge

    cohorts = {}
    for number in range(1, COHORTS):
        rule, rows = condition()
        other, others = condition()
        if number % 3 == 1 and (rows & others).sum() > len(table) / 50:
            rule, rows = f"{rule} and {other}", rows & others
        elif number % 6 == 2:
            rule, rows = f"{rule} or {other}", rows | others
        cohorts[f"cohort {number}"] = rule, rows.to_numpy()
    return cohorts


def scikit_learn_loop(y: np.ndarray, scores: dict[str, np.ndarray], masks: dict[str, np.ndarray]) -> pd.Series:
    from sklearn import metrics

    values = {}
    for model, score in scores.items():
        predicted = (score >= 0.5).astype(int)
        for cohort, mask in masks.items():
            truth, labels, probabilities = y[mask], predicted[mask], score[mask]
            values[model, cohort, "accuracy"] = metrics.accuracy_score(truth, labels)
            values[model, cohort, "precision"] = metrics.precision_score(truth, labels, zero_division=np.nan)
            values[model, cohort, "recall"] = metrics.recall_score(truth, labels, zero_division=np.nan)
            values[model, cohort, "f1"] = metrics.f1_score(truth, labels, zero_division=np.nan)
            values[model, cohort, "roc_auc"] = metrics.roc_auc_score(truth, probabilities)
            values[model, cohort, "log_loss"] = metrics.log_loss(truth, probabilities)
    return pd.Series(values)


def polars_query(y: np.ndarray, scores: dict[str, np.ndarray], masks: dict[str, np.ndarray]) -> pd.Series:
    """One lazy query per model, all run together. Each sorts its scores once, for all cohorts."""
    import polars as pl

    base, truth, score = pl.LazyFrame({"y": y.astype(bool), **masks}), pl.col("y"), pl.col("score")
    cohorts, said = pl.col(*masks), score >= 0.5
    parts = {"rows": pl.lit(True), "positives": truth, "predicted": said, "hits": truth & said, "right": truth == said}
    sums = [(cohorts & part).sum().name.suffix(f"/{name}") for name, part in parts.items()]
    sums += [(cohorts * pl.col("loss")).sum().name.suffix("/loss")]
    queries = []
    for values in scores.values():
        rows = base.with_columns(score=values).with_columns(loss=-pl.when(truth).then(score).otherwise(1 - score).log())
        if len(np.unique(values[:1000])) < len(values[:1000]):
            sides = [(cohorts & side).sum().name.suffix(end) for end, side in (("+", truth), ("-", ~truth))]
            levels = rows.group_by("score").agg(sides).sort("score")
            below = {name: pl.col(f"{name}-").cum_sum() - pl.col(f"{name}-") / 2 for name in masks}
            pairs = levels.select(pl.col(f"{name}+").dot(below[name]).alias(f"{name}/pairs") for name in masks)
        else:
            below = {name: (pl.col(name) & ~truth).cum_sum().filter(pl.col(name) & truth) for name in masks}
            pairs = rows.sort("score").select(below[name].cast(pl.Int64).sum().alias(f"{name}/pairs") for name in masks)
        queries += [rows.select(sums), pairs]
    results, values = pl.collect_all(queries), {}
    for model, first, second in zip(scores, results[::2], results[1::2], strict=True):
        found = first.row(0, named=True) | second.row(0, named=True)
        for cohort in masks:
            rows, positives, predicted, hits, right, loss, pairs = (
                found[f"{cohort}/{name}"] for name in [*parts, "loss", "pairs"]
            )
            values[model, cohort, "accuracy"], values[model, cohort, "log_loss"] = right / rows, loss / rows
            values[model, cohort, "precision"] = hits / predicted if predicted else np.nan
            values[model, cohort, "recall"], values[model, cohort, "f1"] = (
                hits / positives,
                2 * hits / (positives + predicted),
            )
            values[model, cohort, "roc_auc"] = pairs / positives / (rows - positives)
    return pd.Series(values)


def time_tracker(store: str, intervals: bool) -> tuple[list[float], float, pd.DataFrame]:
    """Runs in a process of its own, so that its first call and its memory are its alone."""
    open_project, seconds = jt.project, []
    for _ in range(1 + REPEATS):
        start = time.perf_counter()
        frame = open_project("benchmark", store).compare(intervals=intervals).to_frame()
        seconds.append(time.perf_counter() - start)
    return seconds, peak_megabytes(), frame


def peak_megabytes() -> float:
    status = Path("/proc/self/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next((int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM")), float("nan"))


def run(rows: int, seed: int) -> Iterator[str]:
    random = np.random.default_rng(seed)
    table, signal = make_table(rows, random)
    cohorts = make_cohorts(table, random)
    scores = {}
    for number in range(MODELS):
        score = 1 / (1 + np.exp(-signal - random.normal(0, 0.2 + number / 10, rows)))
        scores[f"model {number}"] = np.clip(score.round(2), 0.01, 0.99) if number % 2 else score
    masks = {"All": np.ones(rows, bool), **{name: mask for name, (_, mask) in cohorts.items()}}

    with tempfile.TemporaryDirectory() as store:
        project = jt.project("benchmark", store)
        for name, score in scores.items():
            project.register_predictions(table, "y", name=name, scores=score, quiet=True)
        for name, (rule, _) in cohorts.items():
            project.cohort(name, rule)
        timings = {}
        for intervals in (False, True):
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                timings[intervals] = pool.submit(time_tracker, store, intervals).result()

    y, peers = table["y"].to_numpy(), []
    for peer, repeats in ((scikit_learn_loop, 1), (polars_query, 3)):
        peer(y[:500], {"warm-up": scores["model 0"][:500]}, {"All": masks["All"][:500]})
        seconds = []
        for _ in range(repeats):
            start = time.perf_counter()
            expected = peer(y, scores, masks)
            seconds.append(time.perf_counter() - start)
        peers.append(median(seconds))
        for _, _, frame in timings.values():
            ours = frame.set_index(["model", "cohort", "metric"])["value"]
            np.testing.assert_allclose(ours[expected.index], expected, rtol=0, atol=1e-9)
    for intervals, ((first, *later), memory, _) in timings.items():
        ratios = [f"{peer / median(later):.{0 if peer > 10 * median(later) else 1}f}x ({peer:.2f} s)" for peer in peers]
        cells = [f"{rows:,}", "With verdicts" if intervals else "Values", f"{median(later):.3f} s", *ratios]
        yield f"| {' | '.join(cells)} | {first:.3f} s | {memory:.0f} MB |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[5_000, 100_000, 1_000_000])
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    print("| Rows | Table | Time | Against the loop | Against Polars | First call in a process | Peak memory |")
    print("|--:|---|--:|--:|--:|--:|--:|")
    for size in arguments.rows:
        print(*run(size, arguments.seed), sep="\n", flush=True)
