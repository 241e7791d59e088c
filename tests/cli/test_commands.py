import io
import json
import os
import subprocess
import sys
from pathlib import Path

import joblib
import pandas as pd
import pytest

import jupyter_tracker as jt
from jupyter_tracker.cli import main

import reference
from reference import agree
from samples import people, pipeline

TEST = people()


@pytest.fixture
def cli(monkeypatch, capsys):
    def run(*arguments, status=0):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["jupyter-tracker", *arguments])
        monkeypatch.setattr(sys, "path", list(sys.path))
        with pytest.raises(SystemExit) as ended:
            main()
        printed = capsys.readouterr()
        assert ended.value.code == status, printed.err
        return printed.err if status == 2 else printed.out

    return run


@pytest.fixture
def model(cli):
    model = pipeline(TEST)
    joblib.dump(model, "model.pkl")
    TEST.assign(said=1).to_csv("test.csv", index=False)
    assert "Accuracy" in cli("register", "model.pkl", "test.csv", "--target", "y", "--name", "baseline")
    return model


def test_register_define_and_compare_in_every_format(cli, model):
    cli("register-predictions", "test.csv", "--target=y", "--name=always", "--predictions=said")
    cli("cohort", "Older", "age > 50")
    older = TEST.query("age > 50")
    expected = reference.of_model(model, older, older["y"])
    as_json = json.loads(cli("compare", "--cohort=Older", "--format=json"))
    assert {row["metric"]: row["value"] for row in as_json if row["model"] == "baseline"} == agree(expected)
    assert as_json[-1]["value"] is None
    as_csv = pd.read_csv(io.StringIO(cli("compare", "--cohort=Older", "--metric=accuracy", "--format=csv")))
    drop = expected["accuracy"] - older["y"].mean()
    assert as_csv["delta"].tolist() == agree([0, -drop])
    assert f"{older['y'].mean():.3f} ({drop:.3f} ↓)" in cli("compare")


def test_listing_and_upkeep(cli, model):
    def listed(*command, column):
        return [row[column] for row in json.loads(cli(*command, "--format=json"))]

    people(80, seed=1).to_csv("holdout.csv", index=False)
    TEST[["age"]].rename(columns={"age": "years"}).to_csv("more.csv", index=False)
    assert "years" in listed("add-columns", "more.csv", column="columns")[0]
    assert sum(listed("cohorts-by", "plan", column="n")) == 300
    assert listed("set-positive", "0", column="positive") == [0]
    assert set(listed("evaluate", "baseline", "holdout.csv", "--target=y", column="dataset")) == {"holdout"}
    cli("register-predictions", "test.csv", "--target=y", "--name=always", "--scores=said")
    assert "always@1" in cli("set-baseline", "always")
    cli("rename", "model", "always", "constant")
    cli("remove", "model", "baseline")
    assert listed("models", column="model") == ["constant"]
    cli("restore", "model", "baseline")
    assert listed("datasets", column="rows") == [300, 80]
    assert listed("projects", column="project") == ["default"]
    assert "plan = Plus" in cli("cohorts")
    assert "is sound" in cli("doctor")
    next(jt.project().store.rglob("*.pkl")).write_bytes(b"damaged")
    assert "The model baseline@1" in cli("doctor", status=1)


def test_store_and_project_are_options(cli):
    TEST.to_csv("test.csv", index=False)
    cli(
        "register-predictions", "test.csv", "--target=y", "--name=m", "--predictions=y", "--store=s", "--project=income"
    )
    assert jt.project("income", "s").models()["value"].item() == 1
    assert "Did you mean 'income'" in cli("compare", "--store=s", "--project=incme", status=2)
    assert "There are none yet" in cli("models")
    assert not Path(".jupyter_tracker").exists()


def test_a_mistake_is_a_message_and_no_traceback(cli, model):
    assert cli("cohort", "c", "agee > 1", status=2).startswith("Error: There is no column named 'agee'")
    assert "JSON object" in cli("add-columns", "test.csv", "--read-options=sep", status=2)


@pytest.mark.slow
def test_the_installed_command_copes_with_an_ascii_console(model):
    jt.register_predictions(TEST, "y", name="always", predictions=[1] * 300)
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-m", "jupyter", "tracker", "compare"]
    assert "\\u2193" in subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("jupyter_tracker.server.extension", ["pandas", "sklearn", "numpy", "sqlalchemy"]),
        ("jupyter_tracker.cli", ["pandas", "sklearn"]),
        ("jupyter_tracker.tracking.default", ["jupyter_server", "tornado", "sklearn", "alembic"]),
    ],
)
def test_what_an_import_does_not_load(module, unwanted):
    code = f"import sys, {module}; print([name for name in {unwanted} if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
