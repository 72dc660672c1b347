"""Reaching a scheduler, or saying within seconds why not."""

import asyncio
import logging
import re
import warnings
from concurrent.futures import wait

from distributed import Client
from distributed.versions import VersionMismatchWarning, get_versions

from arena.entrants.daemon_threads import in_daemon_threads
from arena.errors import ArenaError, BadInputError
from arena.run.executor import TICK_SECONDS

CONNECT_SECONDS = 5.0

_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9A-Fa-f:.]+\]):(?P<port>[0-9]{1,5})")


class _Client(Client):
    def __del__(self) -> None:
        """After a failure, Dask's own would begin a `close` that nothing awaits, and warn of it."""


def require_scheduler(address: str) -> None:
    """In a thread, since Dask would swallow a Ctrl-C that reached its event loop, or stall."""

    async def try_it() -> None:
        await (await connect(address)).close()  # type: ignore[no-untyped-call]

    get_versions()  # The process must not end while the thread is in the middle of its imports.
    with in_daemon_threads(lambda _: asyncio.run(try_it()), [address], 1) as (trial,):
        while not trial.done():
            wait([trial], TICK_SECONDS)
        trial.result()


async def connect(address: str) -> Client:
    # Given no address, Dask would start a cluster of its own.
    if not (match := _ADDRESS.fullmatch(address)) or not 0 < int(match["port"]) < 2**16:
        raise BadInputError(
            f'--cluster "{address}" is not a scheduler\'s address. '
            "Write tcp://HOST:PORT or tls://HOST:PORT, as `dask scheduler` prints it."
        )
    _silence_dask()
    get_versions()  # Connecting calls this, and its imports must not use up the time to answer.
    try:
        # Dask's own time-out does not cover a port that accepts, and then says nothing.
        async with asyncio.timeout(CONNECT_SECONDS + 1):
            client: Client = await _Client(  # type: ignore[no-untyped-call]
                address, timeout=CONNECT_SECONDS, asynchronous=True, set_as_default=False
            )
    except Exception as error:  # Whatever answered may have said anything.
        raise ArenaError(
            f"Cannot reach a Dask scheduler at {address}: {_cause(error)}. Check that it runs, "
            "that its port is open to this machine, and that both ends use TLS or neither does."
        ) from None
    return client


def _silence_dask() -> None:
    """It logs tracebacks of failures that it goes on to raise, and we report those."""
    for log in map(logging.getLogger, ("distributed", "distributed.client", "distributed.gc")):
        log.handlers, log.propagate = [logging.NullHandler()], False
    warnings.simplefilter("ignore", VersionMismatchWarning)  # WorkerChecks compares them itself.


def _cause(error: BaseException) -> str:
    while error.__cause__ is not None and not isinstance(error, TimeoutError):
        error = error.__cause__
    if isinstance(error, TimeoutError):
        return f"no answer within {CONNECT_SECONDS:g} s"
    return str(error).rstrip(".") or type(error).__name__
