"""Finds the store that belongs to a folder."""

import os
from pathlib import Path

from jupyter_tracker.errors import TrackerError

FOLDER = ".jupyter_tracker"
DATABASE = "tracker.db"
STORE_VARIABLE = "JUPYTER_TRACKER_STORE"
SERVER_ROOT_VARIABLE = "JUPYTER_TRACKER_SERVER_ROOT"
"""Set by the server extension, and inherited by its kernels."""


def locate(folder: Path, server_root: Path | None = None) -> Path:
    """The store that code running in `folder` reads, or that its first write makes."""
    if named := os.environ.get(STORE_VARIABLE):
        return (folder / Path(named).expanduser()).resolve()
    folder = folder.resolve()
    if server_root is None and os.environ.get(SERVER_ROOT_VARIABLE):
        server_root = Path(os.environ[SERVER_ROOT_VARIABLE])
    homes = [folder]
    if server_root is not None and folder.is_relative_to(server_root.resolve()):
        homes.insert(0, server_root.resolve())
    for parent in (folder, *folder.parents):
        if os.path.isdir(parent / FOLDER) and _is_mine(parent / FOLDER):  # noqa: PTH112 - never raises
            return parent / FOLDER
        if os.path.exists(parent / ".git"):  # noqa: PTH110
            homes.insert(0, parent)
            break
    for home in homes:
        if not os.path.lexists(home / FOLDER):
            return home / FOLDER
    raise TrackerError(
        f"{folder / FOLDER} belongs to another user or is no folder, so it is not used unasked. "
        f"Name a store with store=, --store or {STORE_VARIABLE}."
    )


def _is_mine(path: Path) -> bool:
    return not hasattr(os, "geteuid") or {path.stat().st_uid, path.lstat().st_uid} == {os.geteuid()}
