"""Opens a store and owns its transactions."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine, select
from sqlalchemy.exc import DBAPIError

from jupyter_tracker.errors import TrackerError
from jupyter_tracker.store import tables
from jupyter_tracker.store.location import DATABASE
from jupyter_tracker.store.objects import OBJECTS, STAGING, Objects, Staging

_BUSY_SECONDS = 30
_OWN_FILES = (".gitignore", DATABASE, OBJECTS, STAGING)


class Store:
    """A folder that holds a database and files. Nothing is created before the first write."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.objects = Objects(path)
        # With no pool, no connection outlives its transaction or crosses a fork.
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=NullPool)

    @property
    def exists(self) -> bool:
        return (self.path / DATABASE).is_file()

    @contextmanager
    def read(self) -> Iterator[Connection | None]:
        """A consistent view, or None where nothing has been written yet."""
        with self._errors():
            if not self.exists:
                yield None
                return
            with self._transaction("BEGIN") as connection:
                found = self._format(connection)
                if found in (None, tables.FORMAT):
                    yield connection if found else None
                    return
            with self.write() as connection:
                yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction that holds the write lock from its start and advances the revision.

        A transaction that begins by reading and then writes can fail at once where another process
        writes too, however long the busy timeout.
        """
        with self._errors():
            self._prepare_folder()
            with self._transaction("BEGIN IMMEDIATE") as connection:
                if (found := self._format(connection)) != tables.FORMAT:
                    from jupyter_tracker.store.migrations import upgrade

                    if found:
                        self._back_up(self.path / f"{DATABASE}.format-{found}.backup")
                    upgrade(connection)
                connection.execute(tables.state.update().values(revision=tables.state.c.revision + 1))
                yield connection

    @contextmanager
    def staging(self) -> Iterator[Staging]:
        """A place to write files without holding the write lock."""
        with self.read():
            pass  # A store from a newer version is refused before anything is put into its folder.
        with self._errors():
            self._prepare_folder()
            with self.objects.staging() as staging:
                yield staging

    def revision(self) -> int:
        with self.read() as connection:
            return 0 if connection is None else revision_of(connection)

    def _connect(self) -> sqlite3.Connection:
        uri = f"{(self.path / DATABASE).as_uri()}?mode=rw"
        connection = sqlite3.connect(uri, uri=True, timeout=_BUSY_SECONDS, isolation_level=None)
        try:
            # The journal stays a rollback journal: home folders are often on NFS, where WAL fails.
            connection.executescript("PRAGMA foreign_keys=ON; PRAGMA trusted_schema=OFF; PRAGMA synchronous=FULL;")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with self._engine.begin() as connection:
            connection.exec_driver_sql(begin)
            yield connection

    def _format(self, connection: Connection) -> str | None:
        if not connection.exec_driver_sql("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").first():
            return None
        found = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if found != tables.FORMAT:
            from jupyter_tracker.store.migrations import known_formats

            if found not in known_formats():
                raise TrackerError(
                    f"The store at {self.path} was written by a newer Jupyter Tracker (format {found}; this one "
                    f"reads up to {tables.FORMAT}). Upgrade Jupyter Tracker. The store has not been changed."
                )
        return str(found)

    def _back_up(self, copy: Path) -> None:
        copy.touch(0o600)
        with closing(self._connect()) as source, closing(sqlite3.connect(copy)) as destination:
            source.backup(destination)

    def _prepare_folder(self) -> None:
        """Makes the store private and hides it from git, and leaves alone what else the folder holds."""
        if self.exists:
            return
        self.path.mkdir(0o700, parents=True, exist_ok=True)
        shared = any(not entry.name.startswith(_OWN_FILES) for entry in self.path.iterdir())
        if not shared:
            self.path.chmod(0o700)
        ignore = self.path / ".gitignore"
        rules = f"/{DATABASE}*\n/{OBJECTS}/\n/{STAGING}/\n" if shared else "*\n"
        before = ignore.read_bytes() if ignore.exists() else b""
        if b"\n" + rules.encode() not in b"\n" + before:
            with ignore.open("a") as file:
                file.write("\n" + rules if before else rules)
        # Closing a descriptor drops the process's SQLite locks on that file, so only its creator opens it.
        with suppress(FileExistsError):
            os.close(os.open(self.path / DATABASE, os.O_CREAT | os.O_EXCL, 0o600))

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error, OSError) as error:
            cause = str(getattr(error, "orig", None) or getattr(error, "strerror", None) or error)
            way_out = next((advice for signs, advice in _ADVICE if any(sign in cause.lower() for sign in signs)), "")
            raise TrackerError(f"Cannot use the store at {self.path}: {cause}. {way_out}".strip()) from error


_ADVICE = [
    (("full", "no space", "quota", "too large", "i/o"), "Nothing was changed. Free some disk space and try again."),
    (("locked",), f"Another process has held it for {_BUSY_SECONDS} seconds. Try again, or stop that process."),
    (("malformed", "not a database", "no such"), f"Its {DATABASE} is damaged. Restore that file from a backup."),
    (
        ("readonly", "read-only", "permission", "not permitted", "unable to open"),
        "To change it, copy it to a folder that you can write to, or name another with store= or --store.",
    ),
]


def revision_of(connection: Connection) -> int:
    """A counter that every write advances."""
    return int(connection.execute(select(tables.state.c.revision)).scalar_one())
