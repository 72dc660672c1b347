"""The judge: a bot's process that answers `value` requests."""

from typing import Protocol

from msgspec.structs import replace

from arena.engine import Game, View
from arena.errors import ArenaError
from arena.process.faults import BotFaultError, StopRequestError
from arena.protocol.jobs import BotSpec, Clock, Limits
from arena.protocol.messages import Start, Value, encode
from arena.referee.bot_process import BotProcess
from arena.referee.replies import read_chances

ANSWER_SECONDS = 10.0


class Judge(Protocol):
    def win_chances(self, view: View) -> list[float]:
        """By seat."""

    def action_chances(self, view: View, actions: list[str], careful: bool = False) -> list[float]:
        """Of the view's seat, after each of these legal actions."""


class JudgeProcess:
    """It serves many games. Its faults are raised as ArenaError."""

    def __init__(self, bot: BotSpec, clock: Clock, limits: Limits, seconds: float) -> None:
        self._bot, self._seconds = bot, seconds
        self._process = BotProcess(bot, replace(clock, kind="wall"), limits)
        self._is_ready = False
        self._game_number = self._requests = 0

    def start(self, number: int, game: Game) -> None:
        self._game_number, self._requests = number, 0
        if not self._is_ready:
            try:
                self._process.handshake()
            except BotFaultError as fault:
                raise self._failure(fault) from None
            self._is_ready = True
        # The seed is fixed: one that came from the deal could make a loss depend on the piles.
        self._process.tell(encode(Start(0, 0, "wall", game.settings, game.rules)))

    def win_chances(self, view: View) -> list[float]:
        return self.action_chances(view, [])

    def action_chances(self, view: View, actions: list[str], careful: bool = False) -> list[float]:
        self._requests += 1
        request = Value(self._requests, view, actions, careful)
        try:
            line, _ = self._process.ask(encode(request), self._seconds)
            return read_chances(line, request)
        except BotFaultError as fault:
            raise self._failure(fault) from None

    def close(self) -> None:
        if self._is_ready:
            self._process.stop()
        self._process.kill()

    def _failure(self, fault: BotFaultError) -> ArenaError:
        self._process.kill()
        self._is_ready, stderr = False, self._process.stderr().rstrip()
        deed = f"stopped: {fault.cause}" if isinstance(fault, StopRequestError) else fault.detail
        return ArenaError(
            f'The judge "{self._bot.name}" failed in game {self._game_number}: '
            f"it {deed.rstrip('.')}." + (f" Its stderr ends:\n{stderr}" if stderr else "")
        )
