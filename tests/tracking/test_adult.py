"""The case study of Nushi and Ghosh Peshawaria (Microsoft Research), on Adult (Becker and Kohavi, UCI)."""

import pandas as pd
import pytest
from lightgbm import LGBMClassifier
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import jupyter_tracker as jt

import reference
from reference import agree, figures

MARRIED = "relationship in ('Wife', 'Husband')"
METRICS = ["accuracy", "precision", "recall", "f1", "log_loss", "roc_auc"]
PUBLISHED = {
    None: (5000, [0.789, 1, 0.134, 0.237, 0.433, 0.892]),
    MARRIED: (2264, [0.611, 1, 0.149, 0.259, 0.635, 0.797]),
    f"not {MARRIED}": (2736, [0.936, 1, 0.054, 0.102, 0.266, 0.836]),
    "education-num > 11": (1491, [0.616, 1, 0.146, 0.255, 0.580, 0.873]),
    f"{MARRIED} and education-num > 11": (785, [0.419, 1, 0.169, 0.290, 0.742, 0.723]),
}


@pytest.fixture(scope="module")
def baselines(real_data):
    """By whether the training file was read with skipinitialspace."""

    def fit(skip):
        train = pd.read_csv(real_data / "adult/adult-train.csv", skipinitialspace=skip)
        return make_pipeline(
            SimpleImputer(strategy="constant", fill_value="?"),
            OneHotEncoder(handle_unknown="ignore"),
            LGBMClassifier(random_state=0, n_estimators=5, verbose=-1),
        ).fit(train.drop(columns="income"), train["income"])

    return {skip: fit(skip) for skip in (True, False)}


def test_all_30_published_figures(p, baselines, real_data):
    p.register(baselines[True], real_data / "adult/adult-test-sample.csv", "income", name="m")
    for rule, (rows, published) in PUBLISHED.items():
        name = p.cohort(rule, rule).names[0] if rule else "All"
        table = p.compare(cohorts=name, metrics=METRICS).to_frame()
        assert set(table["n"]) == {rows}
        assert table["value"].tolist() == pytest.approx(published, abs=0.001)


@pytest.mark.parametrize("file", ["adult-test.csv", "adult-test-sample.csv"])
def test_a_file_scores_the_same_however_the_training_file_was_read(p, baselines, real_data, file):
    path = real_data / "adult" / file
    clean = pd.read_csv(path, skipinitialspace=True)
    expected = reference.of_model(baselines[True], clean.drop(columns="income"), clean["income"])
    for skip, model in baselines.items():
        p.register(model, path, "income", name=str(skip))
        assert figures(p, str(skip)) == agree(expected)
    assert len(p.datasets()) == 1


@pytest.mark.parametrize("skip", [True, False])
def test_7286_are_married_however_the_table_was_read(p, baselines, real_data, skip):
    frame = pd.read_csv(real_data / "adult/adult-test.csv", skipinitialspace=skip)
    p.register(baselines[skip], frame, "income", name="m")
    p.register(baselines[skip], real_data / "adult/adult-test.csv", "income", name="file")
    assert p.cohort("Married", MARRIED).to_frame()["n"].tolist() == [7286]
    with pytest.raises(jt.TrackerError, match=r"knows none of the values in 'workclass'"):
        p.register(baselines[not skip], frame, "income", name="other")
