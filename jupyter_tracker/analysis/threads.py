"""Spreads numpy and Arrow work, which releases the interpreter lock, over the cores."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from jupyter_tracker.metrics.tally import Mapper

_WORTHWHILE_ROWS = 50_000
_MOST_THREADS = 8


@contextmanager
def threaded(rows: int) -> Iterator[Mapper]:
    """A `map` for tasks that each go over `rows` rows."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if rows < _WORTHWHILE_ROWS or cores == 1:
        yield map
    else:
        with ThreadPoolExecutor(min(cores, _MOST_THREADS)) as pool:
            yield pool.map
