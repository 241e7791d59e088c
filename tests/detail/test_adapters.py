import io
import json
import subprocess
import sys

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient
from scipy.special import expit

from samples import people

pytestmark = pytest.mark.slow

TEST = people().rename(index=lambda row: row + 1000)
SCORES = expit((TEST["spend"] - 50) / 10)
BROKEN = TEST[((TEST["age"] > 50) == TEST["y"]) & ((SCORES >= 0.5) != TEST["y"]) & (TEST["age"] > 30)]
ROW = {"model": "new@1", "dataset": "test", "cohort": "Older"}


def fill(project):
    project.register_predictions(TEST, "y", name="base", predictions=TEST["age"] > 50)
    project.register_predictions(TEST, "y", name="new", scores=SCORES)
    project.cohort("Older", "age > 30")


def test_the_panel_gets_charts_pages_and_an_export(panel):
    fill(panel.project)
    view = panel("detail", row=ROW, metric="recall", theme="dark")
    assert [chart["id"] for chart in view["charts"] if chart["spec"]] == [
        "confusion", "roc", "precision_recall", "calibration", "scores", "forest",
    ]  # fmt: skip
    assert {choice["outcome"]: choice["rows"] for choice in view["outcomes"]}["broken"] == len(BROKEN)

    choice = {"row": ROW, "outcome": "broken", "sort": "spend", "descending": True}
    expected = BROKEN.sort_values("spend", ascending=False, kind="stable").index.tolist()
    pages = [panel("detail/rows", **choice, offset=offset, limit=20) for offset in range(0, len(BROKEN), 20)]
    assert [int(row[0]) for page in pages for row in page["rows"]] == expected
    assert pd.read_csv(io.StringIO(panel("detail/rows/export", **choice)["text"]))["index"].tolist() == expected

    assert panel.post("detail/rows", row=ROW, sort="nope")[0] == 404
    assert panel.post("detail", row=ROW, metric="rmse")[0] == 400
    assert panel.post("detail", row=ROW, metric="f1", focus=2)[0] == 400


def test_what_the_server_keeps_follows_the_store(panel):
    fill(panel.project)
    for age in (30, 60):
        panel.project.cohort("Older", f"age > {age}")
        older = TEST["age"] > age
        assert panel("detail/rows", row=ROW)["total"] == older.sum()
        table = panel("detail/threshold", row=ROW, threshold=0.3)
        assert table["rows"][1]["cells"][0]["text"] == f"{((SCORES >= 0.3) == TEST['y'])[older].mean():.3f}"
    assert panel("detail/threshold/save", row=ROW, threshold=0.3, name=table["name"]) == {"model": "new at 0.3@1"}
    assert panel("detail/threshold", row=ROW, threshold=0.3)["name"] == "new at 0.3 (2)"
    assert panel.post("detail/threshold/save", row=ROW, threshold=0.3, name="base")[0] == 400


def test_the_commands(p):
    def run(*arguments):
        command = [sys.executable, "-m", "jupyter_tracker", *arguments, "--project=test"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    fill(p)
    broken = ["rows", "new", "--cohort=Older", "--outcome=broken"]
    assert pd.read_csv(io.StringIO(run(*broken, "--format=csv")))["index"].tolist() == BROKEN.index.tolist()
    [oldest] = json.loads(run(*broken, "--sort=age", "--descending", "--limit=1", "--format=json"))
    assert oldest["age"] == BROKEN["age"].max()
    assert f"3 of {len(BROKEN)} rows." in run(*broken, "--limit=3")
    assert f"Rows broken {len(BROKEN)}" in " ".join(run("detail", "new", "--cohort=Older").split())
    assert sum(cell["rows"] for cell in json.loads(run("detail", "new", "--chart=confusion", "--format=json"))) == 600
    p.register_predictions(TEST, "y", name="margin", scores=TEST["spend"] - 50)
    assert "margin at -2.5@1: registered" in run("save-threshold", "margin", "-2.5")


def test_a_cell_shows_figures_and_charts(p):
    fill(p)
    cell = nbformat.v4.new_code_cell("import jupyter_tracker as jt\njt.project('test').detail('new', 'Older')")
    [cell] = NotebookClient(nbformat.v4.new_notebook(cells=[cell])).execute().cells
    figures, charts = (output["data"] for output in cell.outputs if "data" in output)
    assert "Negative flip rate" in figures["text/html"]
    assert charts["application/vnd.vegalite.v5+json"]["vconcat"]
