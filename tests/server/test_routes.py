import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websocket import create_connection

from lab import wait_for
from reference import agree
from samples import people

pytestmark = pytest.mark.slow

TEST = people()
OLDER = TEST["age"] > 50


@pytest.fixture
def filled(panel):
    (panel.path / "a.ipynb").write_text("{}")
    panel.project.register_predictions(TEST, "y", name="base", predictions=OLDER, notebook=panel.path / "a.ipynb")
    panel.project.register_predictions(TEST, "y", name="new", predictions=TEST["spend"] > 50)
    panel.project.cohort("Older", "age > 50")
    return panel


def rows(table):
    return [(row["model"], row["cohort"]) for section in table["sections"] for row in section["rows"]]


def test_an_empty_folder_shows_what_to_do_and_gets_no_store(panel):
    overview = panel("overview", project=None)
    assert (overview["project"], overview["notebooks"], panel("table")["sections"]) == ("default", [], [])
    assert "jt.register(" in overview["snippet"]
    assert not panel.project.store.exists()


def test_the_overview_lists_notebooks_models_and_cohorts(filled):
    overview = filled("overview")
    [notebook] = overview["notebooks"]
    assert notebook["path"] == f"{filled.folder}/a.ipynb"
    assert notebook["models"][0]["headline"]["text"] == f"{(TEST['y'] == OLDER).mean():.3f}"
    assert [model["name"] for model in overview["other_models"]] == ["new"]
    assert [cohort["sizes"][0]["rows"] for cohort in overview["cohorts"]] == [300, OLDER.sum()]


def test_filters_and_a_reference_that_is_filtered_out(filled):
    assert rows(filled("table", notebooks=[0], cohorts=["Older", "gone"])) == [("new", "Older")]
    options = {"reference": {"model": "base@1", "dataset": "test", "cohort": "All"}}
    text = filled("table/export", format="csv", models=["new"], cohorts=["Older"], options=options)["text"]
    [line] = csv.DictReader(io.StringIO(text))
    right = (TEST["spend"] > 50) == TEST["y"]
    assert float(line["accuracy_delta"]) == agree(right[OLDER].mean() - (TEST["y"] == OLDER).mean())
    assert line["compared_with"] == "base@1 on All (unpaired)"
    assert "| new | Older |" in filled("table/export", format="markdown")["text"]


def test_the_table_never_shows_a_stale_figure(filled):
    def cell():
        return filled("table", models=["base"], cohorts=["Older"], metrics=["recall"])["sections"][0]["rows"][0]

    assert cell()["cells"][0]["text"] == "1.000"
    filled("positive", dataset="test", label="0")
    assert cell()["cells"][0]["text"] == "0.000"
    filled.project.cohort("Older", "age > 70")
    assert cell()["size"] == str((TEST["age"] > 70).sum())


def test_regressions_and_a_cells_sentence(filled):
    filled.project.register_predictions(TEST, "y", name="awful", predictions=1 - TEST["y"])
    assert "awful" in [each["model"] for each in filled("regressions")["models"]]
    row = filled("table", models=["awful"])["sections"][0]["rows"][0]
    assert (
        filled("table/explain", models=["awful"], row=row["key"], metric="accuracy")["text"] == row["cells"][0]["title"]
    )


def test_a_bootstrap_runs_only_as_a_job(panel):
    for name in ("age", "spend"):
        panel.project.register_predictions(TEST, "y", name=name, scores=TEST[name] / 200)
    request = {"metrics": ["average_precision"], "bootstrap": True}
    assert panel("table", **request)["can_bootstrap"]
    assert panel.finished(panel("table/bootstrap", **request)["id"])["state"] == "done"
    table = panel("table", **request)
    expected = panel.project.compare(metrics="average_precision", bootstrap=True).table
    assert (table["can_bootstrap"], table["sections"]) == (False, expected.model_dump()["sections"])


def test_the_editor_goes_from_text_to_tree_and_back(filled):
    typed = filled("cohorts/preview", rule="plan=='Plus' AND NOT (age<30 or age>60)")
    inside = TEST.query("plan == 'Plus' and 30 <= age <= 60")
    assert [part["rows"] for part in typed["mix"]] == inside["y"].value_counts().sort_index().tolist()
    clicked = filled("cohorts/preview", rule=typed["tree"])
    assert (clicked["text"], clicked["rows"]) == ("plan == 'Plus' and not (age < 30 or age > 60)", len(inside))
    assert filled("cohorts/preview", rule="age > 1 and pln == 'x'")["fault"]["start"] == 12
    typed["tree"]["children"][0]["operands"] = []
    assert "Give a value" in filled("cohorts/preview", rule=typed["tree"])["fault"]["message"]
    [value] = filled("columns/values", column="plan", search="CRÈ")["values"]
    assert value["rows"] == (TEST["plan"] == "Crème").sum()


def test_saving_never_overwrites_another_cohort(filled):
    filled("cohorts/save", name="Young", rule="age < 30")
    assert filled.post("cohorts/save", name="Older", rule="age > 1")[0] == 400
    assert filled.post("cohorts/save", name="Older", rule="age > 1", replaces="Young")[0] == 400
    filled("cohorts/save", name="Younger", rule="age < 25", replaces="Young")
    assert filled.project.handle.read().cohorts == {"Older": "age > 50", "Younger": "age < 25"}


def test_a_write_from_elsewhere_becomes_an_event(panel):
    panel("overview")
    address = f"{panel.lab.url.replace('http', 'ws')}api/events/subscribe?token={panel.lab.token}"
    socket = create_connection(address, timeout=30, http_no_proxy=["127.0.0.1"])
    try:
        panel.project.cohort("c", "age > 1")
        event = wait_for(lambda: (got := json.loads(socket.recv()))["schema_id"] == "urn:jupyter-tracker:store" and got)
    finally:
        socket.close()
    assert event["revision"] >= 1


def test_the_link_follows_a_rename_of_the_notebook_and_of_its_folder(filled):
    def rename(old, new):
        status, _ = filled.lab.request(
            "PATCH", f"api/contents/{filled.folder}/{old}", {"path": f"{filled.folder}/{new}"}
        )
        assert status == 200

    def stored_path():
        return filled.project.handle.read().notebooks[0].path

    (filled.path / "sub").mkdir()
    rename("a.ipynb", "sub/b.ipynb")
    assert wait_for(lambda: stored_path() == "sub/b.ipynb")
    rename("sub", "moved")
    assert wait_for(lambda: stored_path() == "moved/b.ipynb")


def test_the_server_answers_while_a_request_waits(filled):
    with ThreadPoolExecutor() as pool:
        with filled.project.handle.write():
            waiting = pool.submit(filled, "cohorts/save", name="c", rule="age > 1")
            for _ in range(20):
                assert filled.lab.request("GET", "api/status")[0] == 200
            assert not waiting.done()
        assert waiting.result() == {}


@pytest.mark.parametrize(
    ("route", "body", "status", "words"),
    [
        ("baseline", {"name": "nwe"}, 404, "Did you mean 'new'"),
        ("baseline", {}, 400, "name Field required"),
        ("baseline", {"name": "x" * 2**20}, 413, "limit of 1 MB"),
        ("table", {"options": {"decimals": 99}}, 400, "decimals"),
        ("projects/create", {"name": "test"}, 400, "already a project"),
        ("cohorts/remove", {"name": "All"}, 404, "no cohort"),
        ("columns/values", {"column": "nothing"}, 404, "no column"),
        ("overview", {"folder": "a\0b"}, 400, "not a valid path"),
        (
            "register/cell",
            {"name": "m", "model": "m; x", "table": "t", "target": "y", "target_is_variable": False},
            400,
            "variable",
        ),
        ("jobs/status", {"id": "unknown"}, 404, "does not know this job"),
        ("nothing", {}, 404, "no route"),
    ],
)
def test_a_bad_request_gets_a_4xx_with_a_message(filled, route, body, status, words):
    got, reply = filled.post(route, **body)
    assert (got, words in reply["message"]) == (status, True), reply


@pytest.mark.parametrize("body", [b"{", b"[]", b"\xff", b'{"rule":' + b"[" * 100_000], ids=lambda body: repr(body[:5]))
def test_a_body_that_is_no_request_gets_a_400(lab, body):
    assert lab.request("POST", "jupyter-tracker/api/cohorts/preview", body)[0] == 400
