"""Finds the notebook and the cell that the running code belongs to."""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from jupyter_tracker.errors import TrackerError
from jupyter_tracker.tracking.notebook_files import cells_of, notebooks_under
from jupyter_tracker.views.output import kernel_shell


@dataclass(frozen=True)
class Origin:
    notebook: Path
    cell_id: str | None


def find_origin(named: str | os.PathLike[str] | None, home: Path) -> Origin | None:
    """`home` is where to search when the kernel's own clues have gone stale."""
    shell = kernel_shell()
    request = shell.kernel.get_parent() if shell else {}
    source = request.get("content", {}).get("code", "").strip()
    cell_id = request.get("metadata", {}).get("cellId")
    if cell_id and not re.fullmatch(r"[\w-]{1,64}", str(cell_id)):
        cell_id = None  # VS Code sends an address of its own.

    def holding_cell(path: Path) -> Origin | None:
        cells = cells_of(path)
        ids = [each for each, text in cells if (each == cell_id if cell_id else text == source)]
        return Origin(path, ids[0]) if ids else None

    if named is not None:
        path = Path(named).expanduser()
        if not path.is_file():
            raise TrackerError(f"There is no notebook {str(path)!r} (the working folder is {Path.cwd()}).")
        return holding_cell(path) or Origin(path, None)
    if shell is None:
        return None
    certain = shell.user_ns.get("__vsc_ipynb_file__") or _from_server() or _from_runner()
    if certain and Path(certain).suffix == ".ipynb" and Path(certain).is_file():
        return Origin(Path(certain), cell_id) if cell_id else holding_cell(Path(certain)) or Origin(Path(certain), None)
    if certain:
        return None  # A console, or VS Code's interactive window.

    # This variable is the path at the kernel's start, and processes that the kernel starts inherit it.
    at_start = Path(os.environ.get("JPY_SESSION_NAME", ""))
    if found := holding_cell(at_start):
        return found
    candidates = notebooks_under(home) if cell_id else Path.cwd().glob("*.ipynb")
    matches = [found for path in candidates if (found := holding_cell(path))]
    if len(matches) == 1:
        return matches[0]
    return Origin(at_start, cell_id) if cell_id and at_start.suffix == ".ipynb" and at_start.is_file() else None


def _from_server() -> Path | None:
    """Asks the server that started this kernel. Its sessions follow renames."""
    from jupyter_core.paths import jupyter_runtime_dir

    # With a password and no token, the server refuses; the other clues remain.
    with suppress(OSError, ValueError, LookupError, RuntimeError):
        kernel_id = Path(sys.modules["ipykernel.connect"].get_connection_file()).stem.removeprefix("kernel-")
        server = json.loads(Path(jupyter_runtime_dir(), f"jpserver-{os.environ['JPY_PARENT_PID']}.json").read_bytes())
        token = server["token"] or os.environ.get("JUPYTERHUB_API_TOKEN", "")
        request = Request(f"{server['url']}api/sessions", headers={"Authorization": f"token {token}"})
        with build_opener(ProxyHandler({})).open(request, timeout=2) as reply:
            sessions = [session for session in json.load(reply) if session["kernel"]["id"] == kernel_id]
        return Path(server["root_dir"], min(sessions, key=lambda each: each["type"] != "notebook")["path"])
    return None


def _from_runner() -> Path | None:
    """The notebook that papermill, nbconvert or the like names first on its command line."""
    with suppress(Exception):  # psutil may be absent, or be denied a look at the parent.
        import psutil

        runner = psutil.Process().parent()
        if runner and re.search(r"papermill|nbconvert|execute", " ".join(runner.cmdline()[:3])):
            notebooks = list(_arguments(runner))
            # papermill's second notebook is its output; other runners take several inputs.
            if len(notebooks) == 1 or "papermill" in " ".join(runner.cmdline()[:3]):
                return notebooks[0]
    return None


def _arguments(process: Any) -> Iterator[Path]:
    # papermill's --cwd changes its working folder after it has read its arguments.
    folders = [process.cwd(), process.environ().get("PWD", ".")]
    for argument in process.cmdline():
        existing = [
            Path(folder, argument)
            for folder in folders
            if argument.endswith(".ipynb") and Path(folder, argument).is_file()
        ]
        yield from existing[:1]
