"""`Executor` on a Dask cluster. Each block is a task, and Dask decides where it runs."""

import asyncio
import contextlib
import operator
import pickle
import pkgutil
import queue
import secrets
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

import msgspec
from dask.task_spec import Task
from distributed import Client, KilledWorker
from msgspec.structs import replace

from arena.entrants.preparation import ReadyBot
from arena.entrants.work_folders import scratch_root
from arena.errors import ArenaError
from arena.protocol.jobs import BlockJob, BotSpec, Clock, Limits
from arena.protocol.records import BlockRecord
from arena.run.cluster import worker_tasks
from arena.run.cluster.bot_bundle import Manifest, pack, wrap
from arena.run.cluster.dask_client import connect
from arena.run.cluster.package_bundle import for_workers, pack_packages, platform_needed
from arena.run.cluster.worker_checks import WorkerChecks, total_slots
from arena.run.executor import TICK_SECONDS, Lost
from arena.run.worker_main import Answer

SILENCE_SECONDS = 120  # after which a scheduler that is still connected counts as lost
SECONDS_TO_LEAVE = 10

# The scheduler unpickles every task. This one names our code without importing it, so the
# scheduler needs no arena.
PLAY = Task(None, pkgutil.resolve_name, f"{worker_tasks.__name__}:{worker_tasks.play.__name__}")

News = BlockRecord | Lost | str | BaseException  # an outcome, a message, or why all has stopped

_decode_answer = msgspec.msgpack.Decoder(Answer).decode


class ClusterExecutor:
    """The client runs in a thread of its own, so no slow worker or transfer holds up the caller."""

    def __init__(
        self,
        address: str,
        bots: Sequence[ReadyBot],
        clock: Clock,
        limits: Limits,
        say: Callable[[str], None],
    ) -> None:
        self._address = address
        self._bots = bots
        self._say = say
        run = f"arena-{secrets.token_hex(6)}"
        self._packages = limits.packages
        bundles = [wrap(bot) for bot in bots]
        self._manifest = Manifest(run, bundles, clock, for_workers(limits), platform_needed(limits))
        self._specs = {bundle.spec.name: bundle.spec for bundle in self._manifest.bundles}
        self._news: queue.SimpleQueue[News] = queue.SimpleQueue()

    @property
    def slots(self) -> int:
        return self._session.slots

    def submit(self, job: BlockJob) -> None:
        job = replace(job, bots=tuple(map(self._as_sent, job.bots)))
        job = replace(job, limits=replace(job.limits, packages=self._manifest.limits.packages))
        self._loop.call_soon_threadsafe(self._session.add, job)

    def _as_sent(self, bot: BotSpec) -> BotSpec:
        """A job may hold one of the bots under another name, with other options."""
        same_code = (spec for spec in self._specs.values() if spec.version == bot.version)
        sent = self._specs.get(bot.name) or next(same_code)
        return replace(sent, name=bot.name, options=bot.options)

    def collect(self, timeout: float) -> list[BlockRecord | Lost]:
        outcomes: list[BlockRecord | Lost] = []
        deadline = time.monotonic() + timeout
        with contextlib.suppress(queue.Empty):
            while True:
                news = self._news.get(
                    timeout=0 if outcomes else max(0, deadline - time.monotonic())
                )
                if isinstance(news, str):
                    self._say(news)
                elif not isinstance(news, BaseException):
                    outcomes.append(news)
                elif outcomes:  # These are stored first.
                    self._news.put(news)
                    break
                else:
                    raise news
        return outcomes

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            scratch = stack.enter_context(tempfile.TemporaryDirectory(dir=scratch_root()))
            self._session = _Session(self._manifest, self._pack(Path(scratch)), self._news.put)
            self._loop = asyncio.new_event_loop()
            self._stop = asyncio.Event()
            thread = threading.Thread(target=self._serve, name="arena-cluster", daemon=True)
            thread.start()
            stack.callback(thread.join, SECONDS_TO_LEAVE)
            stack.callback(self._loop.call_soon_threadsafe, self._stop.set)
            while not self._session.open:
                self.collect(TICK_SECONDS / 5)
            self._leave = stack.pop_all().close
        return self

    def __exit__(self, *exception: object) -> None:
        self._leave()

    def _pack(self, folder: Path) -> dict[str, Path]:
        """Now, so that a worker that joins hours later gets the code as it was at the start."""
        travelling = {bot.spec.version: bot for bot in self._bots if not bot.spec.plugin}
        for version, bot in travelling.items():
            pack(bot, folder / version)
        archives = {version: folder / version for version in travelling}
        if self._packages and (sent := self._manifest.limits.packages):
            archives[sent.folder] = folder / sent.folder
            pack_packages(self._packages, archives[sent.folder])
        return archives

    def _serve(self) -> None:
        async def until_stopped() -> None:
            session = asyncio.create_task(self._session.run(self._address))
            await self._stop.wait()
            session.cancel()
            await asyncio.wait([session])

        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(until_stopped())


class _Session:
    """The part that lives on the client's event loop."""

    def __init__(
        self, manifest: Manifest, archives: dict[str, Path], tell: Callable[[News], None]
    ) -> None:
        self.open = False
        self.slots = 0
        self._manifest = manifest
        self._archives = archives
        self._tell = tell
        self._playing: dict[asyncio.Task[None], BlockJob] = {}
        self._client: Client

    async def run(self, address: str) -> None:
        try:
            self._client = await connect(address)
            checks = WorkerChecks(self._client, self._manifest, self._archives, self._tell)
            try:
                await self._watch(checks)
            except Exception as error:
                self._tell(self._explained(error, address))
            finally:
                self._withdraw_all()
                await checks.dismiss()
                await self._client.close()  # type: ignore[no-untyped-call]
        except Exception as error:
            self._tell(error)

    def add(self, job: BlockJob) -> None:
        task = asyncio.create_task(self._play(job))
        self._playing[task] = job
        task.add_done_callback(lambda _: self._playing.pop(task, None))

    async def _watch(self, checks: WorkerChecks) -> None:
        stream = self._client.scheduler_comm
        await self._look(checks)
        await checks.checked()
        # The client reconnects by itself, but a scheduler that has come back knows no blocks.
        while self._client.scheduler_comm is stream:
            before = checks.ready.keys()
            await self._look(checks)
            if checks.ready and before.isdisjoint(checks.ready):
                # Dask does not look again at a task that had no worker when one gains a resource.
                for job in self._withdraw_all():
                    self.add(job)
            self.slots, self.open = total_slots(checks.ready.values()), True
            await checks.pause()
        raise ConnectionError

    async def _look(self, checks: WorkerChecks) -> None:
        await asyncio.wait_for(checks.look(), SILENCE_SECONDS)
        # Dask may swallow a cancellation, and so may `wait_for` before Python 3.12.
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError

    def _explained(self, error: Exception, address: str) -> Exception:
        if isinstance(error, ArenaError):
            return error
        if not isinstance(error, OSError) and self._client.status == "running":
            return error
        return ArenaError(
            f"The Dask scheduler at {address} has gone. No stored block is lost, and the same "
            "command continues: on a cluster, or on this machine without --cluster."
        )

    def _withdraw_all(self) -> list[BlockJob]:
        playing, self._playing = self._playing, {}
        return [job for task, job in playing.items() if task.cancel()]

    async def _play(self, job: BlockJob) -> None:
        try:
            answer = await self._answer(job)
        except KilledWorker as error:  # Dask has already tried it as often as it is allowed to.
            table = ", ".join(bot.name for bot in job.bots)
            last = worker_tasks.label(error.last_worker.name, error.last_worker.address)
            message = (
                f"Block {job.block} ({table}) was lost with every worker that was given it, "
                f"the last being {last}. No bot has been blamed for it."
            )
            self._tell(ArenaError(message))
        except Exception as error:
            if self._client.status == "running":  # or else `_watch` has the better explanation
                self._tell(Lost(job.block, f"Dask reports {type(error).__name__}: {error}"))
        else:
            self._tell(Lost(job.block, answer) if isinstance(answer, str) else answer)

    async def _answer(self, job: BlockJob) -> Answer:
        future = self._client.submit(
            operator.call,
            PLAY,
            pickle.dumps(job),
            key=f"block-{secrets.token_hex(16)}",  # never one that Dask has a result for
            resources={self._manifest.run: 1},
            priority=-job.block,  # Results are stored in order, so the oldest matters most.
        )
        try:
            answer: Answer = _decode_answer(await future)
        finally:
            future.release()  # type: ignore[no-untyped-call]
        return answer
