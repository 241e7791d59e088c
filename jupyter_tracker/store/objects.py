"""Immutable files, each named by the SHA-256 of its content."""

import hashlib
import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from jupyter_tracker.errors import DamagedFileError

OBJECTS = "tracker-files"
STAGING = "tracker-staging"
_NAME = re.compile(r"[0-9a-f]{64}\.(parquet|pkl)")


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Staging:
    """Files that are written but not yet part of the store."""

    def __init__(self, folder: Path, destination: Path) -> None:
        self._folder, self._destination = folder, destination

    def put(self, content: Any, suffix: str) -> str:
        name = f"{hashlib.sha256(content).hexdigest()}.{suffix}"
        with (self._folder / name).open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        return name

    def keep(self, *names: str | None) -> None:
        """Moves files into place. Call it in the transaction that records them.

        Clean-up takes the same write lock, so it never sees a file without its row.
        """
        for name in names:
            if name and (self._folder / name).exists():
                (self._folder / name).replace(self._destination / name)
        if os.name == "posix":
            descriptor = os.open(self._destination, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


class Objects:
    def __init__(self, store: Path) -> None:
        self._folder, self._staging = store / OBJECTS, store / STAGING

    def path(self, name: str) -> Path:
        """A store that came from someone else must not be able to point at other files."""
        path = self._folder / name
        if not _NAME.fullmatch(name) or path.is_symlink() or self._folder.is_symlink():
            raise DamagedFileError(f"the stored file {name[:80]!r} is not a plain file of the store")
        return path

    def fault(self, name: str) -> str | None:
        """What is wrong with a file, if anything."""
        try:
            return None if name.startswith(digest_of(self.path(name))) else "does not match its checksum"
        except (OSError, DamagedFileError):
            return "is missing or unreadable"

    def names(self) -> set[str]:
        if self._folder.is_symlink():
            return set()
        return {path.name for path in self._folder.glob("*") if _NAME.fullmatch(path.name) and not path.is_symlink()}

    @contextmanager
    def staging(self) -> Iterator[Staging]:
        for needed in (self._folder, self._staging):
            if needed.is_symlink():
                raise DamagedFileError(f"{needed} is a link. Replace it with a folder.")
            needed.mkdir(0o700, exist_ok=True)
        folder = self._staging / uuid.uuid4().hex
        # The lock comes before the folder and dies with the process, which is how clean-up knows the abandoned.
        with self._lock(folder):
            folder.mkdir()
            yield Staging(folder, self._folder)

    def remove_abandoned(self) -> int:
        """Removes what killed registrations left behind, and counts them."""
        removed = 0
        for folder in [] if self._staging.is_symlink() else self._staging.glob("[0-9a-f]" * 32):
            with suppress(Timeout), self._lock(folder):
                removed += folder.exists()
        return removed

    @contextmanager
    def _lock(self, folder: Path) -> Iterator[None]:
        lock = folder.with_suffix(".lock")
        with FileLock(lock, timeout=0):
            try:
                yield
            finally:
                shutil.rmtree(folder, ignore_errors=True)
                with suppress(OSError):
                    lock.unlink()
