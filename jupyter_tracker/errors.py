"""The errors that users can act on."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from itertools import islice
from typing import Any


class TrackerError(Exception):
    """Something the user can fix. The message names the cause and the way out."""


class NotFoundError(TrackerError):
    """A name that refers to nothing."""


class DamagedFileError(TrackerError):
    """A stored file is missing or fails its checksum."""


class RuleError(TrackerError):
    """A fault in a cohort's rule, at `text[start:end]`."""

    def __init__(self, reason: str, text: str = "", start: int = 0, end: int = 0) -> None:
        super().__init__(reason, text, start, end)
        self.reason, self.text, self.start, self.end = reason, text, start, end

    def __str__(self) -> str:
        if not self.text:
            return self.reason
        left = max(0, self.start - 40)
        excerpt = self.text[left : left + 100].replace("\n", " ")
        marker = " " * (self.start - left) + "^" * max(1, min(self.end - self.start, 60))
        return f"{self.reason} (at position {self.start + 1})\n  {excerpt}\n  {marker}"


def nearest(word: str, known: Iterable[str], cutoff: float = 0.5) -> str | None:
    """The known spelling closest to `word`, ignoring case."""
    folded = {name.casefold(): name for name in known}
    matches = get_close_matches(word.casefold()[:200], folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


def listing(values: Iterable[object], most: int = 8) -> str:
    """The first few values, for a message."""
    first = [repr(value)[:60] for value in islice(values, most + 1)]
    return ", ".join([*first[:most], "…"] if len(first) > most else first)


def not_found(kind: str, name: str, known: Iterable[str]) -> NotFoundError:
    """The error for an unknown name, with the nearest known one."""
    names = list(known)
    if guess := nearest(name, names):
        hint = f"Did you mean {guess!r}?"
    else:
        hint = f"Choose from {listing(names)}." if names else "There are none yet."
    return NotFoundError(f"There is no {kind} named {name!r}. {hint}")


def optional_module(module: str, purpose: str, *, package: str | None = None, extra: str = "") -> Any:
    """Import a library that is not a required dependency, or say how to get it."""
    try:
        return import_module(module)
    except (ImportError, OSError) as error:
        package = package or module.partition(".")[0]
        source = f" It is part of Jupyter Tracker's [{extra}] extra." if extra else ""
        raise TrackerError(
            f"{purpose} needs {package}, which cannot be imported here ({error}).{source} "
            f"Install it with: pip install {package}"
        ) from error
