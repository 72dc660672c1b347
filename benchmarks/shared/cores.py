"""Work on one core, or on many."""

import os
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context


@contextmanager
def on_one_core():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def process_pool(jobs):
    """Forked, since a new interpreter would not find this package."""
    return ProcessPoolExecutor(jobs, get_context("fork"))
