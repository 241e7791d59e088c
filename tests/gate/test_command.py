import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import joblib
import pytest

from jupyter_tracker.cli import main
from jupyter_tracker.tracking import gating

from samples import people, pipeline

MANUAL = (Path(__file__).parents[2] / "docs" / "gate.md").read_text(encoding="utf-8")
TRAIN = """
import sys, joblib, pandas as pd
from samples import pipeline

joblib.dump(pipeline(pd.read_csv("train.csv").drop(columns={dropped})), sys.argv[1])
"""


@pytest.fixture
def run(p, monkeypatch, capsys):
    table = people(1000)
    for name, predictions in {"base": "y", "same": "y", "worse": table["y"].mask(table["age"] > 70, 0)}.items():
        p.register_predictions(table, "y", name=name, predictions=predictions, quiet=True)
    p.cohort("Older", "age > 60")

    def run(line):
        monkeypatch.setattr(sys, "argv", ["jupyter-tracker", *shlex.split(line), "--project=test"])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("same", 0),
        ("worse", 1),
        ("worse --max-drop 0.9", 0),
        ("worse --metric recall --floor 0.99", 1),
        ("same --cohort Typo", 3),
        ("""worse --rule '{"metric": "f1", "max_drop": 0}' --rule '{"metric": "f1", "floor": 0}'""", 1),
        ("base", 2),
        ("nobody", 2),
        ("same --rules absent.toml", 2),
        ("worse --max-drop 0.01 --max-drop 0.9", 2),
        ("worse --metric recall --metric precision", 2),
    ],
)
def test_exit_status(run, line, status):
    for form in ("text", "json", "markdown", "csv"):
        code, printed = run(f"check {line} --format {form}")
        assert code == status
        assert {0: "pass", 1: "fail", 3: "inconclusive"}[status] in printed.lower() if status != 2 else not printed


@pytest.mark.parametrize("crash", [MemoryError(), SystemExit(0)], ids=repr)
def test_a_crash_is_neither_a_pass_nor_a_fail(run, monkeypatch, crash):
    def compare_versions(*_):
        raise crash

    monkeypatch.setattr(gating, "compare_versions", compare_versions)
    assert run("check same") == (4, "")


def test_saving_and_loading_the_file(p, run):
    assert run("""save-gate gate.toml --rule '{"metric": "recall", "max_drop": 0.01}'""")[0] == 0
    p.remove("cohort", "Older")
    assert json.loads(run("check worse --rules gate.toml --format json")[1])["responsible"] == ["All", "Older"]
    assert run("load-cohorts gate.toml")[0] == 0
    assert p.cohorts().names == ["All", "Older"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("dropped", "leaks", "status", "word"),
    [([], False, 0, "PASS"), (["plan", "age"], False, 1, "FAIL"), ([], True, 3, "INCONCLUSIVE")],
)
def test_the_manuals_job_runs_in_a_clean_clone(tmp_path, dropped, leaks, status, word):
    origin, train, test = tmp_path / "origin", people(3000, seed=1), people(3000, seed=2)
    origin.mkdir()
    (test if leaks else train).to_csv(origin / "train.csv", index=False)
    test.to_csv(origin / "test.csv", index=False)
    joblib.dump(pipeline(train.drop(columns="spend")), origin / "production.pkl")
    (origin / "train.py").write_text(TRAIN.format(dropped=dropped))
    (origin / "gate.toml").write_text(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1])
    for line in (
        "init",
        "add .",
        "-c user.name=test -c user.email=test@example.com commit -m start",
        "clone . ../clone",
    ):
        subprocess.run(["git", *line.split()], cwd=origin, check=True, capture_output=True)

    script = re.search(r"run: \|\n(.*?)```", MANUAL, re.DOTALL)[1]
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(Path(__file__).parents[1]),
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md"),
    }
    shell = ["bash", "-eo", "pipefail", "-c", script]
    done = subprocess.run(shell, cwd=tmp_path / "clone", env=environment, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    assert (
        (tmp_path / "summary.md").read_text(encoding="utf-8").startswith(f"**{word}: candidate@1 against production@1")
    )
