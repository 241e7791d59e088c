"""The server's root, and what requests may reach from it."""

from pathlib import Path
from typing import Any

from jupyter_tracker.errors import NotFoundError, TrackerError
from jupyter_tracker.server.watcher import Watcher
from jupyter_tracker.store.location import DATABASE, locate


class ForbiddenError(TrackerError):
    """A path that the server does not serve."""


class Workspace:
    def __init__(self, server: Any, root: Path) -> None:
        self.server, self.root = server, root
        self.watcher = Watcher(server.event_logger, self.store_of, root)

    def path(self, given: str) -> Path:
        """The real location of a path from a request, if it is inside the root and not hidden."""
        try:
            path = (self.root / given.lstrip("/")).resolve()
            path.exists()
        except (OSError, ValueError, RuntimeError):
            raise TrackerError(f"{given[:200]!r} is not a valid path.") from None
        if not path.is_relative_to(self.root):
            raise ForbiddenError(f"{given!r} leads out of the server's root folder. Copy the file into it.")
        hidden = any(part.startswith(".") for part in path.relative_to(self.root).parts)
        if hidden and not self.server.contents_manager.allow_hidden:
            raise ForbiddenError(f"{given!r} is hidden, and this server does not serve hidden files.")
        return path

    def file(self, given: str) -> Path:
        if not (path := self.path(given)).is_file():
            raise NotFoundError(f"There is no file {given!r}.")
        return path

    def store_of(self, folder: str) -> Path:
        """Like a kernel's, it may lie above the root, at the top of the git repository. No link may lead to it."""
        store = locate(self.path(folder), self.root)
        if store.is_relative_to(self.root) and not (store / DATABASE).resolve().is_relative_to(self.root):
            raise ForbiddenError(
                f"{store.name} is a link that leads out of the server's root folder. "
                "To use a store elsewhere, start the server with JUPYTER_TRACKER_STORE set."
            )
        return store
