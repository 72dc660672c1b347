"""Trusted bots' processes, kept paused between games so that they need not start again."""

import time
from contextlib import ExitStack

from arena.process.fork_server.client import ForkServers
from arena.protocol.jobs import BotSpec, Clock, Limits
from arena.referee.bot_process import EXIT_SECONDS, BotProcess

MAX_IDLE = 16


class ProcessPool:
    def __init__(self) -> None:
        self._idle: list[BotProcess] = []  # the longest unused first
        self.fork_servers = ForkServers()

    def take(self, bot: BotSpec, clock: Clock, limits: Limits) -> BotProcess | None:
        for process in self._idle:
            if process.terms == (bot, clock.kind, limits):
                self._idle.remove(process)
                return process
        return None

    def put(self, process: BotProcess) -> None:
        process.pause()
        process.games_played += 1
        self._idle.append(process)
        if len(self._idle) > MAX_IDLE:
            self._idle.pop(0).stop()

    def stop_all(self) -> None:
        """They get their second to exit all at once."""
        try:
            for process in self._idle:
                process.hang_up()
            deadline = time.monotonic() + EXIT_SECONDS
            for process in self._idle:
                process.stop(deadline - time.monotonic())
        finally:
            self.kill_all()

    def kill_all(self) -> None:
        with ExitStack() as stack:
            stack.callback(self.fork_servers.close)
            while self._idle:
                stack.callback(self._idle.pop().kill)
