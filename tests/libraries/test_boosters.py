from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from catboost import CatBoostClassifier, CatBoostRegressor
from xgboost import DMatrix, XGBClassifier, XGBRegressor, train

import jupyter_tracker as jt

import reference
from interfaces import every_interface, register_files
from reference import agree, figures
from samples import features, people

CATEGORIES = {"plan": pd.CategoricalDtype(["Plus", "Cream", "Basic"]), "region": "category"}
CATBOOST = {"iterations": 20, "verbose": 0, "allow_writing_files": False, "cat_features": ["plan", "region"]}
SINGLE_PRECISION = 1e-6


def saved(frame, path="test.csv"):
    frame[frame.columns[::-1]].to_csv(path, index=False)
    return path


@pytest.mark.parametrize("labels", [(0, 1), (0, 1, 2), None], ids=str)
def test_xgboost_as_wrapper_booster_and_file(p, labels):
    test = people(labels=labels).replace("Crème", "Cream").astype(CATEGORIES)
    model = (XGBClassifier if labels else XGBRegressor)(n_estimators=5, enable_categorical=True)
    model.fit(features(test), test["y"]).save_model("wrapper.json")
    model.get_booster().save_model("booster.ubj")
    test = test.query("plan != 'Plus'")
    expected = agree(reference.of_model(model, features(test), test["y"]), SINGLE_PRECISION)
    for name, given in enumerate([model, model.get_booster(), "wrapper.json", "booster.ubj"]):
        for data in (test, saved(test)):
            p.register(given, data, "y", name=str(name))
            assert figures(p, str(name)) == expected


def test_categories_that_xgboost_garbles_are_never_read_as_missing(p):
    test = people().astype({"plan": pd.CategoricalDtype(["Basic", "Plus", "Crème"]), "region": "category"})
    model = XGBClassifier(n_estimators=5, enable_categorical=True).fit(features(test), test["y"])
    p.register(model, test, "y", name="m")
    with suppress(jt.TrackerError):  # A release that records them properly may score the file.
        p.register(model, saved(test), "y", name="m")
    assert figures(p) == agree(reference.of_model(model, features(test), test["y"]), SINGLE_PRECISION)


def test_an_xgboost_wrappers_file_stops_at_its_best_iteration(p):
    fit, test = people(80).drop(columns=["plan", "region"]), people(seed=1).drop(columns=["plan", "region"])
    model = XGBClassifier(early_stopping_rounds=10)
    model.fit(features(fit), fit["y"], eval_set=[(features(test), test["y"])], verbose=False).save_model("m.json")
    p.register("m.json", test, "y", name="m")
    assert figures(p) == agree(reference.of_model(model, features(test), test["y"]), SINGLE_PRECISION)


@pytest.mark.parametrize(
    ("objective", "twin", "classes"),
    [("binary:logitraw", "binary:logistic", 2), ("multi:softmax", "multi:softprob", 3)],
)
def test_xgboost_objectives_that_give_no_probabilities(p, objective, twin, classes):
    test = people(labels=range(classes))[["age", "spend", "y"]]
    settings = {"objective": twin, "base_score": 0.5} | ({"num_class": 3} if classes == 3 else {})
    booster = train(settings, DMatrix(features(test), test["y"]), 5)
    p.register(booster, test, "y", name="twin")
    booster.set_param({"objective": objective} | ({"base_score": 0} if classes == 2 else {}))
    p.register(booster, test, "y", name="m")
    assert figures(p) == agree(figures(p, "twin"), SINGLE_PRECISION)


@pytest.mark.parametrize("labels", [("no", "yes"), (True, False), (1, 2, 3), None], ids=str)
def test_catboost_as_wrapper_and_file(p, labels):
    test = people(labels=labels)
    model = CatBoostClassifier(**CATBOOST) if labels else CatBoostRegressor(**CATBOOST, loss_function="Poisson")
    model.fit(features(test), test["y"]).save_model("model.cbm")
    predicted = np.ravel(model.predict(features(test)))
    if labels:
        predicted = predicted.astype(str) == "True" if labels[0] is True else predicted
        expected = reference.classification(test["y"], predicted, model.predict_proba(features(test)))
    else:
        expected = reference.regression(test["y"], predicted)
    for name, given in {"wrapper": model, "file": "model.cbm"}.items():
        p.register(given, saved(test), "y", name=name)
        assert figures(p, name) == agree(expected)


@pytest.mark.parametrize("trained_padded", [False, True])
@pytest.mark.parametrize("file_padded", [False, True])
def test_catboost_gets_the_padding_that_it_was_trained_with(p, trained_padded, file_padded):
    clean = people()
    padded = clean.assign(plan=" " + clean["plan"], region=" " + clean["region"])
    fit = padded if trained_padded else clean
    model = CatBoostClassifier(**CATBOOST).fit(features(fit), fit["y"])
    p.register(model, saved(padded if file_padded else clean), "y", name="m")
    assert figures(p) == agree(reference.of_model(model, features(fit), fit["y"]))


@every_interface
@pytest.mark.parametrize("file", ["model.ubj", "model.cbm"])
def test_their_own_formats_through_every_interface(interface, panel, file):
    test = people().replace("Crème", "Cream").astype(CATEGORIES)
    xgboost = XGBClassifier(n_estimators=5, enable_categorical=True)
    model = (xgboost if Path(file).suffix == ".ubj" else CatBoostClassifier(**CATBOOST)).fit(features(test), test["y"])
    model.save_model(panel.path / file)
    saved(test, panel.path / "test.csv")
    project = register_files(interface, panel, file, "test.csv")
    assert figures(project) == agree(reference.of_model(model, features(test), test["y"]), SINGLE_PRECISION)
