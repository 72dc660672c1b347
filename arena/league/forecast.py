"""What a league will cost and tell, from a short trial and a dry run of its schedule."""

import random
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise

from msgspec import Struct
from msgspec.structs import replace

from arena.league.jobs import planned_blocks, trial_jobs
from arena.league.setup import Setup, usual_seats
from arena.protocol.jobs import BlockJob, BotSpec
from arena.protocol.records import BlockRecord, GameRecord
from arena.rating.batch import Z_95, fit
from arena.rating.results import Results
from arena.run.pipeline import open_run
from arena.run.plan import Plan
from arena.terminal.messages import say
from arena.terminal.wording import count

TRIAL_SECONDS = 4
LONGEST_TRIAL_SECONDS = 20
PAID_ROUNDS = 3
PAID_TRIAL = f"the trial seats each in a game of {PAID_ROUNDS} rounds, or a few such games"
TOKEN_CAP_OPTION = "max_game_tokens"
DRY_BLOCKS = 1000  # at least; a large field gets enough for each bot's error to settle
DRY_BLOCKS_PER_BOT = 12
DRY_BOTS = 200  # beyond that, a bot's error depends on its games, and not on the size of the field


class Forecast(Struct, frozen=True, kw_only=True):
    """What a league will cost and tell. Precision is in Elo, at 95%, for evenly matched bots."""

    bots: int
    blocks: int
    games: int
    games_per_bot: int  # the median
    seconds: float
    jobs: int
    trial_games: int
    trial_faults: dict[str, int]  # by bot
    trial_capped: int
    reach: float  # of a typical bot's interval, to either side
    gap: float  # the least that can be told from chance, between two typical bots
    assumed_rounds: int | None  # after a trial of short games: the length they are scaled to
    tokens: dict[str, int]  # in the whole league, for each bot that counts them


def forecast(setup: Setup, exclude_broken: bool = False) -> Forecast:
    """Nothing is written to the league's results folder."""
    planned_blocks(setup)  # refuse a schedule that is far too long before any build
    setup.require_all_matched(exclude_broken)
    with open_run(setup, stores=False) as run:
        run.confirm_cost(PAID_TRIAL)
        say("Starting the bots for a short trial.")
        lineup = run.start()
        lineup.require_field(setup.challenger, exclude_broken)
        for bot in lineup.broken:
            say(f"Planned without: {bot.report}")
        field = tuple(bot.entry for bot in lineup.ready)
        seats = usual_seats(len(field), run.spec.has_anchors)
        setup = replace(run.spec, entries=field, refused=()).seated_for((seats,))
        blocks = planned_blocks(setup)
        slots = min(setup.local_slots, blocks)
        field_specs = [bot.spec for bot in lineup.ready]
        if is_paid := any(entry.rights.may_be_paid for entry in field):
            run.play(trial := _Trial(_paid_jobs(setup, field_specs), slots))
            thought = sum(seat.think_us for game in trial.games for seat in game.seats) / 1e6
            rounds = sum(game.rounds for game in trial.games)
            seconds_per_game = thought / rounds * setup.game.max_rounds / slots
        else:
            run.play(trial := _Trial(trial_jobs(setup, field_specs), slots, most_blocks=blocks))
            seconds_per_game = trial.seconds_per_game()

    specs = sorted(field_specs, key=lambda spec: spec.name != setup.challenger)[:DRY_BOTS]
    dry = list(islice(trial_jobs(setup, specs), max(DRY_BLOCKS, DRY_BLOCKS_PER_BOT * len(specs))))
    games = round(sum(len(job.seatings) for job in dry[:blocks]) * max(blocks / len(dry), 1))
    always_seated = setup.challenger is not None
    share = (len(specs) - always_seated) / (len(field_specs) - always_seated)
    scale = share * blocks / len(dry)  # from a bot's games in the dry run to those in the league
    played = Counter(bot.name for job in dry for bot in job.bots for _ in job.seatings)
    reach, gap = _precision(dry, [spec.name for spec in specs])
    assumed_rounds = setup.game.max_rounds if is_paid else None
    tokens = _tokens_in_a_game(trial.games, specs, assumed_rounds)
    return Forecast(
        bots=len(field_specs),
        blocks=blocks,
        games=games,
        games_per_bot=round(statistics.median(played.values()) * scale),
        seconds=games * seconds_per_game,
        jobs=slots,
        trial_games=len(trial.games),
        trial_faults=Counter(game.seats[f.seat].bot for game in trial.games for f in game.faults),
        trial_capped=0 if is_paid else sum(game.capped for game in trial.games),
        reach=reach / scale**0.5,
        gap=gap / scale**0.5,
        assumed_rounds=assumed_rounds,
        tokens={bot: round(each * played[bot] * scale) for bot, each in tokens.items()},
    )


class _Trial(Plan):
    """Without `most_blocks`, it plays all its jobs. With it, it stops as soon as it is timed."""

    def __init__(self, jobs: Iterable[BlockJob], slots: int, most_blocks: int = 0) -> None:
        self.games: list[GameRecord] = []
        self._jobs, self._slots, self._most_blocks = jobs, slots, most_blocks
        self._waves = [(time.monotonic(), 0)]  # each time that every worker has ended another block

    def jobs(self) -> Iterable[BlockJob]:
        return self._jobs

    def add(self, block: BlockRecord) -> None:
        self.games += block.games
        self.done = self.total = self.done + 1
        if self._most_blocks and self.done % self._slots == 0:
            self._waves.append((now := time.monotonic(), len(self.games)))
            is_slow = now - self._waves[0][0] >= LONGEST_TRIAL_SECONDS
            self.is_decided = self._is_timed() or is_slow or self.done >= self._most_blocks

    def status(self) -> str:
        return f"Trial: {count(len(self.games), 'game')}"

    def picture(self, status: str) -> str:
        return status

    def seconds_per_game(self) -> float:
        """The first wave also starts the bots, so it is timed only if there is no other."""
        start, before = self._waves[1] if self._is_timed() else self._waves[0]
        return (self._waves[-1][0] - start) / (len(self.games) - before)

    def _is_timed(self) -> bool:
        return len(self._waves) > 2 and self._waves[-1][0] - self._waves[1][0] >= TRIAL_SECONDS


def _paid_jobs(setup: Setup, bots: Sequence[BotSpec]) -> list[BlockJob]:
    """As few short games as seat each paid bot."""
    short = replace(setup.game, max_rounds=min(PAID_ROUNDS, setup.game.max_rounds))
    unseated = {bot.name for bot in bots if bot.rights.may_be_paid}
    jobs: list[BlockJob] = []
    for job in islice(trial_jobs(replace(setup, game=short), bots), DRY_BLOCKS):
        if seated := unseated & {bot.name for bot in job.bots}:
            unseated -= seated
            jobs.append(replace(job, block=len(jobs), seatings=job.seatings[:1]))
    return jobs


def _tokens_in_a_game(
    trial: Sequence[GameRecord], bots: Sequence[BotSpec], rounds: int | None
) -> dict[str, float]:
    """For one seat. With `rounds`, in a game of that length."""
    counts: dict[str, list[float]] = defaultdict(list)
    for game in trial:
        for seat in game.seats:
            if "tokens" in seat.counters:
                scale = rounds / game.rounds if rounds else 1
                counts[seat.bot].append(seat.counters["tokens"] * scale)
    tokens = {name: statistics.mean(each) for name, each in counts.items()}
    for bot in bots:
        if bot.name in tokens and type(cap := bot.options.get(TOKEN_CAP_OPTION)) is int:
            tokens[bot.name] = min(tokens[bot.name], cap)
    return tokens


def _precision(jobs: Sequence[BlockJob], names: Sequence[str]) -> tuple[float, float]:
    """Fit the tables with finishing orders drawn by lot, as they are between equal bots."""
    numbers = {name: number for number, name in enumerate(names)}
    rng, results = random.Random(0), Results()
    for job in jobs:
        for seating in job.seatings:
            ranks = rng.sample(range(1, len(seating) + 1), len(seating))
            results.add(job.block, [numbers[job.bots[bot].name] for bot in seating], ranks)
    fitted = fit(results, len(names))
    gaps = [fitted.error_of_gap(one, other) for one, other in pairwise(range(len(names)))]
    return Z_95 * statistics.median(fitted.error.tolist()), Z_95 * statistics.median(gaps)
