"""The tour's data: synthetic by default, or the real Adult census extract."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from jupyter_tracker.errors import TrackerError, listing
from jupyter_tracker.inputs.tables.files import read_file

_TRAIN_ROWS = 32_561
_ADULT = "The data is Adult, by Barry Becker and Ronny Kohavi (UCI Machine Learning Repository, CC BY 4.0)."
_NEEDED = ("income", "relationship", "education-num")


@dataclass(frozen=True)
class TourData:
    name: str
    credit: str
    train: pd.DataFrame
    test: pd.DataFrame


def synthetic_census(test_rows: int = 5_000) -> TourData:
    """Made-up people. As in a census, high incomes are common among the married and rare among the others."""
    random, rows = np.random.default_rng(0), _TRAIN_ROWS + test_rows

    def pick(shares: dict[str, float]) -> np.ndarray:
        return random.choice(list(shares), rows, p=list(shares.values()))

    age = np.minimum(17 + random.gamma(2.6, 8.5, rows), 90).astype(int)
    gender = pick({"Male": 0.64, "Female": 0.36})
    married = random.random(rows) < np.clip((age - 18) / 28, 0.02, 0.63)
    schooling = np.clip(random.normal(10.2, 2.6, rows).round(), 1, 16).astype(int)
    desk_job = random.random(rows) < np.clip((schooling - 7) / 11, 0.03, 0.85)
    hours = np.clip(random.normal(39 + 4 * married, 9, rows).round(), 5, 90).astype(int)
    gain = np.where(random.random(rows) < 0.03 + 0.08 * married, random.choice([2_200, 3_100, 7_700, 15_000], rows), 0)
    odds = (
        -3.7 + 2.5 * married + 0.36 * (schooling - 10) + 0.9 * desk_job + 0.03 * (hours - 40)
        + 0.045 * (np.minimum(age, 52) - 38) + 5 * (gain > 5_000)
    )  # fmt: skip
    people = pd.DataFrame(
        {
            "income": (random.logistic(size=rows) < odds).astype(int),
            "age": age,
            "workclass": pick({"Private": 0.74, "Government": 0.14, "Self-employed": 0.12}),
            "education-num": schooling,
            "occupation": np.where(
                desk_job,
                pick({"Management": 0.4, "Professional": 0.45, "Technical": 0.15}),
                pick({"Clerical": 0.22, "Craft": 0.24, "Sales": 0.2, "Service": 0.22, "Transport": 0.12}),
            ),
            "relationship": np.where(
                married,
                np.where(gender == "Male", "Husband", "Wife"),
                pick({"Not-in-family": 0.47, "Own-child": 0.28, "Unmarried": 0.19, "Other-relative": 0.06}),
            ),
            "gender": gender,
            "capital-gain": gain,
            "hours-per-week": hours,
        }
    )
    credit = (
        "The data is synthetic: Jupyter Tracker generated it to resemble a census, and it describes no real person."
    )
    return TourData("synthetic-census", credit, people[:_TRAIN_ROWS], people[_TRAIN_ROWS:])


def adult_from_folder(folder: Path) -> TourData:
    tests = [path for name in ("adult-test-sample.csv", "adult-test.csv") if (path := folder / name).is_file()]
    if not tests or not (folder / "adult-train.csv").is_file():
        raise TrackerError(
            f"{folder} must hold adult-train.csv, and adult-test-sample.csv or adult-test.csv. "
            "Give --adult with no folder to fetch the data from OpenML."
        )
    return _adult(*(read_file(path, ["income"]).frame for path in (folder / "adult-train.csv", tests[0])))


def adult_from_openml() -> TourData:
    from sklearn.datasets import fetch_openml

    try:
        frame = fetch_openml(data_id=1590, as_frame=True, n_retries=1).frame
    except (OSError, ValueError) as error:
        raise TrackerError(
            f"Cannot fetch Adult from OpenML ({error}). Give --adult a folder that has the files, "
            "or leave it out to use synthetic data."
        ) from error
    # OpenML has the training rows and then the test rows in one table, with the original's ? as missing.
    frame = frame.rename(columns={"class": "income", "sex": "gender"})
    for name in frame.select_dtypes("category"):
        frame[name] = frame[name].cat.add_categories("?").fillna("?").astype(str)
    frame["income"] = frame["income"].str.startswith(">50K").astype(int)
    return _adult(frame[:_TRAIN_ROWS], frame[_TRAIN_ROWS:])


def _adult(train: pd.DataFrame, test: pd.DataFrame) -> TourData:
    for frame in (train, test):
        if not set(_NEEDED) <= set(frame.columns) or set(frame["income"]) != {0, 1}:
            raise TrackerError(f"The Adult files need the columns {listing(_NEEDED)}, with income as 0 and 1.")
    return TourData("adult", _ADULT, train, test)
