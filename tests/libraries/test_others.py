import numpy as np
import polars as pl
import pytest
import skops.io
from fairlearn.postprocessing import ThresholdOptimizer
from fairlearn.reductions import DemographicParity, ExponentiatedGradient, GridSearch
from sklearn.linear_model import LogisticRegression, RidgeClassifier

import jupyter_tracker as jt

import reference
from interfaces import every_interface, register_files
from reference import agree, figures
from samples import features, people, pipeline

TEST = people()
X, y = TEST[["age", "spend"]], TEST["y"]

pytestmark = pytest.mark.filterwarnings("ignore:::fairlearn")


@pytest.mark.parametrize("groups", ["plan", ["plan", "region"]], ids=str)
def test_threshold_optimizer_is_seeded_and_gets_its_groups_by_name(p, groups):
    model = ThresholdOptimizer(estimator=LogisticRegression()).fit(X, y, sensitive_features=TEST[groups])
    TEST.assign(plan=" " + TEST["plan"].str.upper()).to_csv("test.csv", index=False)
    options = {"name": "m", "predict_params": {"sensitive_features": groups}}
    assert [p.register(model, data, "y", **options).version for data in (TEST, "test.csv")] == [1, 1]
    predicted = model.predict(X, sensitive_features=TEST[groups], random_state=0)
    assert figures(p) == agree(reference.classification(y, predicted))
    with pytest.raises(jt.TrackerError, match="would predict 0 for every row of 'Gold"):
        p.register(model, TEST.assign(plan=TEST["plan"].replace("Plus", "Gold")), "y", **options)
    with pytest.raises(jt.TrackerError, match="sensitive_features"):
        p.register(model, TEST, "y", name="m")


def test_exponentiated_gradient_is_seeded(p):
    model = ExponentiatedGradient(LogisticRegression(), DemographicParity(), max_iter=5)
    model.fit(X, y, sensitive_features=TEST["plan"])
    p.register(model, TEST, "y", name="m", predict_params={"random_state": 7})
    assert figures(p) == agree(reference.classification(y, model.predict(X, random_state=7)))


@pytest.mark.parametrize("estimator", [LogisticRegression(), RidgeClassifier()], ids=["scores", "no scores"])
def test_grid_search(p, estimator):
    model = GridSearch(estimator, DemographicParity(), grid_size=5)
    model.fit(X, y, sensitive_features=TEST["age"] > 50)
    p.register(model, TEST, "y", name="m")
    scores = model.predict_proba(X) if hasattr(estimator, "predict_proba") else None
    assert figures(p) == agree(reference.classification(y, model.predict(X), scores))


def test_polars_tables_reach_the_model_as_polars(p):
    frame, model = pl.from_pandas(TEST.assign(y=y.mask(TEST.index < 5))), pipeline(TEST)
    p.register(model, frame.lazy(), "y", name="m")
    p.register(lambda X: X.select(pl.col("age") > 50), frame.drop("y"), frame["y"], name="expression")
    assert figures(p) == agree(reference.of_model(model, features(TEST)[5:], y[5:]))
    assert figures(p, "expression")["accuracy"] == agree(np.mean((TEST["age"] > 50)[5:] == y[5:]))
    assert p.cohort("c", "plan == 'Plus'").to_frame()["n"].item() == (TEST["plan"][5:] == "Plus").sum()


@every_interface
def test_a_skops_file(interface, panel):
    model = pipeline(TEST)
    skops.io.dump(model, panel.path / "model.skops")
    TEST.to_feather(panel.path / "test.feather")
    project = register_files(interface, panel, "model.skops", "test.feather")
    assert figures(project) == agree(reference.of_model(model, TEST, y))
