import json
import os
import pickle
import signal
import subprocess
import sys
import time
from pathlib import Path

import cloudpickle
import psutil
import pytest

import reference
from lab import wait_for
from reference import agree, figures
from samples import people, pipeline

pytestmark = pytest.mark.slow

TEST = people()


@pytest.fixture
def folder(panel):
    TEST.to_csv(panel.path / "test.csv", index=False)
    return panel


def save(panel, model):
    (panel.path / "model.pkl").write_bytes(cloudpickle.dumps(model))
    return "model.pkl"


def test_a_job_runs_in_the_kernels_interpreter_and_the_notebooks_folder(folder):
    kernel = folder.lab.home / "data/kernels/other"
    kernel.mkdir(parents=True)
    argv = ["env", "WRAPPED=yes", sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {"argv": argv, "language": "python", "display_name": "Other", "env": {"OWN": "set"}}
    (kernel / "kernel.json").write_text(json.dumps(spec))
    (folder.path / "sub").mkdir()
    (folder.path / "sub/a.ipynb").write_text("{}")

    def model(X):
        print('{"card": "what a model prints is not a message"}')
        Path("seen").write_text(f"{os.environ['WRAPPED']} {os.environ['OWN']} {os.getpid()}")
        return X["age"] > 50

    job = folder.start_job(save(folder, model), "test.csv", kernel="other", notebook=f"{folder.folder}/sub/a.ipynb")
    assert folder.finished(job)["card"]["status"] == "registered"
    *variables, process = (folder.path / "sub/seen").read_text().split()
    assert (variables, int(process) != folder.lab.process.pid) == (["yes", "set"], True)
    assert folder.project.models()["notebook"].item() == "sub/a.ipynb"


def test_names_that_look_like_options_or_commands_stay_names(folder):
    name = "--help; $(touch ran) `touch ran`"
    frame = TEST.rename(columns={"y": name})
    frame.to_csv(folder.path / "-t.csv", index=False)
    frame[:50].to_csv(folder.path / "holdout.csv", index=False)
    preview = folder("register/preview", path=f"{folder.folder}/-t.csv")
    assert (preview["columns"], preview["rows"][0][0]) == (list(frame), str(frame["age"][0]))
    model = pipeline(TEST)
    assert folder.finished(folder.start_job(save(folder, model), "-t.csv", name, name))["state"] == "done"
    assert figures(folder.project, name) == agree(reference.of_model(model, TEST, TEST["y"]))
    done = folder.finished(folder.start_job(None, "holdout.csv", name, f"{name}@1"))
    assert done["card"]["status"] == "scored on another dataset"
    assert not (folder.path / "ran").exists()


def test_a_hang_shows_its_step_and_cancel_ends_it_and_its_children(folder):
    def model(X):
        Path("child").write_text(str(subprocess.Popen(["sleep", "600"]).pid))
        time.sleep(600)

    job = folder.start_job(save(folder, model), "test.csv")
    child = psutil.Process(
        int(wait_for(lambda: (folder.path / "child").exists() and (folder.path / "child").read_text()))
    )
    assert folder("jobs/status", id=job)["step"] == "Scoring 300 rows"
    assert folder("jobs/cancel", id=job)["state"] == "canceled"
    assert wait_for(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)
    assert folder.project.models().empty


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (cloudpickle.dumps(lambda X: os.kill(os.getpid(), signal.SIGKILL)), "stopped by signal 9"),
        (b"c__main__\nMyModel\n.", "defined in a notebook or script"),
        (b"cnot_installed.trees\nModel\n.", "pip install not_installed"),
        (pickle.dumps([1, 2])[:-3], "Check that it is a whole"),
        (pickle.dumps([1, 2]), "not a model"),
    ],
    ids=["crash", "notebook class", "missing library", "cut short", "no model"],
)
def test_a_failure_is_one_failed_job_with_a_way_out(folder, content, words):
    (folder.path / "model.pkl").write_bytes(content)
    done = folder.finished(folder.start_job("model.pkl", "test.csv"))
    assert (done["state"], words in done["error"]) == ("failed", True), done
    assert folder("overview")["other_models"] == []
