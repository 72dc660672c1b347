"""Which of the scheduler's workers get games. Each is checked and equipped as it appears."""

import asyncio
import contextlib
import pickle
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from distributed import Client

from arena.errors import ArenaError, BrokenBotError
from arena.run.cluster import worker_tasks
from arena.run.cluster.bot_bundle import Manifest

PIECE_BYTES = 8 * 2**20
PIECES_AT_ONCE = 8  # Each passes through the scheduler's memory.
WORKERS_AT_ONCE = 256  # Each holds one of the client's 512 connections while it builds.
CHECK_SECONDS = 30  # the longest that a silent worker delays the first game
REST_SECONDS = 3


class Candidate(NamedTuple):
    address: str
    label: str
    folder: str  # tells a restarted worker from the one that had its address before


class Capacity(msgspec.Struct, frozen=True):
    machine: str
    cores: frozenset[int]
    slots: int


def total_slots(capacities: Iterable[Capacity]) -> int:
    """Workers on one machine share its cores, however many threads they have between them."""
    cores: defaultdict[str, set[int]] = defaultdict(set)
    slots: Counter[str] = Counter()
    for capacity in capacities:
        cores[capacity.machine] |= capacity.cores
        slots[capacity.machine] += capacity.slots
    return sum(min(len(cores[machine]), slots[machine]) for machine in slots)


class WorkerChecks:
    def __init__(
        self,
        client: Client,
        manifest: Manifest,
        archives: Mapping[str, Path],
        say: Callable[[str], None],
    ) -> None:
        self.ready: dict[Candidate, Capacity] = {}  # as of the last look
        self._client = client
        self._run = manifest.run
        self._manifest = pickle.dumps(manifest)
        self._archives = archives
        self._say = say
        self._trials: dict[Candidate, asyncio.Task[Capacity | ArenaError]] = {}
        self._checks: set[asyncio.Task[list[str]]] = set()
        self._decided = asyncio.Event()
        self._workers_at_once = asyncio.Semaphore(WORKERS_AT_ONCE)
        self._pieces_at_once = asyncio.Semaphore(PIECES_AT_ONCE)
        self._waiting = self._any_admitted = False

    async def look(self) -> None:
        """Take in who has joined, passed, failed and left."""
        self._decided.clear()
        verdicts = {
            worker: trial.result() for worker, trial in self._trials.items() if trial.done()
        }
        present = await self._present()
        for worker in self._trials.keys() - present:
            self._trials.pop(worker).cancel()
            if worker in self.ready:
                self._say(f"Worker {worker.label} has left. Its blocks are played elsewhere.")
        for worker in present - self._trials.keys():
            self._begin_trial(worker)
        self.ready = {w: v for w, v in verdicts.items() if w in present and isinstance(v, Capacity)}
        self._any_admitted |= bool(self.ready)
        self._report_waiting([verdicts.get(worker) for worker in present])

    async def checked(self) -> None:
        """Wait until those seen so far have shown their versions and plugins. Builds may go on."""
        if self._checks:
            await asyncio.wait(self._checks, timeout=CHECK_SECONDS)

    async def pause(self) -> None:
        """Until the next look, which costs the scheduler more the more workers it has."""
        await asyncio.sleep(0.05 + len(self._trials) / 500)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._decided.wait(), 0.5)

    async def dismiss(self) -> None:
        """Stop the idle bots now. A worker that does not hear of it does so a little later."""
        for trial in self._trials.values():
            trial.cancel()
        if addresses := [worker.address for worker in self.ready]:
            with contextlib.suppress(Exception):
                resting = self._client.run(worker_tasks.rest, workers=addresses, on_error="ignore")
                await asyncio.wait_for(resting, REST_SECONDS)

    async def _present(self) -> set[Candidate]:
        # `scheduler_info` would give an asynchronous client a stale copy, with workers left out.
        assert self._client.scheduler is not None
        workers = (await self._client.scheduler.identity())["workers"]
        return {
            Candidate(address, worker_tasks.label(facts["name"], address), facts["local_directory"])
            for address, facts in workers.items()
        }

    def _report_waiting(self, verdicts: list[Capacity | ArenaError | None]) -> None:
        waiting = all(isinstance(verdict, ArenaError) for verdict in verdicts)
        broken = [verdict for verdict in verdicts if isinstance(verdict, BrokenBotError)]
        if waiting and broken and not self._any_admitted:  # The next to join would be no better.
            raise BrokenBotError("No worker can start every bot, so no game was played.")
        if waiting and not self._waiting:
            which = "no workers that can play" if verdicts else "no workers"
            self._say(f"The cluster has {which}. Waiting for one to join; Ctrl-C stops the run.")
        self._waiting = waiting

    def _begin_trial(self, worker: Candidate) -> None:
        check = asyncio.create_task(self._check(worker))
        self._checks.add(check)
        check.add_done_callback(self._checks.discard)
        self._trials[worker] = asyncio.create_task(self._admit(worker, check))
        self._trials[worker].add_done_callback(lambda _: self._decided.set())

    async def _admit(
        self, worker: Candidate, check: asyncio.Task[list[str]]
    ) -> Capacity | ArenaError:
        try:
            lacking = await check
            async with self._workers_at_once:
                for version in lacking:
                    await self._send(worker, version)
                facts = await self._call(worker, worker_tasks.start_up, self._manifest)
            return msgspec.convert(facts, Capacity)
        except ArenaError as error:
            refusal = error
        except Exception as error:  # One worker's failure, of any kind, must not end the run.
            refusal = ArenaError(f"{type(error).__name__}: {error}")
        self._say(f"Worker {worker.label} gets no games. {refusal}".replace("\n", "\n    "))
        return refusal

    async def _check(self, worker: Candidate) -> list[str]:
        versions = worker_tasks.VERSIONS
        try:
            lacking: list[str] = await self._call(
                worker, worker_tasks.inspect, versions, self._manifest
            )
        except (ImportError, AttributeError, TypeError) as error:  # no arena, or another `inspect`
            raise ArenaError(
                f"It cannot load istanbul-arena {versions['arena']}: {error}. "
                "Install that version there."
            ) from None
        return lacking

    async def _send(self, worker: Candidate, version: str) -> None:
        async with self._pieces_at_once:
            with self._archives[version].open("rb") as archive:
                while piece := archive.read(PIECE_BYTES):
                    await self._call(worker, worker_tasks.receive, self._run, version, piece)

    async def _call(self, worker: Candidate, function: Callable[..., Any], *arguments: Any) -> Any:
        """Not as a task, which would wait for ever if the worker that it is tied to died."""
        answers = await self._client.run(function, *arguments, workers=[worker.address])
        return answers[worker.address]
