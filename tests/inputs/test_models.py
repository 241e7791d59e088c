import numpy as np
import pandas as pd
import pytest
from lightgbm import Dataset, LGBMClassifier, LGBMRegressor, train
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, VotingClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeClassifier
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import jupyter_tracker as jt

import reference
from reference import agree, figures
from samples import features, people, pipeline

TRAIN, TEST = people(seed=1), people(seed=2)
NUMBERS = ["age", "spend"]
QUIET = {"verbose": -1, "n_estimators": 10, "min_data_per_group": 5}


def saved(frame):
    frame.to_csv("test.csv", index=False)
    return "test.csv"


both_forms = pytest.mark.parametrize("form", [lambda frame: frame, saved], ids=["frame", "file"])


@both_forms
@pytest.mark.parametrize(
    "labels",
    [("no", "yes"), (False, True), (1, 2, 3), (-1, 1), (1.0, 0.0), [str(n) for n in range(12)], ("None", "Mild"), None],
    ids=str,
)
def test_any_labels(p, form, labels):
    train_, test = people(seed=1, labels=labels), people(seed=2, labels=labels)
    model = pipeline(train_, None if labels else LinearRegression())
    p.register(model, form(test), "y", name="m")
    assert figures(p) == agree(reference.of_model(model, test, test["y"]))


def test_a_positive_class_that_sorts_first(p):
    test = people(labels=("good", "bad"))
    model = pipeline(test)
    assert "positive class y = bad" in repr(p.register(model, test, "y", name="m", positive="bad"))
    assert figures(p) == agree(reference.of_model(model, test, test["y"], positive="bad"))


def test_a_class_that_the_test_set_lacks(p):
    model, test = pipeline(people(labels=["a", "b", "c"])), people(seed=2, labels=["a", "b", "c"]).query("y != 'b'")
    p.register(model, test, "y", name="m")
    assert figures(p) == agree(reference.of_model(model, test, test["y"]))


def test_a_class_that_the_model_lacks(p):
    test = people(labels=(1, 2, 3))
    model = pipeline(test.query("y != 2"))
    p.register(model, test, "y", name="m")
    scores = np.insert(model.predict_proba(test), 1, 0, axis=1)
    assert figures(p) == agree(reference.classification(test["y"], model.predict(test), scores))


def test_a_test_set_with_one_class(p):
    model, test = pipeline(TRAIN), TEST.query("y == 0")
    p.register(model, test, "y", name="m")
    assert figures(p) == agree(reference.of_model(model, test, test["y"]))


@pytest.mark.parametrize("labels", [("a", "b"), ("a", "b", "c")])
def test_without_probabilities_margins_rank_and_there_is_no_log_loss(p, labels):
    test = people(labels=labels)
    model = pipeline(test, RidgeClassifier(alpha=1e4))
    p.register(model, test, "y", name="m")
    margins = model.decision_function(test)
    margins = np.c_[-margins, margins] if margins.ndim == 1 else margins
    assert figures(p) == agree(reference.classification(test["y"], model.predict(test), margins, probabilities=False))


def test_margins_for_pairs_of_classes_are_not_taken_for_classes(p):
    test = people(labels=(1, 2, 3))
    p.register(pipeline(test, SVC(decision_function_shape="ovo")), test, "y", name="m")
    assert np.isnan(figures(p)["roc_auc"])


@pytest.mark.parametrize(
    "wrap",
    [
        lambda model: GridSearchCV(model, {"logisticregression__C": [0.1, 1]}, cv=2),
        lambda model: FixedThresholdClassifier(model, threshold=0.85),
        lambda model: CalibratedClassifierCV(model, cv=2),
        lambda model: VotingClassifier([("a", model)], voting="soft"),
    ],
    ids=["search", "tuned threshold", "calibrated", "voting"],
)
def test_wrappers_get_the_spellings_that_their_encoder_knows(p, wrap):
    model = wrap(pipeline(TRAIN)).fit(features(TRAIN), TRAIN["y"])
    p.register(model, saved(TEST.assign(plan=" " + TEST["plan"].str.upper().str.normalize("NFD"))), "y", name="m")
    assert figures(p) == agree(reference.of_model(model, features(TEST), TEST["y"]))
    assert p.cohort("c", "plan == 'Crème'").to_frame()["n"].item() == (TEST["plan"] == "Crème").sum()


@both_forms
def test_an_encoder_that_knows_none_of_a_columns_values_is_an_error(p, form):
    with pytest.raises(jt.TrackerError, match=r"knows none of the values in 'region'.*'East'"):
        p.register(pipeline(TRAIN), form(TEST.assign(region=TEST["region"].str[0])), "y", name="m")


@both_forms
@pytest.mark.parametrize("estimator", [LGBMClassifier(**QUIET), LogisticRegression()], ids=["lightgbm", "linear"])
def test_a_subset_of_the_columns_in_another_order(p, form, estimator):
    names = {"spend": "Total Spend"}
    train_, test = TRAIN.rename(columns=names), TEST.rename(columns=names)
    model = estimator.fit(train_[["Total Spend", "age"]], train_["y"])
    p.register(model, form(test), "y", name="m")
    assert figures(p) == agree(reference.of_model(model, test[["Total Spend", "age"]], test["y"]))
    with pytest.raises(jt.TrackerError, match="lacks 'age'"):
        p.register(model, test.rename(columns={"age": "years"}), "y", name="m")


def test_a_model_fitted_on_an_array(p):
    model = LogisticRegression().fit(TRAIN[NUMBERS].to_numpy(), TRAIN["y"])
    expected = agree(reference.of_model(model, TEST[NUMBERS].to_numpy(), TEST["y"]))
    with pytest.raises(jt.TrackerError, match=r"takes 2 columns.*inputs="):
        p.register(model, TEST, "y", name="m")
    p.register(model, TEST, "y", name="names", inputs=NUMBERS)
    p.register(model, TEST, "y", name="values", inputs=TEST[NUMBERS].to_numpy())
    p.register(model, TEST[NUMBERS].to_numpy(), TEST[["y"]], name="array")
    assert [figures(p, name) for name in ("names", "values", "array")] == [expected] * 3
    assert len(p.datasets()) == 1


@both_forms
def test_a_text_column_and_a_sparse_matrix(p, form):
    test = TEST.assign(text=TEST["plan"] + " in the " + TEST["region"])
    model = make_pipeline(TfidfVectorizer(), LogisticRegression()).fit(test["text"], test["y"])
    p.register(model, form(test), "y", name="text", inputs="text")
    p.register(model[-1], form(test), "y", name="sparse", inputs=model[0].transform(test["text"]))
    assert [figures(p, "text"), figures(p, "sparse")] == [agree(reference.of_model(model, test["text"], test["y"]))] * 2
    with pytest.raises(jt.TrackerError, match="one column of text"):
        p.register(model, form(test), "y", name="m")


@pytest.mark.parametrize(
    "estimator", [LGBMClassifier(**QUIET), HistGradientBoostingClassifier(max_iter=10)], ids=["lightgbm", "sklearn"]
)
def test_a_file_gets_its_category_dtypes_back(p, estimator):
    def typed(frame):
        kinds = {"plan": pd.CategoricalDtype(["Plus", "Crème", "Basic"]), "decade": pd.CategoricalDtype(range(1, 8))}
        return frame.assign(decade=frame.pop("age") // 10).astype(kinds | {"region": "category"})

    train_, test = typed(TRAIN.copy()), typed(TEST.query("plan != 'Crème' and age > 30").copy())
    model = estimator.fit(features(train_), train_["y"])
    p.register(model, saved(test.assign(plan=test["plan"].str.lower())), "y", name="m")
    assert figures(p) == agree(reference.of_model(model, features(test), test["y"]))


@pytest.mark.parametrize("labels", [("no", "yes"), (1, 2, 3), None], ids=str)
def test_a_native_lightgbm_booster(p, labels):
    test = people(labels=labels)
    wrapper = (LGBMClassifier if labels else LGBMRegressor)(**QUIET).fit(test[NUMBERS], test["y"])
    wrapper.booster_.save_model("model.txt")
    for name, model in {"object": wrapper.booster_, "file": "model.txt"}.items():
        p.register(model, test, "y", name=name)
        assert figures(p, name) == agree(reference.of_model(wrapper, test[NUMBERS], test["y"]))


def test_a_boosters_score_is_for_class_1_whichever_is_positive(p):
    booster = train({"objective": "binary", "verbose": -1}, Dataset(TRAIN[NUMBERS], TRAIN["y"]), 5)
    p.register(booster, TEST, "y", name="m", positive=0)
    score = booster.predict(TEST[NUMBERS])
    assert figures(p) == agree(
        reference.classification(TEST["y"], (score >= 0.5) * 1, np.c_[1 - score, score], positive=0)
    )


@pytest.mark.parametrize("labels", [(1, 2, 3), (-1, 1), ("no", "yes")], ids=str)
def test_a_model_fitted_on_codes_is_refused_until_they_are_named(p, labels):
    coded, test = people(labels=range(len(labels))), people(labels=labels)
    model = pipeline(coded)
    with pytest.raises(jt.TrackerError, match="classes="):
        p.register(model, test, "y", name="m")
    p.register(model, test, "y", name="m", classes=labels)
    assert figures(p) == agree(reference.of_model(model, coded, coded["y"]))


def test_a_class_with_another_name_on_each_side_is_refused_until_it_is_named(p):
    model, test = pipeline(people(labels=("stay", "leave"))), people(labels=("stay", "churned"))
    with pytest.raises(jt.TrackerError, match="another name on each side"):
        p.register(model, test, "y", name="m")
    p.register(model, test, "y", name="m", classes=["churned", "stay"])
    assert figures(p) == agree(reference.of_model(model, test, test["y"].replace("churned", "leave")))


@pytest.mark.parametrize(("cell", "words"), [(np.nan, "missing or infinite"), ("(5.5)", "is in the column")])
def test_a_failing_model_gets_the_likely_column_named(p, cell, words):
    test = TEST.astype({"spend": object})
    test.loc[100:, "spend"] = cell
    with pytest.raises(jt.TrackerError, match=f"{words}.* 'spend'"):
        p.register(pipeline(TRAIN), saved(test), "y", name="m")


def test_functions_of_labels_scores_and_values(p):
    model = pipeline(TRAIN)
    expected = reference.of_model(model, TEST, TEST["y"])
    p.register(model.predict_proba, TEST, "y", name="matrix")
    p.register(lambda X: model.predict_proba(X)[:, 1], TEST, "y", name="score")
    p.register(lambda X: pd.Series(model.predict(X), X.index).sort_values(), TEST, "y", name="labels")
    assert [figures(p, "matrix"), figures(p, "score")] == [agree(expected)] * 2
    assert figures(p, "labels") == agree(expected | {"roc_auc": np.nan, "log_loss": np.nan})
    p.register(lambda X: X["spend"] * 0.9, TEST.drop(columns="y"), "age", name="values")
    assert figures(p, "values") == agree(reference.regression(TEST["age"], TEST["spend"] * 0.9))


def test_a_model_that_changes_its_input_harms_nothing(p):
    X = TEST[NUMBERS].to_numpy(float, copy=True)
    model = make_pipeline(StandardScaler(copy=False), LogisticRegression()).fit(X.copy(), TEST["y"])
    p.register(model, X, TEST["y"], name="m")
    assert (TEST[NUMBERS].to_numpy() == X).all()
    expected = reference.classification(TEST["y"], model.predict(X.copy()), model.predict_proba(X.copy()))
    assert figures(p) == agree(expected)


def test_the_target_and_the_weights_are_kept_from_the_model(p):
    seen = []
    p.register(lambda X: seen.append(list(X)) or X["spend"] > 50, TEST, "y", name="m", weights="age")
    assert seen == [["spend", "plan", "region"]]
    assert figures(p) == agree(reference.classification(TEST["y"], (TEST["spend"] > 50) * 1, weights=TEST["age"]))


def test_a_pipeline_may_lack_the_columns_that_it_drops(p):
    model = make_pipeline(make_column_transformer(("passthrough", NUMBERS)), DecisionTreeClassifier(max_depth=2))
    model.fit(features(TRAIN), TRAIN["y"])
    p.register(model, TEST[[*NUMBERS, "y"]], "y", name="m")
    assert figures(p) == agree(reference.of_model(model, TEST, TEST["y"]))


@pytest.mark.parametrize(
    ("model", "words"),
    [
        (LogisticRegression(), "not fitted"),
        (lambda X: 1 / 0, "ZeroDivisionError"),
        (lambda X: np.zeros(7), "300 rows, but the model's output has 7"),
        (lambda X: np.where(X["age"] > 70, np.nan, 0.3), "missing, NaN or infinite"),
        (lambda X: np.where(X["age"] > 70, np.inf, 0.3), "missing, NaN or infinite"),
        (lambda X: X["plan"], "share none"),
        ({"weight": 1}, "state_dict"),
        ("absent.pkl", "no model file"),
    ],
)
def test_a_refused_model_leaves_nothing_behind(p, model, words):
    with pytest.raises(jt.TrackerError, match=words):
        p.register(model, TEST, "y", name="m")
    assert not p.store.exists()
