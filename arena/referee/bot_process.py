"""One bot's process, from `hello` to its exit."""

import os
import signal
import time
from contextlib import ExitStack
from typing import Self

from arena.errors import ArenaError
from arena.process import host_checks, linux
from arena.process.cores import starting_on_one_core
from arena.process.environment import secret_values
from arena.process.faults import BotFaultError, StopRequestError, blaming_the_host, host_failure
from arena.process.fork_server.client import ForkServers
from arena.process.pipes import Pipes
from arena.process.redaction import Redactor
from arena.process.sandbox import bubblewrap
from arena.process.spawn import Child, describe, unconfined
from arena.process.tree import ProcessTree
from arena.protocol.jobs import BotSpec, Clock, Limits
from arena.protocol.messages import PROTOCOL, Hello, encode
from arena.referee.pausing import Pauser
from arena.referee.replies import read_ready
from arena.referee.timing import Timekeeper

EXIT_SECONDS = 1.0
FLUSH_SECONDS = 0.25
PLUGIN_CHILD = ("{python}", "-P", "-m", "arena.sdk.child")


class BotProcess:
    """Starts the bot. Its failures are raised as BotFaultError, and the host's as ArenaError."""

    def __init__(
        self, bot: BotSpec, clock: Clock, limits: Limits, fork_servers: ForkServers | None = None
    ) -> None:
        self.terms = (bot, clock.kind, limits)
        self.games_played = 0
        self.confined = bot.rights.confined_by(limits)
        self._bot, self._clock, self._limits = bot, clock, limits
        self._by_cpu = bot.rights.clock.over(clock).kind == "cpu"
        self._waits = bot.rights.waits_under(limits)
        self._argv = bot.command if bot.plugin is None else (*PLUGIN_CHILD, bot.plugin)
        self._secrets = secret_values(bot.rights)
        self._redactor = Redactor(self._secrets)
        with blaming_the_host(), ExitStack() as lifetime:
            self._kills_before = linux.out_of_memory_kills()
            self._child = self._start(fork_servers, lifetime)
            self._release_core = lifetime.pop_all().close
        task_cap = None
        if self.confined:  # A forked bot's anchor is not counted against it.
            task_cap = bubblewrap.BOT_TASKS + self._child.helpers - bubblewrap.own_processes()
        self._tree = ProcessTree(self._child, limits.memory_bytes, task_cap)
        self._pipes = Pipes(self._child, self._redactor, limits.keep_logs)
        self._timekeeper = Timekeeper(
            self._pipes, self._tree, strict=self.confined, waits=self._waits
        )
        self.pause = self._tree.pause
        self.stderr = self._pipes.stderr

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def handshake(self) -> bool:
        """Returns whether the bot offers to judge."""
        hello = encode(Hello(PROTOCOL, self._bot.options))
        try:
            # Many bots that wait share a core, and they all start at once.
            line, _ = self._exchange(hello, self._clock.startup_ms / 1000, self._waits, Pauser())
            is_a_judge = read_ready(line)
        except BotFaultError as fault:
            self.heed_stop(fault)
            if fault.kind in ("startup", "crash"):
                host_checks.require_able_to_start(self._argv, self._bot.dir, self.confined)
            if fault.kind in ("startup", "memory"):
                raise
            raise BotFaultError("startup", f"was not ready: it {fault.detail}") from None
        self._tree.pause()
        self._tree.survey()
        self._timekeeper.forgive_cpu()
        return is_a_judge

    def tell(self, line: bytes) -> None:
        """Queue a message that takes no answer. It goes out with the next `ask` or `flush`."""
        self._pipes.unsent += line

    def ask(self, line: bytes, limit: float, pauser: Pauser | None = None) -> tuple[bytes, float]:
        """Send a request. Returns the answer, and how many of the `limit` seconds it took."""
        return self._exchange(line, limit, self._by_cpu, pauser or Pauser())

    def heed_stop(self, fault: BotFaultError) -> None:
        """Raises ArenaError if this is a trusted bot's request to stop the run."""
        bot = self._bot
        installed_by_the_organiser = bot.plugin is not None and not self.confined
        if isinstance(fault, StopRequestError) and (
            bot.rights.trusted or installed_by_the_organiser
        ):
            raise ArenaError(
                f'"{bot.name}" stopped the run: {fault.cause.rstrip(". ")}. '
                "No bot is blamed, and the block in hand is not stored."
            ) from None

    def flush(self) -> bool:
        """Let the bot run until it has read all that it was told. False if it takes too long."""
        self._tree.resume()
        deadline = time.monotonic() + FLUSH_SECONDS
        self._pipes.write()
        os.sched_yield()
        while self._pipes.unread():
            if time.monotonic() > deadline or self._child.exit_status(0.001) is not None:
                return False
            self._pipes.write()
            self._pipes.drain_stderr()
        return True

    def take_log(self) -> str:
        """Its stderr since the last call, once it has dealt with what it was told."""
        if self._pipes.log is None:
            return ""
        deadline = time.monotonic() + FLUSH_SECONDS
        while not self._child.stderr.closed and time.monotonic() < deadline:
            self._pipes.drain_stderr()
            if not self._tree.is_busy():
                break
            time.sleep(0.001)
        self.stderr()
        return self._pipes.log.take()

    def left_before(self, last_bytes: int) -> bool:
        """Whether it exited of its own accord, or without reading the last bytes sent."""
        return self._pipes.unread() >= last_bytes or self._child.exit_status(0) == 0

    def hang_up(self) -> None:
        """Close its stdin, which asks it to exit."""
        if not self._child.stdin.closed:
            self._tree.resume()
            self._pipes.write()
            if self._pipes.unsent:
                self.flush()
            self._child.stdin.close()

    def stop(self, seconds: float = EXIT_SECONDS) -> bool:
        """Hang up, wait, then kill. True if the bot exited by itself, with status 0."""
        deadline = time.monotonic() + seconds
        try:
            self.hang_up()
            while (status := self._child.exit_status(0.01)) is None and time.monotonic() < deadline:
                self._pipes.drain_stderr()
                self._tree.survey()
        except BotFaultError:
            return False  # It broke a cap on its way out.
        finally:
            self.kill()
        return status == 0

    def kill(self) -> None:
        """End it and all its children now. `stderr` still works afterwards."""
        self._child.kill()
        self._tree.forget()
        self._pipes.stderr()
        self._child.close()
        self._release_core()

    def _start(self, fork_servers: ForkServers | None, lifetime: ExitStack) -> Child:
        bot, limits = self._bot, self._limits
        if not self.confined:
            packages = None if bot.plugin else limits.packages
            command = unconfined(self._argv, bot.dir, bot.rights, packages, bot.environment)
            forked = fork_servers.start_unconfined(command, bot, limits) if fork_servers else None
            return forked or Child(command)
        # In a trial as in a game, or a thread for each core would break the cap in only one.
        with starting_on_one_core(lifetime):
            if fork_servers and (child := fork_servers.start_confined(self._argv, bot, limits)):
                return child
            child = Child(bubblewrap.for_bot(self._argv, bot, limits))
        bubblewrap.await_setup(child)
        child.helpers, child.leader_is_bot = bubblewrap.own_processes(), False
        return child

    def _exchange(
        self, request: bytes, limit: float, by_cpu: bool, pauser: Pauser
    ) -> tuple[bytes, float]:
        self._pipes.unsent += request
        try:
            answer = self._timekeeper.wait_for_line(limit, by_cpu, pauser)
        except EOFError:
            raise self._crash() from None
        return (self._redactor.whole(answer[0]), answer[1]) if self._secrets else answer

    def _crash(self) -> BotFaultError:
        self._tree.resume()  # The sandbox's own processes pass its status on.
        status = self._child.exit_status(EXIT_SECONDS)
        if self.confined:
            status = bubblewrap.inner_status(status)
        else:
            host_checks.require_disk_space(self._bot.dir or os.curdir)
            host_checks.require_no_inherited_limit(status, self._tree.cpu_seconds())
        if status != -signal.SIGKILL or linux.out_of_memory_kills() == self._kills_before:
            return BotFaultError("crash", describe(status))
        if self._limits.memory_bytes is None:
            return BotFaultError(
                "memory", "was killed by the kernel, as the host ran out of memory"
            )
        raise host_failure(
            f'it ran out of memory, and the kernel killed "{self._bot.name}", which was within its '
            'cap. Use fewer --jobs, or a lower "memory" in [limits].'
        )
