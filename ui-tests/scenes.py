"""Writes a folder that journeys start from, and beside it scikit-learn's own figures as FOLDER.json.

All data is synthetic. Usage: python scenes.py SCENE FOLDER
"""

import json
import pickle
import sys
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
from scipy import special, stats
from sklearn import metrics
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import jupyter_tracker as jt

STORE = ".jupyter_tracker"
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


TRAIN, TEST = census(900, seed=0), census(400, seed=1)
MODELS = {"baseline": fitted(TRAIN), "balanced": fitted(TRAIN, class_weight="balanced")}


def scores_of(model, rows):
    return pd.Series(model.predict_proba(rows.drop(columns="income"))[:, 1], rows.index)


def jittered(scores, spread, seed):
    noise = np.random.default_rng(seed).normal(0, spread, len(scores))
    return special.expit(special.logit(scores) + noise)


def figures(scores, rows):
    scores, truth = scores[rows.index], rows["income"] == "rich"
    predicted = scores > 0.5
    return {
        "Rows": len(rows),
        "Accuracy": metrics.accuracy_score(truth, predicted),
        "Precision": metrics.precision_score(truth, predicted),
        "Recall": metrics.recall_score(truth, predicted),
        "F1": metrics.f1_score(truth, predicted),
        "ROC AUC": metrics.roc_auc_score(truth, scores),
        "Log loss": metrics.log_loss(truth, scores),
        "Recall of modest": metrics.recall_score(~truth, ~predicted),
        "MCC": metrics.matthews_corrcoef(truth, predicted),
        "Average precision": metrics.average_precision_score(truth, scores),
    }


def cohorts_of(test):
    return {
        "All": test,
        "Married": test[test["relationship"].isin(["Wife", "Husband"])],
        "Young": test[test["age"] < 40],
    }


def add_cohorts(project):
    project.cohort("Married", "relationship in ('Wife', 'Husband')")
    project.cohort("Young", "age < 40")


def expectations(test, scores):
    """`scores` holds each model's, by name."""
    cohorts = cohorts_of(test)
    people = json.loads(test.assign(id=test.index.astype(str)).to_json(orient="records"))
    return {
        "figures": {
            name: {cohort: figures(each, rows) for cohort, rows in cohorts.items()} for name, each in scores.items()
        },
        "people": [
            person | {"scores": {name: each.iloc[at] for name, each in scores.items()}}
            for at, person in enumerate(people)
        ],
    }


def files(folder):
    """Data, models and notebooks, with nothing registered."""
    TRAIN.to_csv(folder / "train.csv", index=False)
    TEST.to_csv(folder / "test.csv", index=False)
    for name, model in MODELS.items():
        (folder / f"{name}.pkl").write_bytes(pickle.dumps(model))
    # Loading this pickle calls time.sleep(600).
    (folder / "slow.pkl").write_bytes(b"ctime\nsleep\n(I600\ntR.")
    write_notebook(folder / "train.ipynb", LOAD, FIT, REGISTER)
    write_notebook(folder / "fit.ipynb", LOAD, FIT, "# Not run yet")
    return expectations(TEST, {name: scores_of(model, TEST) for name, model in MODELS.items()})


def filled(folder):
    expected = files(folder)
    project = jt.project("income", store=folder / STORE)
    for name, notebook in [("baseline", folder / "train.ipynb"), ("balanced", None)]:
        project.register(MODELS[name], folder / "test.csv", "income", name=name, notebook=notebook)
    add_cohorts(project)
    return expected


def drifted(folder):
    """The baseline has a newer version, and a second dataset has no baseline."""
    expected = filled(folder)
    project = jt.project("income", store=folder / STORE)
    project.register(fitted(TRAIN, C=0.02), folder / "test.csv", "income", name="baseline")
    project.register(MODELS["balanced"], folder / "train.csv", "income", name="balanced")
    return expected


def judged(folder):
    """One model really hurts the young, and another differs from the baseline by chance alone."""
    test = census(2000, seed=2).set_axis(pd.Index([f"p{at:04}" for at in range(2000)], name="person"))
    base = scores_of(MODELS["baseline"], test)
    hurt = (test["age"] < 40) & (np.random.default_rng(3).random(len(test)) < 0.3)
    scores = {"baseline": base, "twin": jittered(base, 0.06, 3), "careless": base.mask(hurt, 1 - base)}
    project = jt.project("judged", store=folder / STORE)
    for name, each in scores.items():
        project.register_predictions(test, "income", name=name, scores=each)
    add_cohorts(project)

    def mcnemar(name, rows):
        right, was = ((scores[each][rows.index] > 0.5) == (rows["income"] == "rich") for each in (name, "baseline"))
        return stats.binomtest(int((right & ~was).sum()), int((right != was).sum())).pvalue

    assert mcnemar("careless", cohorts_of(test)["Young"]) < 1e-6
    assert 0.2 < mcnemar("twin", test) < 1
    return expectations(test, scores)


def tuned(folder):
    """A family, a sweep, a model that saw the test rows, and a copy of the baseline."""
    base = scores_of(MODELS["baseline"], TEST)
    seeds = {f"seed {seed}": jittered(base, 0.6, seed) for seed in range(3)}
    trials = {f"trial {at}": jittered(base, spread, at) for at, spread in enumerate([3, 2, 0.1, 4])}
    project = jt.project("tuned", store=folder / STORE)
    for options, models in [
        ({}, {"baseline": base, "copy": base}),
        ({"family": "forest"}, seeds),
        ({"sweep": "search"}, trials),
    ]:
        for name, each in models.items():
            project.register_predictions(TEST, "income", name=name, scores=each, **options)
    project.register(fitted(TEST), TEST, "income", name="leaky", train=TEST)
    return expectations(TEST, seeds | trials)


def tasks(folder):
    """A multiclass and a regression project, each with a good baseline and a poor model."""
    rng = np.random.default_rng(4)
    kinds = jt.project("tasks", store=folder / STORE)
    amounts = jt.project("amounts", store=folder / STORE)
    truth = pd.get_dummies(TEST["relationship"]).astype(float)
    expected = {}
    for name, noise in [("good", 1), ("poor", 2)]:
        scores = pd.DataFrame(special.softmax(2 * truth + rng.normal(0, noise, truth.shape), 1), columns=truth.columns)
        hours = TEST["hours"] + rng.normal(0, 4 * noise, len(TEST))
        kinds.register_predictions(TEST, "relationship", name=name, scores=scores)
        amounts.register_predictions(TEST, "hours", name=name, predictions=hours, task="regression")
        expected[name] = {
            "All": {
                "Accuracy": metrics.accuracy_score(TEST["relationship"], scores.idxmax(axis=1)),
                "MAE": metrics.mean_absolute_error(TEST["hours"], hours),
            }
        }
    return {"figures": expected, "people": []}


def crowded(folder):
    """100 models on 200 cohorts."""
    project = jt.project("crowded", store=folder / STORE)
    scores = {f"random {seed:02}": pd.Series(np.random.default_rng(seed).random(len(TEST))) for seed in range(100)}
    for name, each in scores.items():
        project.register_predictions(TEST, "income", name=name, scores=each, quiet=True)
    for at in range(1, 200):
        project.cohort(f"Slice {at}", f"age > {18 + at // 10} and hours > {10 + at % 10}")
    return expectations(TEST, {"random 01": scores["random 01"]})


def write_notebook(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


SCENES = {scene.__name__: scene for scene in [files, filled, drifted, judged, tuned, tasks, crowded]}

if __name__ == "__main__":
    target = Path(sys.argv[2])
    # An empty store keeps each journey from finding another's.
    (target / STORE).mkdir(parents=True)
    target.with_suffix(".json").write_text(json.dumps(SCENES[sys.argv[1]](target)))
