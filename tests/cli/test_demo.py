import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import nbformat
import pandas as pd
import pytest
from sklearn import datasets

import jupyter_tracker as jt
from jupyter_tracker.demo.data import adult_from_openml
from jupyter_tracker.demo.tour import lab_command

from lab import Lab, wait_for

MODELS = ["baseline", "balance all data", "balance each cohort", "balance only the married"]


def demo(*arguments):
    return subprocess.run([sys.executable, "-m", "jupyter_tracker", "demo", *arguments], capture_output=True, text=True)


def accuracies():
    project = jt.project("income", "jupyter-tracker-demo/.jupyter_tracker")
    assert project.models()["notebook"].str[0].tolist() == list("1234")
    return project.compare(metrics="accuracy").to_frame().pivot(index="model", columns="cohort", values="value")


@pytest.mark.slow
def test_the_synthetic_tour_teaches_the_lesson_and_never_overwrites():
    assert demo("--no-launch").returncode == 0
    change = accuracies() - accuracies().loc["baseline"]
    assert change.loc["balance each cohort", "Not married"] < -0.05
    assert (change.loc["balance only the married"] > -0.005).all()
    for path in Path("jupyter-tracker-demo").glob("*.ipynb"):
        notebook = nbformat.read(path, 4)
        assert "synthetic" in notebook.cells[0].source
        assert "<table" in notebook.cells[-1].outputs[-1]["data"]["text/html"]
    path.write_text("edited")
    assert (demo("--no-launch").returncode, path.read_text()) == (0, "edited")
    next(Path("jupyter-tracker-demo").glob("*.csv")).write_text("edited")
    assert "holds a tour on other data" in demo("--no-launch").stderr


@pytest.mark.slow
def test_the_adult_tour_comes_close_to_the_published_accuracies(real_data):
    assert demo("--adult", str(real_data / "adult"), "--no-launch").returncode == 0
    published = [[0.789, 0.611, 0.936, 0.419], [0.827, 0.683, 0.947, 0.707]]
    published += [[0.793, 0.728, 0.846, 0.739], [0.849, 0.730, 0.947, 0.718]]
    ours = accuracies().loc[MODELS, ["All", "Married", "Not married", "Married and educated"]]
    first = jt.project("income", "jupyter-tracker-demo/.jupyter_tracker").compare().table.summaries[0]
    assert (first.model, first.worse[:34]) == ("balance each cohort", "Worse in accuracy on Not married (")
    assert ours.to_numpy().tolist() == [pytest.approx(row, abs=0.015) for row in published]


@pytest.mark.slow
def test_the_address_that_jupyterlab_prints_leads_to_the_comparison(tmp_path):
    with Lab(
        tmp_path,
        command=[part for part in lab_command(tmp_path, "income") if not part.startswith(("--Server", "--allow"))],
    ) as lab:
        printed = wait_for(lambda: re.search(r"http://127\S+/compare/\S+", (tmp_path / "log").read_text()))[0]
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        with browser.open(printed.replace("token=...", f"token={lab.token}")) as reply:
            assert reply.url == f"{lab.url}lab?tracker-compare=income"


def test_openmls_layout_becomes_the_original_split(monkeypatch, real_data):
    parts = [pd.read_csv(real_data / f"adult/adult-{part}.csv", skipinitialspace=True) for part in ("train", "test")]
    served = pd.concat(parts, ignore_index=True).rename(columns={"income": "class", "gender": "sex"})
    served = served.assign(**{"class": served["class"].map({0: "<=50K", 1: ">50K"})}).replace("?", None)
    served = served.astype(dict.fromkeys(served.select_dtypes(exclude="number"), "category"))
    monkeypatch.setattr(datasets, "fetch_openml", lambda **_: SimpleNamespace(frame=served))
    data = adult_from_openml()
    assert [frame.to_csv(index=False) for frame in (data.train, data.test)] == [p.to_csv(index=False) for p in parts]
