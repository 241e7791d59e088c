import os
import shutil
import stat
import subprocess
from pathlib import Path

import pytest

import jupyter_tracker as jt

from samples import people, pipeline

TEST = people()


def register(project):
    return project.register(pipeline(TEST), TEST, "y", name="m")


def test_reading_creates_nothing(tmp_path):
    assert (jt.compare().to_frame().empty, jt.models().empty, jt.project("a").cohorts().names) == (True, True, ["All"])
    assert "No model is registered yet" in repr(jt.compare())
    assert [path.name for path in tmp_path.iterdir()] == [".git"]


def test_the_first_write_makes_a_private_store_at_the_git_root_that_git_ignores(tmp_path, monkeypatch):
    subprocess.run(["git", "init", "--quiet"], check=True)
    (tmp_path / "a/b").mkdir(parents=True)
    monkeypatch.chdir("a/b")
    store = tmp_path / ".jupyter_tracker"
    assert "Created the store ../../.jupyter_tracker" in repr(register(jt))
    assert stat.S_IMODE(store.stat().st_mode) == 0o700
    assert subprocess.check_output(["git", "status", "--porcelain"]) == b""


def test_the_nearest_store_wins_but_never_one_past_a_git_root(tmp_path, monkeypatch):
    for folder in (".jupyter_tracker", "near/.jupyter_tracker", "near/deep", "repository/.git"):
        (tmp_path / folder).mkdir(parents=True)
    for working, home in {"near/deep": "near", "repository": "repository"}.items():
        monkeypatch.chdir(tmp_path / working)
        assert jt.project().store == tmp_path / home / ".jupyter_tracker"


def test_without_git_it_is_the_servers_root_or_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / ".git").rmdir()
    (tmp_path / "sub").mkdir()
    monkeypatch.chdir("sub")
    assert jt.project().store.parent == tmp_path / "sub"
    monkeypatch.setenv("JUPYTER_TRACKER_SERVER_ROOT", str(tmp_path))
    assert jt.project().store.parent == tmp_path
    monkeypatch.setenv("JUPYTER_TRACKER_STORE", str(tmp_path / "named"))
    assert jt.project().store == tmp_path / "named"


def test_another_users_store_is_never_picked_up(tmp_path, monkeypatch):
    register(jt)
    (tmp_path / "mine").mkdir()
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    with pytest.raises(jt.TrackerError, match="belongs to another user"):
        jt.project()
    monkeypatch.chdir("mine")
    assert jt.project().store.parent == tmp_path / "mine"


def test_a_folder_with_other_files_keeps_them_visible_to_git(tmp_path):
    subprocess.run(["git", "init", "--quiet"], check=True)
    Path(".gitignore").write_text("*.log")
    Path("notes.txt").touch()
    register(jt.project(store=tmp_path))
    assert subprocess.check_output(["git", "status", "--porcelain"]) == b"?? .gitignore\n?? notes.txt\n"
    assert Path(".gitignore").read_text().startswith("*.log\n")


def test_a_zipped_and_moved_folder_opens_whole(tmp_path):
    Path("work").mkdir()
    Path("work/a.ipynb").write_text("{}")
    TEST.to_csv("work/test.csv", index=False)
    project = jt.project(store="work/.jupyter_tracker")
    project.register(pipeline(TEST), "work/test.csv", "y", name="m", notebook="work/a.ipynb")
    before = project.compare().to_frame()
    shutil.unpack_archive(shutil.make_archive("sent", "zip", "work"), "élsewhere #1 100%")
    shutil.rmtree("work")
    moved = jt.project(store="élsewhere #1 100%/.jupyter_tracker")
    assert moved.compare().to_frame().equals(before)
    assert moved.models()["notebook"].item() == "a.ipynb"
    assert moved.load_model("m").predict(TEST).shape == (300,)
    assert str(tmp_path).encode() not in (moved.store / "tracker.db").read_bytes()
