"""What a coordinator calls on a Dask worker. Records come back as msgpack.

Jobs arrive as pickles, like all that Dask sends, since the paths in them need not be UTF-8.

The coroutines run on the worker's event loop, so they leave all slow work to threads.
"""

import asyncio
import pickle
import socket
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec
from distributed import Status, Worker, get_worker
from msgspec.structs import replace

from arena.engine import RULES_VERSION
from arena.entrants.preparation import identify
from arena.errors import ArenaError, BrokenBotError
from arena.escaping import encodable
from arena.process.cores import core_count
from arena.process.host_checks import require_sandbox
from arena.process.linux import usable_cores
from arena.protocol.jobs import BlockJob
from arena.referee.preflight import handshake
from arena.run.cluster.bot_bundle import Bundle, Manifest
from arena.run.cluster.bot_cache import BotCache
from arena.run.cluster.package_bundle import require_platform
from arena.run.cluster.worker_slots import Slots, turn_on_a_core
from arena.run.executor import Lost
from arena.run.worker_main import Answer
from arena.sdk.plugins import installed_plugins
from arena.terminal.wording import some

EXTENSION = "istanbul-arena"
VERSIONS = {
    "arena": version("istanbul-arena"),
    "rules": RULES_VERSION,
    "distributed": version("distributed"),
}


class Host:
    """What we keep on a worker. Dask calls `close` as the worker leaves."""

    def __init__(self, worker: Worker) -> None:
        self.bot_cache = BotCache(Path(worker.local_directory, EXTENSION))
        self.slots = Slots()

    async def close(self) -> None:
        await asyncio.to_thread(self.slots.close_idle)


async def inspect(versions: dict[str, str], packed: bytes, dask_worker: Worker) -> list[str]:
    """The bots whose code must be sent. Raises if this worker differs or lacks something."""
    for what, needed in versions.items():  # first, since another release may not read the rest
        if VERSIONS.get(what) != needed:
            raise ArenaError(f"Its {what} version is {VERSIONS.get(what)}, and not {needed}.")
    manifest: Manifest = pickle.loads(packed)
    if manifest.limits.sandbox:
        await asyncio.to_thread(require_sandbox)
    require_platform(manifest.platform)
    await asyncio.to_thread(_require_plugins, manifest)
    return _host(dask_worker).bot_cache.lacking(manifest)


async def receive(run: str, version: str, piece: bytes, dask_worker: Worker) -> None:
    await asyncio.to_thread(_host(dask_worker).bot_cache.receive, run, version, piece)


async def start_up(packed: bytes, dask_worker: Worker) -> dict[str, Any]:
    """Build and handshake every bot, and only then take the resource that the blocks ask for."""
    manifest: Manifest = pickle.loads(packed)
    slots = min(dask_worker.state.nthreads, core_count())
    await asyncio.to_thread(_try_out_all, manifest, dask_worker, slots)
    await dask_worker.set_resources(**{manifest.run: slots})
    return {"machine": socket.gethostname(), "cores": usable_cores(), "slots": slots}


def play(packed: bytes) -> bytes:
    """The task for one block."""
    worker = get_worker()
    answer: Answer
    try:
        answer = _play(pickle.loads(packed), worker)
    except Exception as error:  # Dask never ends a future whose traceback it cannot pickle.
        cause = str(error) if isinstance(error, ArenaError | OSError) else repr(error)
        answer = encodable(f"on {label(worker.name, worker.address)}, {cause.rstrip('.')}")
    return msgspec.msgpack.encode(answer)


async def rest(dask_worker: Worker) -> None:
    await _host(dask_worker).close()


def label(name: object, address: str) -> str:
    """A worker that was given no name has its address for one."""
    return address if name == address else f"{name} ({address})"


def _host(worker: Worker) -> Host:
    if EXTENSION not in worker.extensions:
        worker.extensions[EXTENSION] = Host(worker)
    host: Host = worker.extensions[EXTENSION]
    return host


def _require_plugins(manifest: Manifest) -> None:
    installed = {plugin.name for plugin in installed_plugins()}
    bundles = {bundle.spec.name: bundle for bundle in manifest.bundles if bundle.spec.plugin}
    plugins = {str(bundle.spec.plugin) for bundle in bundles.values()}
    problems = [f'It lacks the plugin "{plugin}".' for plugin in sorted(plugins - installed)]
    entries = [bundle.entry for bundle in bundles.values() if bundle.spec.plugin in installed]
    found = identify(entries, Path(), private=())
    problems += [bot.reason for bot in found.broken]
    for bot in found.ready:
        if bot.spec.version != (bundle := bundles[bot.spec.name]).spec.version:
            files = f", or lacks the files of {some(bundle.outside)}" if bundle.outside else ""
            plugin = bot.spec.plugin
            problems.append(
                f'Its plugin "{plugin}" is not the same code as the coordinator\'s{files}.'
            )
    if problems:
        raise BrokenBotError("\n".join(dict.fromkeys(problems)))


def _try_out_all(manifest: Manifest, worker: Worker, slots: int) -> None:
    bot_cache = _host(worker).bot_cache

    def try_out(bundle: Bundle) -> str | None:
        # A build takes its turn like a game, or it would eat into other workers' bots' time.
        with turn_on_a_core(lambda: _require_open(worker)):
            _require_open(worker)
            try:
                if not bundle.spec.plugin:
                    bot_cache.install(bundle, manifest)
                limits = bot_cache.masked(manifest.limits)
                handshake(bot_cache.locate(bundle.spec, limits), manifest.clock, limits)
            except BrokenBotError as error:
                return str(error)
        return None

    try:
        bot_cache.install_packages(manifest)
        with ThreadPoolExecutor(slots) as threads:
            problems = list(filter(None, threads.map(try_out, manifest.bundles)))
    finally:
        bot_cache.clear_inbox(manifest.run)
    if problems:
        raise BrokenBotError("\n".join(problems))


def _play(job: BlockJob, worker: Worker) -> Answer:
    host, task = _host(worker), worker.state.tasks.get(worker.get_current_task())

    def require_wanted() -> None:
        # Dask cannot interrupt a thread. It marks the task, and waits for the thread to return.
        _require_open(worker)
        if task is None or task.state == "cancelled":
            raise ArenaError("the block was cancelled")

    bots = tuple(host.bot_cache.locate(bot, job.limits) for bot in job.bots)
    job = replace(job, bots=bots, limits=host.bot_cache.masked(job.limits))
    outcome = host.slots.play(job, require_wanted)
    if isinstance(outcome, Lost):
        raise ArenaError(outcome.cause)
    if any(game.rules != job.rules for game in outcome.games):
        raise ArenaError("the arena has been replaced since the worker started. Restart it")
    return replace(outcome, worker=label(worker.name, worker.address))


def _require_open(worker: Worker) -> None:
    if worker.status in (Status.closing, Status.closed):
        raise ArenaError("the worker is closing")
