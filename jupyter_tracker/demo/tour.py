"""Writes the tour into a folder and runs it."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from jupyter_tracker.demo.data import TourData
from jupyter_tracker.demo.notebooks import PROJECT, stops
from jupyter_tracker.errors import TrackerError, optional_module
from jupyter_tracker.store.location import FOLDER, STORE_VARIABLE
from jupyter_tracker.tracking.project import Project

_formats: Any = nbformat


def build_tour(folder: Path, data: TourData, say: Callable[[str], None]) -> Project:
    """Never overwrites a file: running it again opens the tour as the user left it."""
    for module in ("lightgbm", "imblearn"):
        optional_module(module, "The tour", package="lightgbm imbalanced-learn", extra="demo")
    tables = {
        folder / f"{data.name}-{part}.csv": frame.to_csv(index=False).encode()
        for part, frame in (("train", data.train), ("test", data.test))
    }
    tour = stops(data)
    begun = any((folder / stop.file).exists() for stop in tour)
    if any(path.read_bytes() != content if path.exists() else begun for path, content in tables.items()):
        raise TrackerError(f"{folder} holds a tour on other data. Name another folder: jupyter-tracker demo FOLDER")
    try:
        # With a store of its own, the tour stays out of any store further up.
        (folder / FOLDER).mkdir(0o700, parents=True, exist_ok=True)
        for path, content in tables.items():
            path.write_bytes(content)
    except OSError as error:
        raise TrackerError(f"Cannot write to {folder}: {error.strerror}. Name another folder.") from error
    say(data.credit)
    project = Project(PROJECT, folder / FOLDER)
    registered = set(project.models()["model"])
    for number, stop in enumerate(tour, 1):
        path = folder / stop.file
        fresh = not path.exists()
        if fresh:
            _formats.write(stop.notebook, path)
        if fresh or stop.model not in registered:
            say(f"Running {stop.file} ({number} of {len(tour)})…")
            with TemporaryDirectory() as sockets:
                _formats.write(_run(path, Path(sockets)), path)
    return project


def _run(path: Path, sockets: Path) -> Any:
    notebook = _formats.read(path, as_version=4)
    # With no folders to look in, the only kernel is this interpreter's, whatever else is installed.
    kernels = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    if os.name == "posix":
        kernels.transport, kernels.ip = "ipc", str(sockets / "kernel")
    client = NotebookClient(notebook, kernels, record_timing=False, resources={"metadata": {"path": str(path.parent)}})
    # SMOTE's neighbor search is faster in small pieces than in scikit-learn's default of a gigabyte.
    own = {"JPY_SESSION_NAME": str(path.resolve()), "SKLEARN_WORKING_MEMORY": "32"}
    try:
        return client.execute(cleanup_kc=True, env=tour_environment() | own)
    except (CellExecutionError, DeadKernelError) as error:
        cause = f"{error.ename}: {error.evalue}" if isinstance(error, CellExecutionError) else "its kernel died"
        raise TrackerError(f"{path} failed ({cause}). Open it in JupyterLab to see more.") from error


def tour_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name != STORE_VARIABLE}


def lab_command(folder: Path, project: str) -> list[str]:
    root = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    address = f"/jupyter-tracker/compare/{quote(project)}"
    return [
        sys.executable,
        "-m",
        "jupyterlab",
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url={address}",
        *root,
    ]
