"""Prints results to standard output, and tells the panel how a job is going."""

import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jupyter_tracker.cli.options import Format

if TYPE_CHECKING:
    import pandas as pd

_EVENTS = os.environ.pop("JUPYTER_TRACKER_EVENTS", None)
"""Where the server, if it started this process, reads its progress."""


def is_job() -> bool:
    return _EVENTS is not None


def tell_job(**event: Any) -> None:
    if _EVENTS:
        with Path(_EVENTS).open("a", encoding="utf-8") as file:
            file.write(json.dumps(event) + "\n")


def show(frame: "pd.DataFrame", form: Format, text: str | None = None) -> None:
    """`text` is the table form, where the result has one of its own."""
    from jupyter_tracker.views.exports import frame_csv, frame_rows
    from jupyter_tracker.views.terminal import frame_text

    if form is Format.CSV:
        say(frame_csv(frame).removesuffix("\n"), "utf-8")
    elif form is Format.JSON:
        say(json.dumps([dict(zip(frame.columns, row, strict=True)) for row in frame_rows(frame)], indent=2))
    else:
        say(frame_text(frame) if text is None else text)


def say(text: str, encoding: str | None = None) -> None:
    """A console that lacks a character, such as an arrow, gets its escape instead of a crash."""
    sys.stdout.flush()
    sys.stdout.buffer.write(f"{text}\n".encode(encoding or sys.stdout.encoding, "backslashreplace"))
    sys.stdout.buffer.flush()
