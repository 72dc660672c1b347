"""Real games with real bots, without starting Python anew for each worker and each fork server.

Those starts cost several times what a short league does. A module opts in with
`pytestmark = pytest.mark.usefixtures("warm_starts")`. Tests of the workers themselves, such as
their signals and environment, must not: here a worker is a thread, which cannot be killed.
"""

from contextlib import closing, suppress
from importlib import import_module
from multiprocessing.connection import Pipe
from threading import Thread

import msgspec
import pytest

from arena.process import environment
from arena.process.fork_server.client import ForkServers
from arena.run import local

LOOPS = {
    "arena.run.worker_main": "play_blocks",
    "arena.run.positions_main": "answer_batches",
    "arena.check.worker_main": "check_bots",
    "arena.review.worker_main": "review_games",
}
# A fork server serves one environment, and these differ in each test.
NOT_FOR_BOTS = (*environment.WITHHELD_VARIABLES, "PYTEST_CURRENT_TEST", "XDG_CACHE_HOME")


class WorkerThread(local._Worker):
    """The worker's own loop, over the same kind of pipe."""

    def __init__(self, main, record):
        self.job = None
        self._decode = msgspec.msgpack.Decoder(record | str).decode
        self.pipe, theirs = Pipe()
        loop = getattr(import_module(main), LOOPS[main])

        def serve():
            with theirs, suppress(EOFError, ConnectionError):
                loop(theirs)

        self._thread = Thread(target=serve, daemon=True)
        self._thread.start()

    def dismiss(self):
        self.pipe.close()

    def wait_for_exit(self, deadline):
        self.pipe.close()
        self._thread.join()
        return "its thread ended"


class SharedForkServers:
    """Outlives the run that closes it."""

    def __init__(self, servers):
        self.start_confined = servers.start_confined
        self.start_unconfined = servers.start_unconfined

    def close(self):
        pass


@pytest.fixture(scope="module")
def warm_starts():
    with pytest.MonkeyPatch.context() as patch, closing(ForkServers()) as servers:
        patch.setattr(local, "_Worker", WorkerThread)
        patch.setattr(environment, "WITHHELD_VARIABLES", NOT_FOR_BOTS)
        for user in ("arena.entrants.preparation", "arena.referee.process_pool"):
            patch.setattr(f"{user}.ForkServers", lambda: SharedForkServers(servers))
        yield
