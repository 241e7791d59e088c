"""Spreads numpy and Arrow work, which releases the interpreter lock, over the cores."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property, partial
from threading import Lock
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from jupyter_tracker.metrics.tally import Mapper

WORTHWHILE_ROWS = 50_000
_MOST_THREADS = 8


class _OneBlasThread:
    """Our products are small and many. BLAS's own threads gain little on them, and on a busy machine cost tenfold."""

    def __init__(self) -> None:
        self._lock, self._users = Lock(), 0
        self._limit: Any = None

    @cached_property
    def _controller(self) -> Any:
        return ThreadpoolController()

    def __enter__(self) -> None:
        with self._lock:
            self._users += 1
            if self._users == 1:
                self._limit = self._controller.limit(limits=1, user_api="blas")

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._limit.restore_original_limits()


_one_blas_thread = _OneBlasThread()


@contextmanager
def threaded(rows: int) -> Iterator[Mapper]:
    """A `map` for tasks that each go over `rows` rows."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with _one_blas_thread:
        if rows < WORTHWHILE_ROWS or cores == 1:
            yield map
        else:
            # numpy's error settings do not reach other threads.
            with ThreadPoolExecutor(min(cores, _MOST_THREADS), initializer=partial(np.seterr, **np.geterr())) as pool:
                yield pool.map
