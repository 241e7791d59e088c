"""Long work with progress and Cancel. A model runs in a child process, never in the server."""

import atexit
import json
import os
import signal
import subprocess
import tempfile
import uuid
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Lock, Thread
from typing import Any

from jupyter_tracker.errors import NotFoundError, TrackerError
from jupyter_tracker.server.messages import Job

Progress = Callable[[float], None]

MAX_RUNNING = 4
_MOST_REMEMBERED = 100


class _Child:
    """The child writes one JSON event per line to a file of ours, so what a model prints cannot get in the way."""

    def __init__(self, command: Sequence[str], folder: Path, environment: Mapping[str, str]) -> None:
        self.id = uuid.uuid4().hex
        self._scratch = tempfile.TemporaryDirectory(prefix="jupyter-tracker-")
        self._events, self._log = Path(self._scratch.name, "events"), Path(self._scratch.name, "log")
        self._events.touch()
        self._command, self._canceled, self._lock = command, False, Lock()
        self.result: Job | None = None
        try:
            with self._log.open("wb") as log:
                self._process = subprocess.Popen(
                    command,
                    cwd=folder,
                    env={**environment, "JUPYTER_TRACKER_EVENTS": str(self._events)},
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    start_new_session=True,
                )
        except (OSError, ValueError) as error:
            self._scratch.cleanup()
            raise TrackerError(f"Cannot start the kernel's interpreter {command[0]}: {error}.") from error
        self._waiter = Thread(target=self._wait, daemon=True)
        self._waiter.start()

    def status(self) -> Job:
        with self._lock:
            return self.result or self._job("running", self._reported())

    def cancel(self) -> None:
        """A registration is one transaction, so killing it leaves all of it or nothing."""
        if self.result is None:
            self._canceled = True
            with suppress(OSError):
                if os.name == "posix":
                    os.killpg(self._process.pid, signal.SIGKILL)
                self._process.kill()
            self._waiter.join(10)

    def _wait(self) -> None:
        code = self._process.wait()
        with self._lock:
            told = self._reported()
            if "card" in told:
                self.result = self._job("done", told | {"step": "Done", "progress": 1})
            elif self._canceled:
                self.result = self._job("canceled", told)
            else:
                self.result = self._job("failed", {**told, "error": told.get("error") or self._crash(code)})
            self._scratch.cleanup()

    def _reported(self) -> dict[str, Any]:
        told: dict[str, Any] = {"step": "Starting Python", "progress": 0}
        # What follows the last line end is still being written.
        for line in self._events.read_text("utf-8").split("\n")[:-1]:
            told |= json.loads(line)
        return told

    def _job(self, state: str, told: dict[str, Any]) -> Job:
        return Job.model_validate({"id": self.id, "state": state, "error": None, "card": None, **told})

    def _crash(self, code: int) -> str:
        with self._log.open("rb") as log:
            log.seek(max(0, self._log.stat().st_size - 1500))
            last = log.read().decode(errors="replace").strip()
        if "No module named jupyter_tracker" in last:
            return (
                f"Jupyter Tracker is not installed for {self._command[0]}. Install it there, or choose another kernel."
            )
        ending = f"was stopped by signal {-code}, as when memory runs out" if code < 0 else f"exited with status {code}"
        return f"The scoring process {ending}. Register the model from a cell to see more.\n{last}".strip()


class _Canceled(Exception):
    pass


class _Calculation:
    """Our own arithmetic on stored predictions. It runs no model, so a thread will do."""

    def __init__(self, step: str, work: Callable[[Progress], object]) -> None:
        self.id, self._step, self._done, self._canceled = uuid.uuid4().hex, step, 0.0, False
        self.result: Job | None = None
        self._thread = Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def status(self) -> Job:
        return self.result or self._job("running")

    def cancel(self) -> None:
        self._canceled = True
        self._thread.join(10)

    def _progress(self, done: float) -> None:
        if self._canceled:
            raise _Canceled
        self._done = done

    def _run(self, work: Callable[[Progress], object]) -> None:
        try:
            work(self._progress)
            self.result = self._job("done")
        except _Canceled:
            self.result = self._job("canceled")
        except Exception as error:
            self.result = self._job("failed", str(error) if isinstance(error, TrackerError) else repr(error))

    def _job(self, state: Any, error: str | None = None) -> Job:
        return Job(id=self.id, state=state, step=self._step, progress=self._done, error=error, card=None)


Running = _Child | _Calculation
_jobs: dict[str, Running] = {}
_listing = Lock()


def start(command: Sequence[str], folder: Path, environment: Mapping[str, str]) -> Job:
    return _add(lambda: _Child(command, folder, environment))


def start_thread(step: str, work: Callable[[Progress], object]) -> Job:
    return _add(lambda: _Calculation(step, work))


def _add(begin: Callable[[], Running]) -> Job:
    with _listing:
        finished = [job.id for job in _jobs.values() if job.result]
        if len(_jobs) - len(finished) >= MAX_RUNNING:
            raise TrackerError(f"{MAX_RUNNING} jobs are running already. Wait for one, or cancel it.")
        for old in finished[:-_MOST_REMEMBERED]:
            del _jobs[old]
        job = begin()
        _jobs[job.id] = job
    return job.status()


def find(job_id: str) -> Running:
    if job_id not in _jobs:
        raise NotFoundError("The server does not know this job; it may have been restarted. Start it again.")
    return _jobs[job_id]


@atexit.register
def _cancel_all() -> None:
    for job in list(_jobs.values()):
        job.cancel()
