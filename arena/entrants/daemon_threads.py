"""Work in threads that Ctrl-C does not have to wait for, as it would for a build that hangs.

`ThreadPoolExecutor` joins its threads at exit, and `multiprocessing`'s pool needs /dev/shm.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


@contextmanager
def in_daemon_threads(
    work: Callable[[Item], Result], items: Sequence[Item], threads: int
) -> Iterator[list[Future[Result]]]:
    """Leaving the block cancels what has not begun."""
    futures: list[Future[Result]] = [Future() for _ in items]
    pending, lock = zip(items, futures, strict=True), threading.Lock()

    def take() -> tuple[Item, Future[Result]] | None:
        with lock:
            return next(pending, None)

    def serve() -> None:
        for item, future in iter(take, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work(item))
                except BaseException as error:
                    future.set_exception(error)

    try:
        for _ in range(threads):
            threading.Thread(target=serve, daemon=True).start()
        yield futures
    finally:
        for future in futures:
            future.cancel()
