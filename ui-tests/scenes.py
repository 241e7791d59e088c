"""Writes the folders that journeys start from, and scikit-learn's own figures for them.

All data is synthetic. Usage: python scenes.py FOLDER
"""

import json
import pickle
import shutil
import sys
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import jupyter_tracker as jt

LOAD = """import pickle
from pathlib import Path
import pandas as pd
import jupyter_tracker as jt
train, test = pd.read_csv("train.csv"), pd.read_csv("test.csv")"""
FIT = """model = pickle.loads(Path("baseline.pkl").read_bytes())
model.fit(train.drop(columns="income"), train["income"]);"""
REGISTER = 'jt.register(model, "test.csv", "income", name="baseline")'


def census(rows, seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "age": rng.integers(18, 70, rows),
            "hours": rng.integers(10, 60, rows),
            "relationship": rng.choice(["Husband", "Wife", "Unmarried", "Own-child"], rows),
            "city": rng.choice(["Oslo", "Lima", "New Delhi", None], rows),
        }
    )
    married = table["relationship"].isin(["Husband", "Wife"])
    odds = 0.05 * (table["age"] - 44) + 0.05 * (table["hours"] - 35) + 1.6 * married - 2
    return table.assign(income=np.where(odds + rng.logistic(size=rows) > 0, "rich", "modest"))


def fitted(train, **options):
    encode = make_column_transformer((StandardScaler(), ["age", "hours"]), (OneHotEncoder(), ["relationship"]))
    model = make_pipeline(encode, LogisticRegression(**options))
    return model.fit(train.drop(columns="income"), train["income"])


def figures(model, rows):
    inputs, truth = rows.drop(columns="income"), rows["income"] == "rich"
    predicted, scores = model.predict(inputs) == "rich", model.predict_proba(inputs)[:, 1]
    return {
        "Rows": len(rows),
        "Accuracy": metrics.accuracy_score(truth, predicted),
        "Precision": metrics.precision_score(truth, predicted),
        "Recall": metrics.recall_score(truth, predicted),
        "F1": metrics.f1_score(truth, predicted),
        "ROC AUC": metrics.roc_auc_score(truth, scores),
        "Log loss": metrics.log_loss(truth, scores),
        "Recall of modest": metrics.recall_score(~truth, ~predicted),
    }


def write_notebook(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def main(home):
    train, test = census(900, seed=0), census(400, seed=1)
    models = {"baseline": fitted(train), "balanced": fitted(train, class_weight="balanced")}

    # Files only. The empty store keeps each journey from finding another's.
    files = home / "files"
    (files / ".jupyter_tracker").mkdir(parents=True)
    train.to_csv(files / "train.csv", index=False)
    test.to_csv(files / "test.csv", index=False)
    for name, model in models.items():
        (files / f"{name}.pkl").write_bytes(pickle.dumps(model))
    # Loading this pickle calls time.sleep(600).
    (files / "slow.pkl").write_bytes(b"ctime\nsleep\n(I600\ntR.")
    write_notebook(files / "train.ipynb", LOAD, FIT, REGISTER)
    write_notebook(files / "fit.ipynb", LOAD, FIT, "# Not run yet")

    filled = shutil.copytree(files, home / "filled")
    project = jt.project("income", store=filled / ".jupyter_tracker")
    for name, notebook in [("baseline", filled / "train.ipynb"), ("balanced", None)]:
        project.register(models[name], filled / "test.csv", "income", name=name, notebook=notebook)
    project.cohort("Married", "relationship in ('Wife', 'Husband')")
    project.cohort("Young", "age < 40")

    # The baseline has a newer version, and a second dataset has no baseline.
    drifted = shutil.copytree(filled, home / "drifted")
    project = jt.project("income", store=drifted / ".jupyter_tracker")
    project.register(fitted(train, C=0.02), drifted / "test.csv", "income", name="baseline")
    project.register(models["balanced"], drifted / "train.csv", "income", name="balanced")

    crowded = shutil.copytree(files, home / "crowded")
    project = jt.project("crowded", store=crowded / ".jupyter_tracker")
    for seed in range(20):
        scores = np.random.default_rng(seed).random(len(test))
        project.register_predictions(test, "income", name=f"random {seed:02}", scores=scores)
    for age in range(20, 69):
        project.cohort(f"Over {age}", f"age > {age}")

    cohorts = {
        "All": test,
        "Married": test[test["relationship"].isin(["Wife", "Husband"])],
        "Young": test[test["age"] < 40],
    }
    expected = {
        "figures": {
            name: {cohort: figures(model, rows) for cohort, rows in cohorts.items()} for name, model in models.items()
        },
        "people": json.loads(test.to_json(orient="records")),
    }
    (home / "expected.json").write_text(json.dumps(expected))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
