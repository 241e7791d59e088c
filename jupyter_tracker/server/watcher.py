"""Tells the front end when a store changes, and tells stores when the server renames a notebook."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any

from jupyter_tracker.errors import TrackerError
from jupyter_tracker.store.location import DATABASE

EVENT = "urn:jupyter-tracker:store"
_CONTENTS_EVENT = "https://events.jupyter.org/jupyter_server/contents_service/v1"
_SCHEMA = {
    "$id": EVENT,
    "version": "1",
    "title": "A Jupyter Tracker store changed",
    "type": "object",
    "properties": {"revision": {"type": "integer"}},
}
_POLL_SECONDS = 0.25
_MOST_FOLDERS = 16

_Seen = tuple[Path, int]


class Watcher:
    """Kernels write to the store directly, so the server polls the stores that it was last asked about."""

    def __init__(self, events: Any, store_of: Callable[[str], Path], root: Path) -> None:
        self._events, self._store_of, self._root = events, store_of, root
        self._seen: dict[str, _Seen] = {}
        self._lock = Lock()
        self._task: asyncio.Task[None] | None = None
        events.register_event_schema(_SCHEMA)
        events.add_listener(schema_id=_CONTENTS_EVENT, listener=self._on_contents)

    def watch(self, folder: str) -> None:
        """Call it before reading, so that no change can fall between the reading and the watching."""
        seen = self._seen.get(folder) or self._look(folder)
        with self._lock:
            self._seen[folder] = self._seen.pop(folder, seen)
            if len(self._seen) > _MOST_FOLDERS:
                del self._seen[next(iter(self._seen))]

    def start(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._poll())

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            for revision in await asyncio.to_thread(self._changes):
                self._events.emit(schema_id=EVENT, data={"revision": revision})

    def _changes(self) -> set[int]:
        revisions = set()
        with self._lock:
            watched = dict(self._seen)
        for folder, before in watched.items():
            with suppress(TrackerError, OSError):
                if (now := self._look(folder)) != before:
                    revisions.add(now[1])
                    with self._lock:
                        self._seen[folder] = now
        return revisions

    def _look(self, folder: str) -> _Seen:
        from jupyter_tracker.server.stores import open_store

        store = self._store_of(folder)
        return store, open_store(store).revision()

    async def _on_contents(self, logger: Any, schema_id: str, data: dict[str, Any]) -> None:
        if data.get("action") == "rename":
            await asyncio.to_thread(self._follow, data["source_path"].strip("/"), data["path"].strip("/"))

    def _follow(self, old: str, new: str) -> None:
        if not new.endswith(".ipynb") and not (self._root / new).is_dir():
            return
        try:
            store = self._store_of(str(Path(old).parent))
            if (store / DATABASE).exists():
                from jupyter_tracker.server.stores import follow_rename

                follow_rename(store, self._root / old, self._root / new)
        except TrackerError as error:
            logging.getLogger(__name__).warning("The links to %s were not updated: %s", old, error)
