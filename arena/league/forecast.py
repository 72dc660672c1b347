"""What a league will cost and tell, from a short trial and a dry run of its schedule."""

import random
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice, pairwise
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from arena.entrants.preparation import ReadyBot, as_broken, prepare
from arena.league.jobs import planned_blocks, trial_jobs
from arena.league.setup import Setup, usual_seats
from arena.league.warnings import about_entries
from arena.protocol.jobs import BlockJob, BotSpec
from arena.protocol.records import GameRecord
from arena.rating.batch import Z_95, fit
from arena.rating.results import Results
from arena.run.pipeline import RunOptions, run_blocks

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


def forecast(setup: Setup, options: RunOptions, exclude_broken: bool = False) -> Forecast:
    """Nothing is written to the league's results folder."""
    for warning in about_entries(setup):
        options.say(f"Warning: {warning}")
    planned_blocks(setup)  # refuse a schedule that is far too long before any build
    for stray in setup.strays:
        options.say(stray.warning)
    with tempfile.TemporaryDirectory(prefix="arena-plan-", ignore_cleanup_errors=True) as scratch:
        lineup = prepare(setup.entries, Path(scratch), setup.clock, setup.limits, options.say)
        lineup.broken.extend(as_broken(setup.refused))
        lineup.require_field(setup.challenger, exclude_broken)
        field = tuple(bot.entry for bot in lineup.ready)
        setup = replace(setup, entries=field, refused=()).seated_for((usual_seats(len(field)),))
        blocks = planned_blocks(setup)
        is_paid = any(entry.rights.may_be_paid for entry in field)
        play = _paid_trial if is_paid else _trial
        trial, seconds_per_game, slots = play(setup, lineup.ready, options, blocks)

    field_specs = [bot.spec for bot in lineup.ready]
    specs = sorted(field_specs, key=lambda spec: spec.name != setup.challenger)[:DRY_BOTS]
    dry = list(islice(trial_jobs(setup, specs), max(DRY_BLOCKS, DRY_BLOCKS_PER_BOT * len(specs))))
    games = round(sum(len(job.seatings) for job in dry[:blocks]) * max(blocks / len(dry), 1))
    always_seated = setup.challenger is not None
    share = (len(specs) - always_seated) / (len(field_specs) - always_seated)
    scale = share * blocks / len(dry)  # from a bot's games in the dry run to those in the league
    played = Counter(bot.name for job in dry for bot in job.bots for _ in job.seatings)
    reach, gap = _precision(dry, [spec.name for spec in specs])
    assumed_rounds = setup.game.max_rounds if is_paid else None
    tokens = _tokens_in_a_game(trial, specs, assumed_rounds)
    return Forecast(
        bots=len(field_specs),
        blocks=blocks,
        games=games,
        games_per_bot=round(statistics.median(played.values()) * scale),
        seconds=games * seconds_per_game,
        jobs=slots,
        trial_games=len(trial),
        trial_faults=Counter(game.seats[f.seat].bot for game in trial for f in game.faults),
        trial_capped=0 if is_paid else sum(game.capped for game in trial),
        reach=reach / scale**0.5,
        gap=gap / scale**0.5,
        assumed_rounds=assumed_rounds,
        tokens={bot: round(each * played[bot] * scale) for bot, each in tokens.items()},
    )


def _trial(
    setup: Setup, bots: Sequence[ReadyBot], options: RunOptions, most_blocks: int
) -> tuple[list[GameRecord], float, int]:
    """Some games, the seconds that each added, and how many were played at once."""
    games: list[GameRecord] = []
    marks = [(time.monotonic(), 0)]  # each time that every worker has finished another block
    slots = min(options.local_slots, most_blocks)
    jobs = trial_jobs(setup, [bot.spec for bot in bots])
    with run_blocks(jobs, bots, setup.clock, setup.limits, options) as blocks:
        for number, block in enumerate(blocks, 1):
            games += block.games
            if number % slots == 0:
                marks.append((time.monotonic(), len(games)))
                # The first wave also starts the bots, so it is timed only if there is no other.
                is_timed = len(marks) > 2 and marks[-1][0] - marks[1][0] >= TRIAL_SECONDS
                is_slow = marks[-1][0] - marks[0][0] >= LONGEST_TRIAL_SECONDS
                if is_timed or is_slow or number >= most_blocks:
                    break
    start, before = marks[1] if is_timed else marks[0]
    return games, (marks[-1][0] - start) / (len(games) - before), slots


def _paid_trial(
    setup: Setup, bots: Sequence[ReadyBot], options: RunOptions, most_blocks: int
) -> tuple[list[GameRecord], float, int]:
    """As `_trial`, but in as few short games as seat each paid bot, scaled to the round limit."""
    short = replace(setup.game, max_rounds=min(PAID_ROUNDS, setup.game.max_rounds))
    unseated = {bot.spec.name for bot in bots if bot.spec.rights.may_be_paid}
    jobs: list[BlockJob] = []
    for job in islice(trial_jobs(replace(setup, game=short), [b.spec for b in bots]), DRY_BLOCKS):
        if seated := unseated & {bot.name for bot in job.bots}:
            unseated -= seated
            jobs.append(replace(job, block=len(jobs), seatings=job.seatings[:1]))
    with run_blocks(jobs, bots, setup.clock, setup.limits, options) as blocks:
        games = [game for block in blocks for game in block.games]
    thought = sum(seat.think_us for game in games for seat in game.seats) / 1e6
    seconds = thought / sum(game.rounds for game in games) * setup.game.max_rounds
    slots = min(options.local_slots, most_blocks)
    return games, seconds / slots, slots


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
