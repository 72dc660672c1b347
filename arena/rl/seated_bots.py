"""Named bots in many games at once. Each game has its own, since a bot may remember its game."""

from collections.abc import Mapping
from contextlib import ExitStack

from msgspec.structs import replace

from arena.config.flags import Flags
from arena.config.league_file import ConfigFile
from arena.engine import Game, State
from arena.entrants.command_line_bots import NamedBot, find_bots
from arena.errors import BadInputError, BrokenBotError
from arena.protocol.jobs import BlockJob, BotSpec, Clock
from arena.referee.process_pool import ProcessPool
from arena.referee.table import Table
from arena.run.pipeline import open_run
from arena.run.spec import spec_of
from arena.sdk.child import load_bot
from arena.sdk.local import LocalGame
from arena.sdk.server import create_bot

NO_BOT = BotSpec("learner", "")


def seat_bots(
    names: Mapping[int, str], games: int, game: Game, move_ms: int
) -> "LocalBots | BotProcesses":
    """`names` are as on the command line, by how far after the learner each bot sits."""
    try:
        distinct = list(dict.fromkeys(names.values()))
        found = dict(zip(distinct, find_bots(distinct), strict=True))
        if all(bot.entry.plugin for bot in found.values()):
            return LocalBots(
                {gap: found[name] for gap, name in names.items()}, games, game, move_ms
            )
        return BotProcesses({gap: found[name] for gap, name in names.items()}, game, move_ms)
    except BadInputError as error:
        raise ValueError(f"opponents: {error}") from None


class LocalBots:
    """Plugins, in the calling process."""

    def __init__(self, bots: Mapping[int, NamedBot], games: int, game: Game, move_ms: int) -> None:
        self._game, self._clock = game, Clock(move_ms, bank_ms=0)
        classes = {gap: load_bot(bot.entry.plugin or "") for gap, bot in bots.items()}
        self._bots = [
            {gap: create_bot(classes[gap], bot.entry.options) for gap, bot in bots.items()}
            for _ in range(games)
        ]
        self._playing: dict[int, LocalGame] = {}

    def deal(self, index: int, learner: int, seed: int) -> State:
        players = self._game.players
        seated = {(learner + gap) % players: bot for gap, bot in self._bots[index].items()}
        self._playing[index] = LocalGame(seated, self._game, seed, self._clock)
        return self._playing[index].state

    def advance(self, index: int) -> None:
        self._playing[index].advance()

    def close(self) -> None:
        """They hold nothing to release."""


class BotProcesses:
    """Any bots, built, started and timed as in a match."""

    def __init__(self, bots: Mapping[int, NamedBot], game: Game, move_ms: int) -> None:
        self._game = game
        self._tables: dict[int, Table] = {}
        distinct = {bot.entry.name: bot for bot in bots.values()}
        spec = spec_of(ConfigFile(), Flags(), game.players).with_bots(list(distinct.values()))
        spec = replace(spec, clock=replace(spec.clock, move_ms=move_ms))
        with ExitStack() as cleanup:
            run = cleanup.enter_context(open_run(spec, stores=False))
            run.start()
            ready = dict(zip(distinct, run.bots, strict=True))
            self._bots = {gap: ready[bot.entry.name] for gap, bot in bots.items()}
            self._clock, self._limits = run.spec.clock, run.spec.limits
            self._pool = ProcessPool()
            cleanup.callback(self._pool.kill_all)
            self._cleanup = cleanup.pop_all()

    def deal(self, index: int, learner: int, seed: int) -> State:
        self._leave(index)
        game = self._game
        bots = [self._bots.get((n - learner) % game.players, NO_BOT) for n in range(game.players)]
        job = BlockJob(0, str(seed), game.settings, tuple(bots), (), self._clock, self._limits)
        manual = [seat for seat, bot in enumerate(bots) if bot is NO_BOT]
        self._tables[index] = table = Table(job, game, bots, self._pool, manual=manual)
        table.sit_down()
        return table.session.state

    def advance(self, index: int) -> None:
        """A fault is raised, or the learner would train against a random substitute unawares."""
        table = self._tables[index]
        if table.advance() is None:
            table.finish()
        for seat in table.bots:
            if fault := seat.fault:
                what = f'The opponent "{seat.bot.name}" {fault.detail.rstrip(".")}.'
                raise BrokenBotError(f"{what}\n{fault.stderr}".rstrip())

    def close(self) -> None:
        with self._cleanup:
            for index in list(self._tables):
                self._leave(index)

    def __reduce__(self) -> str:
        raise TypeError("an environment whose opponents are processes cannot be copied")

    def _leave(self, index: int) -> None:
        if table := self._tables.pop(index, None):
            table.__exit__()
