"""Times registration beside its yardsticks, in one run.

Small: the case study's baseline on 5,000 rows, against MLflow's `log_model` plus `evaluate`, both warm.
Large: the time beyond the model's own predictions, against hashing the table and writing it as Parquet.
"""

import argparse
import hashlib
import logging
import os
import tempfile
import time
import warnings
from collections.abc import Callable
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

import pandas as pd
from lightgbm import LGBMClassifier
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import jupyter_tracker as jt
from jupyter_tracker.demo.data import TourData, adult_from_folder, synthetic_census

REPEATS = 5


def timed(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def warm_median(measure: Callable[[], float]) -> float:
    measure()
    return median(measure() for _ in range(REPEATS))


class Replay:
    """A model's answers, computed once. What remains to be timed is exactly what registration adds."""

    def __init__(self, model: Any, table: pd.DataFrame) -> None:
        features = table.drop(columns="income")
        self.model, self.classes_, self.feature_names_in_ = model, model.classes_, model.feature_names_in_
        self.labels, self.scores = model.predict(features), model.predict_proba(features)

    def predict(self, _: object) -> Any:
        return self.labels

    def predict_proba(self, _: object) -> Any:
        return self.scores

    def __getstate__(self) -> dict[str, Any]:
        return {"model": self.model}


def beside_mlflow(model: Any, data: TourData, folder: Path) -> None:
    import mlflow

    logging.getLogger("mlflow").setLevel(logging.ERROR)
    mlflow.set_tracking_uri(f"sqlite:///{folder}/mlflow.db")
    mlflow.set_experiment(experiment_id=mlflow.create_experiment("benchmark", (folder / "artifacts").as_uri()))
    data.test.to_csv(file := folder / "test.csv", index=False)
    names = count()

    def with_mlflow(**options: Any) -> None:
        with mlflow.start_run():
            logged = mlflow.sklearn.log_model(model, name="model", serialization_format="cloudpickle", **options)
            settings = {"log_model_explainability": False}
            test = pd.read_csv(file)
            mlflow.models.evaluate(
                logged.model_uri, test, targets="income", model_type="classifier", evaluator_config=settings
            )

    def with_tracker() -> None:
        # A new project each time, so that every call stores its table, predictions and model.
        jt.project(str(next(names)), folder / "store").register(model, file, "income", name="m", quiet=True)

    ours = warm_median(lambda: timed(with_tracker))
    print(f"| {len(data.test):,} rows of {data.name} | Yardstick | Jupyter Tracker | Ratio |\n|---|--:|--:|--:|")
    settings: dict[str, dict[str, Any]] = {"defaults": {}, "requirements given": {"pip_requirements": ["lightgbm"]}}
    for label, options in settings.items():
        theirs = warm_median(lambda options=options: timed(lambda: with_mlflow(**options)))
        print(f"| MLflow {mlflow.__version__}, {label} | {theirs:.2f} s | {ours:.3f} s | {theirs / ours:.0f}x faster |")


def beside_parquet(model: Any, data: TourData, rows: int, folder: Path) -> None:
    table = data.test.sample(rows, replace=True, random_state=0).reset_index(drop=True)
    replay, names = Replay(model, table), count()

    def hash_and_write() -> None:
        hashlib.sha256(pd.util.hash_pandas_object(table).to_numpy()).digest()
        table.to_parquet(folder / "table.parquet")

    def register(project: str) -> None:
        jt.project(project, folder / "large").register(replay, table, "income", name=str(next(names)), quiet=True)

    yardstick = warm_median(lambda: timed(hash_and_write))
    print(f"\n| {rows:,} rows | Hash and write | Jupyter Tracker | Ratio |\n|---|--:|--:|--:|")
    for label, project in {"A new table": lambda: str(next(names)), "A table that is stored": lambda: "same"}.items():
        ours = warm_median(lambda project=project: timed(lambda: register(project())))
        print(f"| {label} | {yardstick:.2f} s | {ours:.2f} s | {ours / yardstick:.2f} of it |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--adult", type=Path, help="the folder of the Adult files; by default the data is synthetic")
    parser.add_argument("--rows", type=int, default=1_000_000)
    arguments = parser.parse_args()
    os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"
    warnings.simplefilter("ignore")
    chosen = adult_from_folder(arguments.adult) if arguments.adult else synthetic_census()
    baseline = make_pipeline(
        SimpleImputer(strategy="constant", fill_value="?"),
        OneHotEncoder(handle_unknown="ignore"),
        LGBMClassifier(random_state=0, n_estimators=5, verbose=-1),
    ).fit(chosen.train.drop(columns="income"), chosen.train["income"])
    with tempfile.TemporaryDirectory() as scratch:
        beside_mlflow(baseline, chosen, Path(scratch))
        beside_parquet(baseline, chosen, arguments.rows, Path(scratch))
