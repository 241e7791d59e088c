"""Opens stores and projects for requests."""

from functools import lru_cache
from pathlib import Path

from jupyter_tracker.store.database import Store
from jupyter_tracker.tracking.handle import Handle
from jupyter_tracker.tracking.notebooks import record_rename
from jupyter_tracker.tracking.shelves import list_projects


@lru_cache(maxsize=32)
def open_store(path: Path) -> Store:
    """It holds no connection and no data; keeping it keeps SQLAlchemy's compiled statements."""
    return Store(path)


def follow_rename(path: Path, old: Path, new: Path) -> None:
    store = open_store(path)
    for name in list_projects(store):
        record_rename(Handle(store, name), old, new)
