import joblib
import pytest
from lightgbm import LGBMClassifier
from sklearn.linear_model import Ridge

import jupyter_tracker as jt

import reference
from interfaces import every_interface, register_files
from reference import agree, figures
from samples import features, people, pipeline

pytestmark = [pytest.mark.slow, every_interface]


@pytest.mark.parametrize(
    ("labels", "positive"),
    [((1, 2, 3), None), (("good", "bad"), "bad"), ((True, False), "False"), (None, None)],
    ids=str,
)
def test_a_european_spreadsheet_export(interface, panel, labels, positive):
    test = people(labels=labels)
    model = pipeline(test, None if labels else Ridge())
    joblib.dump(model, panel.path / "model.joblib", compress=3)
    text = test[test.columns[::-1]].rename(columns=str.upper).to_csv(index=False, sep=";", decimal=",")
    (panel.path / "test.csv").write_bytes(f"Export\n\n{text}".replace("\n", ";\r\n").encode("cp1252"))
    project = register_files(interface, panel, "model.joblib", "test.csv", positive)
    options = {"positive": labels[1]} if positive else {}
    assert figures(project) == agree(reference.of_model(model, test, test["y"], **options))


def test_a_native_booster_with_categories_on_a_workbook(interface, panel):
    test = people(labels=("no", "yes")).astype({"plan": "category", "region": "category"})
    model = LGBMClassifier(verbose=-1, n_estimators=10, min_data_per_group=5).fit(features(test), test["y"])
    model.booster_.save_model(panel.path / "model.txt")
    test = test.query("plan != 'Basic'")
    test.to_excel(panel.path / "test.xlsx", index=False)
    project = register_files(interface, panel, "model.txt", "test.xlsx")
    assert figures(project) == agree(reference.of_model(model, features(test), test["y"]))


def test_a_refusal_reaches_the_user(interface, panel):
    joblib.dump(pipeline(people(labels=(0, 1, 2))), panel.path / "model.pkl")
    people(labels=(1, 2, 3)).to_parquet(panel.path / "test.parquet")
    with pytest.raises(jt.TrackerError, match="codes for the other's labels"):
        register_files(interface, panel, "model.pkl", "test.parquet")
