"""A run's blocks, the search's and then the confirmation's, and what their records add up to."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from arena.errors import BadInputError
from arena.protocol.jobs import BlockJob, BotSpec
from arena.protocol.records import BlockRecord, GameRecord
from arena.run.plan import Plan
from arena.schedule.duel import duel_job, duel_score, leverage
from arena.store import Entrant, StoreWriter
from arena.store.types import TRIAL_REASON
from arena.terminal.wording import count
from arena.tune.confirmation import measure_gain, outcome_of
from arena.tune.effects import estimate_effects
from arena.tune.report import print_best_so_far
from arena.tune.result import Faulty, Result
from arena.tune.search import Search, Values
from arena.tune.setup import START, TRIAL, TUNED, Setup

Sides = dict[str, Values]  # the two that a block compares, by name


class Tuner(Plan):
    """Its state follows from the records alone, so adding the stored ones continues a run."""

    def __init__(
        self,
        setup: Setup,
        seed: int,
        bots: Sequence[BotSpec],
        rules: str,
        tried: Mapping[str, object],
    ) -> None:
        """`tried` has the options of the entrants that its folder holds."""
        self.setup, self._seed = setup, seed
        self.search = Search(setup.parameters, setup.start, setup.search_blocks, str(seed))
        self.total, self.games = setup.blocks, 0
        self.faults: dict[str, Faulty] = {}
        self._bot, *self._opponents = bots
        self._rules, self._tried = rules, tried
        self._confirming_scores: Counter[float] = Counter()
        self._confirming_games = 0

    @property
    def is_confirming(self) -> bool:
        return self.done >= self.setup.search_blocks

    def jobs(self) -> Iterator[BlockJob | None]:
        for block in range(self.done, self.setup.blocks):
            while not self._sides(block):
                yield None
            yield self.job(block)

    def job(self, block: int) -> BlockJob:
        setup, bot = self.setup, self._bot
        sides = [
            replace(bot, name=name, options=bot.options | values)
            for name, values in self._sides(block).items()
        ]
        bots = [*sides, *self._opponents]
        job = duel_job(block, str(self._seed), bots, setup.game, setup.clock, setup.limits)
        return replace(job, rules=self._rules)

    def keep(self, block: BlockRecord, store: StoreWriter) -> None:
        """A set of values becomes an entrant with its first block."""
        known = {entrant.name for entrant in store.entrants}
        if new := [bot for bot in self.job(block.block).bots if bot.name not in known]:
            more = [entrant_of(number, bot) for number, bot in enumerate(new, len(known))]
            store.describe(store.league, [*store.entrants, *more])
        store.add_block(block)

    def add(self, block: BlockRecord) -> None:
        """A seat that faulted ranks last, so its game counts as lost."""
        sides = self._sides(self.done)
        for name in sides.keys() & self._tried:
            if self._tried[name] != self._bot.options | sides[name]:
                raise BadInputError(
                    f"{self.setup.out} holds a tuning run that tried other values, as another "
                    "release of the arena may. Give another folder with --out."
                )
        first, second = sides
        score = duel_score(block.games, first, second, pooled=self.setup.pooled)
        if self.is_confirming:
            self._confirming_scores[score] += 1
            self._confirming_games += len(block.games)
        else:
            self.search.add(score)
        for game in block.games:
            self._count_faults(game, sides)
            self.games += 1
        self.done += 1

    def status(self) -> str:
        parts = [f"{self.done:,}/{self.total:,} blocks", count(self.games, "game")]
        if faults := sum(faulty.games for faulty in self.faults.values()):
            parts.append(count(faults, "fault"))
        values = " ".join(f"{name}={value}" for name, value in self.search.best.items())
        return ", ".join([*parts, f"{'testing' if self.is_confirming else 'best so far'} {values}"])

    def print_unfinished(self) -> None:
        print_best_so_far(self.status(), self.setup.bot.options | self.search.best)

    def result(self) -> Result:
        setup, tuned = self.setup, self.search.best
        gain = measure_gain(self._confirming_scores, pooled=setup.pooled)
        return Result(
            bot=setup.bot.name,
            options=setup.bot.options | tuned,
            start=setup.bot.options,
            baseline=self._bot.options,
            outcome=outcome_of(gain),
            gain=gain,
            games=self.games,
            confirming_games=self._confirming_games,
            effects=estimate_effects(
                setup.parameters, self.search.trials, tuned, leverage(pooled=setup.pooled)
            ),
            faults=list(self.faults.values()),
            folder=str(setup.out),
            seed=self._seed,
        )

    def _sides(self, block: int) -> Sides:
        """Empty, while they depend on records that have not been added."""
        if block >= self.setup.search_blocks:
            given = {
                name: value for name, value in self.setup.start.items() if name in self._bot.options
            }
            return {TUNED: self.search.best, START: given} if self.is_confirming else {}
        if (trial := self.search.trial(block)) is None:
            return {}
        return {f"{TRIAL}{trial.number}a": trial.first, f"{TRIAL}{trial.number}b": trial.second}

    def _count_faults(self, game: GameRecord, sides: Sides) -> None:
        for bot, fault in {game.seats[fault.seat].bot: fault for fault in game.faults}.items():
            first = Faulty(bot, sides.get(bot, {}), 0, self.games, fault)
            self.faults.setdefault(bot, first).games += 1


def entrant_of(number: int, bot: BotSpec) -> Entrant:
    """A trial plays too few games to be ranked."""
    entrant = Entrant.of(number, bot)
    if bot.name.startswith(TRIAL):
        return replace(entrant, status="removed", reason=TRIAL_REASON)
    return entrant
