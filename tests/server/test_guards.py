import pytest

from jupyter_tracker.server.routes import ROUTES

from lab import Lab
from samples import people

pytestmark = pytest.mark.slow

READ_ONLY = """
from jupyter_server.auth import Authorizer

class ReadOnly(Authorizer):
    async def is_authorized(self, handler, user, action, resource):
        return action == "read"
"""
ONLY_READ = {
    "overview", "columns", "columns/values", "cohorts/preview", "cohorts/split/preview", "table", "table/export",
    "register/cell", "register/preview", "jobs/status", "jobs/cancel", "regressions", "table/explain",
    "table/bootstrap", "detail", "detail/threshold", "detail/rows", "detail/rows/export",
}  # fmt: skip


@pytest.mark.parametrize("method", ["POST", "GET", "PUT", "DELETE"])
def test_no_route_works_without_the_token(lab, method):
    # A matching cookie and header get past the check for forged requests, so it is the token that decides.
    headers = {"Cookie": "_xsrf=a", "X-XSRFToken": "a"}
    assert {lab.request(method, f"jupyter-tracker/api/{name}", {}, headers)[0] for name in ROUTES} == {403}


def test_a_read_only_user_can_look_but_not_write_or_start_a_job(tmp_path):
    (tmp_path / "permissions.py").write_text(READ_ONLY)
    with Lab(tmp_path, "--ServerApp.authorizer_class=permissions.ReadOnly") as lab:
        panel = lab.new_folder()
        panel.project.register_predictions(people(), "y", name="m", predictions="y")
        revision = panel.project.handle.store.revision()
        assert {name for name in ROUTES if panel.post(name)[0] != 403} == ONLY_READ
        assert panel("table")["sections"]
        assert panel.project.handle.store.revision() == revision


def test_no_path_or_link_leaves_the_root(panel):
    outside = panel.lab.home / panel.folder
    outside.mkdir()
    for name in ("secret.csv", "secret.ipynb"):
        (outside / name).write_text("y\nsecret\n")
    (panel.path / "link").symlink_to(outside)
    (panel.path / "test.csv").write_text("y\n1\n")
    job = {
        "name": "m",
        "target": "y",
        "model_path": f"{panel.folder}/test.csv",
        "data_path": f"{panel.folder}/test.csv",
    }
    for folder in (f"../{panel.folder}", f"{panel.folder}/link", f"{panel.folder}/../../{panel.folder}", str(outside)):
        refused = {403} if folder != str(outside) else {404}
        attempts = [panel.post("register/preview", path=f"{folder}/secret.csv")]
        attempts += [panel.post("notebooks/add", path=f"{folder}/secret.ipynb")]
        attempts += [
            panel.post("jobs/start", **job | {key: f"{folder}/secret.csv"})
            for key in ("model_path", "data_path", "notebook")
        ]
        assert {status for status, _ in attempts} == refused
    assert panel.post("overview", folder=f"{panel.folder}/link")[0] == 403
    assert panel.post("register/preview", path=f"{panel.folder}/.git/config")[0] == 403
    panel.project.store.symlink_to(outside)
    assert panel.post("projects/create", name="p")[0] == 403
    assert sorted(path.name for path in outside.iterdir()) == ["secret.csv", "secret.ipynb"]


def test_a_notebook_outside_the_root_is_listed_without_a_path(panel):
    outside = panel.lab.home / f"{panel.folder}.ipynb"
    outside.write_text("{}")
    panel.project.register_predictions(people(), "y", name="m", predictions="y", notebook=outside)
    assert [notebook["path"] for notebook in panel("overview")["notebooks"]] == [None]
