"""Registers files through the library, the command line or the panel's job, so that one test covers all three."""

import subprocess
import sys

import pytest

import jupyter_tracker as jt

every_interface = pytest.mark.parametrize("interface", ["library", "command", "job"])


def register_files(interface, panel, model, data, positive=None):
    """The files are in the panel's folder. A refusal raises TrackerError, whichever interface gave it."""
    project, paths = panel.project, [panel.path / model, panel.path / data]
    if interface == "library":
        project.register(*paths, "y", name="m", positive=positive)
    elif interface == "command":
        options = ["--target=y", "--name=m", f"--store={project.store}", "--project=test"]
        options += [f"--positive={positive}"] if positive else []
        command = [sys.executable, "-m", "jupyter_tracker", "register", *paths, *options]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            raise jt.TrackerError(done.stderr)
    elif error := panel.finished(panel.start_job(model, data, positive=positive))["error"]:
        raise jt.TrackerError(error)
    return project
