import multiprocessing
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

import jupyter_tracker as jt
from jupyter_tracker.store import objects
from jupyter_tracker.store.doctor import examine

import reference
from reference import agree, figures
from samples import people, pipeline
from workers import edit_and_register, read_only_visit, register_forever, register_within, scores_of

TEST = people()

# Children fork from a process that has imported everything and has no threads, so each starts at once.
processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload(["workers"])


def expected(frame, seed):
    score = scores_of(seed, len(frame))
    return reference.classification(frame["y"], (score >= 0.5) * 1, np.c_[1 - score, score])


def in_child(function, *arguments):
    with processes.Pool(1) as pool:
        return pool.apply(function, arguments)


@pytest.mark.slow
def test_eight_processes_race_to_create_the_store_while_the_server_reads(panel):
    start = processes.Barrier(8)
    children = [processes.Process(target=edit_and_register, args=(panel.project.store, n, start)) for n in range(8)]
    for child in children:
        child.start()
    while any(child.is_alive() for child in children):
        panel("overview")
        panel("table")
    assert [child.exitcode for child in children] == [0] * 8
    project = panel.project
    models = project.models()
    assert sorted(models.query("model == 'shared'")["version"]) == list(range(1, 25))
    assert (len(models), models["baseline"].sum(), len(project.datasets())) == (48, 1, 1)
    assert set(project.datasets()["columns"].item()) == {*TEST, *(f"own {n}" for n in range(8))}
    assert project.cohorts().to_frame()["rule"].tolist()[1:].count("age > 2") == 9
    for seed in (0, 31, 72):
        assert figures(project, str(seed)) == agree(expected(TEST, seed))
    assert examine(project.handle.store).faults == []


@pytest.mark.slow
def test_kill_9_at_50_random_moments_leaves_whole_registrations_only(tmp_path):
    random, interrupted = np.random.default_rng(0), 0
    for attempt in range(50):
        # Every fifth is killed near the making of a new store.
        project = jt.project("test", tmp_path / f"store{attempt // 5}")
        ready, ready_in_child = processes.Pipe()
        child = processes.Process(target=register_forever, args=(project.store, attempt * 1000, ready_in_child))
        child.start()
        ready.recv()
        time.sleep(random.uniform(0, 0.25 if attempt % 5 else 0.06))
        os.kill(child.pid, signal.SIGKILL)
        child.join()
        for name in project.models()["model"].tolist()[-3:]:
            assert figures(project, name) == agree(expected(people(seed=int(name)), int(name)))
            assert len(project.load_model(name)(TEST)) == len(TEST)
        if project.handle.store.revision():
            checkup = examine(project.handle.store)
            interrupted += checkup.orphans > 0
            assert checkup.faults == []
            assert len(project.handle.read().all_datasets) == len(project.models())
            assert len(project.handle.store.objects.names()) == checkup.files
            assert not [path for path in project.store.glob("tracker-staging/*") if path.is_dir()]
    assert interrupted >= 5


@pytest.mark.slow
@pytest.mark.parametrize("limit", [100, 20_000], ids=["in a data file", "in the database"])
def test_a_write_that_the_disk_refuses_loses_nothing(p, limit):
    p.register_predictions(TEST, "y", name="m", scores=scores_of(0, 300))
    assert "Free some disk space" in in_child(register_within, p.store, limit)
    assert p.models()["model"].tolist() == ["m"]
    assert figures(p) == agree(expected(TEST, 0))
    assert examine(p.handle.store).faults == []
    assert in_child(register_within, p.store, resource.RLIM_INFINITY) is None


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=400k", "tmpfs", disk], capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_disk_that_fills_up_at_any_point(small_disk):
    project = jt.project("test", small_disk / "store")
    project.register_predictions(TEST, "y", name="0", scores=scores_of(0, 300))
    filler, refused = small_disk / "filler", 0
    for free in range(0, 160_000, 4096):
        filler.write_bytes(b"")
        filler.write_bytes(bytes(max(0, shutil.disk_usage(small_disk).free - free)))
        try:
            project.register_predictions(people(seed=1), "y", name="1", scores=scores_of(1, 300))
            break
        except jt.TrackerError as error:
            refused += "Free some disk space" in str(error)
        assert project.models()["model"].tolist() == ["0"]
    assert refused == free // 4096 > 5
    filler.unlink()
    assert figures(project, "1") == agree(expected(people(seed=1), 1))
    assert examine(project.handle.store).faults == []


def test_clean_up_never_takes_a_file_that_a_running_registration_needs(p, monkeypatch):
    model = pipeline(TEST)
    p.register(model, TEST, "y", name="m")
    p.remove("model", "m")
    put = objects.Staging.put

    def put_then_purge(*arguments):
        name = put(*arguments)
        examine(p.handle.store, purge=True)
        return name

    monkeypatch.setattr(objects.Staging, "put", put_then_purge)
    p.register(model, TEST, "y", name="m")
    assert figures(p) == agree(reference.of_model(model, TEST, TEST["y"]))
    assert examine(p.handle.store).faults == []


def test_purging_deletes_what_was_removed_and_no_file_of_the_users(p):
    TEST.to_csv("test.csv", index=False)
    Path("a.ipynb").write_text("{}")
    p.register(pipeline(TEST), "test.csv", "y", name="m", notebook="a.ipynb")
    (p.store / "tracker-files/notes.txt").touch()
    p.remove("project", "test")
    assert (examine(p.handle.store).orphans, examine(p.handle.store).restorable) == (0, 1)
    assert examine(p.handle.store, purge=True).orphans == 4
    with pytest.raises(jt.TrackerError, match="purged"):
        p.restore("project", "test")
    assert all(path.exists() for path in (Path("test.csv"), Path("a.ipynb"), p.store / "tracker-files/notes.txt"))


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[content.index(np.float64(-np.log(scores_of(1, 300)[TEST["y"] == 1][0])).tobytes())] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize("damage", [flip_a_bit, Path.unlink, lambda path: os.truncate(path, 100)])
def test_a_damaged_file_is_reported_for_its_model_alone_and_can_be_repaired(p, damage):
    for seed in range(3):
        p.register_predictions(TEST, "y", name=str(seed), scores=scores_of(seed, 300))
    [evaluation] = p.handle.read().version("1").evaluations.values()
    damage(p.handle.store.objects.path(evaluation.file))
    table = p.compare().to_frame()
    assert table.groupby("model")["value"].count().tolist() == [6, 0, 6]
    assert table.query("model == '1'")["note"].str.contains("Register the model again").all()
    assert [fault.split(":")[0] for fault in examine(p.handle.store).faults] == ["The predictions of 1@1 in 'test'"]
    assert p.register_predictions(TEST, "y", name="1", scores=scores_of(1, 300)).version == 1
    assert figures(p, "1") == agree(expected(TEST, 1))


def test_a_damaged_model_is_refused_and_repaired_by_registering_again(p):
    model = pipeline(TEST)
    p.register(model, TEST, "y", name="m")
    next(p.store.rglob("*.pkl")).write_bytes(b"damaged")
    with pytest.raises(jt.TrackerError, match="checksum"):
        p.load_model("m")
    model.pickles_differently = True
    assert p.register(model, TEST, "y", name="m").version == 1
    assert p.load_model("m").pickles_differently


def test_a_lost_snapshot_is_repaired_by_registering_again(p):
    p.register_predictions(TEST, "y", name="m", scores=scores_of(0, 300))
    for file in p.handle.read().dataset().files:
        p.handle.store.objects.path(file).unlink()
    assert p.compare().to_frame()["note"].str.contains("is missing").all()
    p.register_predictions(TEST, "y", name="m", scores=scores_of(0, 300))
    assert figures(p) == agree(expected(TEST, 0))


def test_a_damaged_database_is_named(p):
    p.cohort("c", "age > 1")
    (p.store / "tracker.db").write_bytes(b"not a database" * 100)
    with pytest.raises(jt.TrackerError, match=r"damaged\. Restore"):
        p.compare()


@pytest.mark.slow
def test_a_read_only_store_opens_and_refuses_writes():
    with tempfile.TemporaryDirectory() as folder:
        project = jt.project("test", Path(folder, "store"))
        project.register_predictions(TEST, "y", name="m", scores=scores_of(0, 300))
        for path in [Path(folder), *Path(folder).rglob("*")]:
            path.chmod(0o555)
        values, refusal = in_child(read_only_visit, project.store)
    assert values == agree(expected(TEST, 0))
    assert "copy it to a folder that you can write to" in refusal


class Trap:
    def __reduce__(self):
        return Path.touch, (Path.cwd() / "ran",)

    def predict(self, X):
        return X["age"] > 50


def test_viewing_a_store_that_someone_sent_runs_none_of_their_code(panel):
    project = panel.project
    project.register(Trap(), TEST, "y", name="m")
    project.cohorts_by("plan")
    assert "m" in project.compare().to_html() + repr(project.models()) + str(panel("table")) + str(panel("overview"))
    assert panel("columns")["columns"]
    assert examine(project.handle.store).faults == []
    assert not Path("ran").exists()
    project.load_model("m")
    assert Path("ran").exists()


def test_a_store_that_someone_sent_cannot_point_at_other_files(p):
    p.register_predictions(TEST, "y", name="m", scores=scores_of(0, 300))
    [evaluation] = p.handle.read().version("m").evaluations.values()
    shutil.copy(p.handle.store.objects.path(evaluation.file), "outside.parquet")
    with closing(sqlite3.connect(p.store / "tracker.db")) as connection, connection:
        connection.execute("UPDATE evaluations SET file = '../../outside.parquet'")
    assert p.compare().to_frame()["value"].isna().all()
