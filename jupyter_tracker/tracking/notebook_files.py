"""Looks for notebooks on disk and into them."""

import json
import os
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_MOST_ENTRIES = 50_000
_SKIPPED = ("node_modules", "site-packages", "__pycache__")


def notebooks_under(root: Path) -> Iterator[Path]:
    """Nearest first, and within a bound, since the root may be a whole home folder."""
    folders, budget = deque([root]), _MOST_ENTRIES
    while folders and budget > 0:
        try:
            with os.scandir(folders.popleft()) as listed:
                entries = sorted(listed, key=lambda entry: entry.name)
        except OSError:
            continue
        budget -= len(entries)
        for entry in entries:
            if entry.name.startswith(".") or entry.name in _SKIPPED or entry.is_symlink():
                continue
            if entry.is_dir():
                folders.append(Path(entry.path))
            elif entry.name.endswith(".ipynb"):
                yield Path(entry.path)


def cells_of(path: Path) -> list[tuple[str | None, str]]:
    """Each code cell's id and source. Empty for what is no readable notebook."""
    try:
        cells: Any = json.loads(path.read_bytes())["cells"] if path.is_file() else []
        return [(cell.get("id"), "".join(cell["source"]).strip()) for cell in cells if cell["cell_type"] == "code"]
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return []


def inode_of(path: Path) -> str | None:
    """What a file keeps when it is renamed or moved within one disk."""
    try:
        return str(path.stat().st_ino)
    except OSError:
        return None
