"""Shows progress and results where the user is: under the running cell, or on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

Progress = Callable[[str, float], None]
"""Takes the step that starts now, and the share of the work that is done."""


def kernel_shell() -> Any:
    """The running kernel's shell, or None outside a kernel."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if getattr(shell, "kernel", None) else None


def _display(shown: Any, **options: Any) -> Any:
    return sys.modules["IPython.display"].display(shown, raw=True, **options)


class Announced:
    """A result that is shown when it is made, and so not again as that cell's last expression."""

    _shown_in: int | None = None

    def announce(self, place: Any = None) -> None:
        if (shell := kernel_shell()) is None:
            print(repr(self), file=sys.stderr)
            return
        self._shown_in = shell.execution_count
        if place is None:
            _display(self._bundle())
        else:
            place.update(self._bundle(), raw=True)

    def _repr_html_(self) -> str:
        raise NotImplementedError

    def _bundle(self) -> dict[str, str]:
        return {"text/html": self._repr_html_(), "text/plain": repr(self)}

    def _ipython_display_(self) -> None:
        shell = kernel_shell()
        if shell is None:
            print(repr(self))
        elif shell.execution_count != self._shown_in:
            _display(self._bundle())


class Report:
    """Where one piece of work tells of its steps, and at last shows its result."""

    def __init__(self, step: Progress, place: Any = None, quiet: bool = False) -> None:
        self.step, self._place, self._quiet = step, place, quiet
        self.finished = False

    def finish(self, result: Announced) -> None:
        self.finished = True
        if not self._quiet:
            result.announce(self._place)


@contextmanager
def reporting(title: str, quiet: bool = False, progress: Progress | None = None) -> Iterator[Report]:
    if progress or quiet or not (kernel_shell() or sys.stderr.isatty()):
        yield Report(progress or (lambda *_: None), quiet=quiet)
    elif kernel_shell():
        place = _display({"text/plain": f"{title}…"}, display_id=True)
        report = Report(lambda step, _: place.update({"text/plain": f"{title}: {step.lower()}…"}, raw=True), place)
        try:
            yield report
        finally:
            if not report.finished:
                place.update({"text/plain": f"{title} stopped."}, raw=True)
    else:
        with spinner() as step:
            yield Report(step)


@contextmanager
def progress_line(title: str) -> Iterator[Callable[[float], None]]:
    """Shows the share that is done, once the work has taken a second, and clears it at the end."""
    place, due, shown = None, time.monotonic() + 1, False

    def show(text: str) -> None:
        nonlocal place
        if kernel_shell() is None:
            if sys.stderr.isatty():
                print(f"\r{text:40}\r", end="", file=sys.stderr, flush=True)
        elif place is None:
            place = _display({"text/plain": text}, display_id=True)
        else:
            place.update({"text/plain": text} if text else {}, raw=True)

    def report(done: float) -> None:
        nonlocal due, shown
        if time.monotonic() > due:
            due, shown = time.monotonic() + 0.3, True
            show(f"{title}… {done:.0%}")

    try:
        yield report
    finally:
        if shown:
            show("")


@contextmanager
def spinner() -> Iterator[Progress]:
    """Shows the current step on a terminal, and nothing where standard error is not one."""
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("") as status:
        yield lambda step, done: status.update(Text(f"{step}… {done:.0%}"))
