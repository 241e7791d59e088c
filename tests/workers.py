"""What the fault tests run in child processes."""

import itertools
import os
import resource
import signal
import tempfile
from functools import partial

import numpy as np

import jupyter_tracker as jt
import jupyter_tracker.store.migrations
import jupyter_tracker.tracking.default

from reference import figures
from samples import people


def scores_of(seed, rows):
    return np.random.default_rng([seed, 1]).random(rows if isinstance(rows, int) else len(rows))


def edit_and_register(store, number, start):
    project, frame = jt.project("test", store), people().assign(**{f"own {number}": number})
    start.wait()
    for step in range(3):
        seed = 10 * number + step
        for name in (str(seed), "shared"):
            project.register_predictions(frame, "y", name=name, scores=scores_of(seed, 300), quiet=True)
        for name in (f"cohort {number}", "shared"):
            project.cohort(name, f"age > {step}")


def register_forever(store, first_seed, ready):
    project = jt.project("test", store)
    tables = [(seed, people(seed=seed)) for seed in range(first_seed, first_seed + 30)]
    ready.send(True)
    for seed, frame in itertools.cycle(tables):
        project.register(partial(scores_of, seed), frame, "y", name=str(seed), quiet=True)


def register_within(store, limit):
    """Registers while no file may grow past `limit` bytes. Returns the refusal."""
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
    try:
        jt.project("test", store).register_predictions(people(seed=1), "y", name="new", predictions="y", quiet=True)
    except jt.TrackerError as error:
        return str(error)
    return None


def read_only_visit(store):
    if os.geteuid() == 0:
        # Permissions do not bind root. What the calls import is loaded while the interpreter's files are in reach.
        with tempfile.TemporaryDirectory() as scratch:
            jt.project("test", scratch).register_predictions(people(), "y", name="m", predictions="y", quiet=True)
            figures(jt.project("test", scratch))
        os.seteuid(65534)
    project = jt.project("test", store)
    try:
        project.register_predictions(people(), "y", name="new", predictions="y", quiet=True)
    except jt.TrackerError as error:
        return figures(project), str(error)
    return None
