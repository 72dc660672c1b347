"""`arena check`: whether a bot keeps to the protocol. Only a fault fails it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from msgspec import json
from msgspec.structs import replace

from arena.check.findings import Check, Evidence, Finding
from arena.check.process_checks import Solo, pose, repeat, say_hello
from arena.check.sample_positions import Sample, samples_of
from arena.check.trial_games import Trial, Trials, variant_name
from arena.engine import Game
from arena.entrants.preparation import Broken, ReadyBot
from arena.process.speed import clock_factor
from arena.process.start_failure_hints import diagnose
from arena.protocol.jobs import BotSpec, Clock, Limits, OwnClock
from arena.store import GameFacts

# Every table size and every expansion.
VARIANTS = (
    Game(2),
    Game(3, ["mocha", "pegasus"]),
    Game(4, ["letters", "kebab"]),
    Game(5, ["mocha", "letters"]),
)


class Conditions(NamedTuple):
    clock: Clock
    limits: Limits
    variants: tuple[Game, ...] = VARIANTS  # the first is played to its end, and the others briefly
    seed: int = 0

    @property
    def seed_text(self) -> str:
        return f"check {self.seed}" if self.seed else "check"

    def samples(self) -> list[Sample]:
        """Worked out once in a process."""
        return samples_of(self.variants, self.seed_text)


def variants_of(game: GameFacts, rules: str | None = None) -> tuple[Game, ...]:
    return tuple(Game(**game.settings(size), rules=rules) for size in game.players)


def check_bot(bot: ReadyBot, conditions: Conditions) -> Iterator[Finding]:
    """A finding for each check of a bot that is built, as soon as it is known."""
    yield from _noted(bot.notes)
    due = [c for c in get_args(Check) if c != "hand-in" and (bot.entry.build or c != "build")]
    has_failed = False
    for finding in _findings(bot, conditions):
        due.remove(finding.check)
        has_failed |= finding.status == "FAILED"
        yield finding
    yield from _skipped(due)
    if has_failed:
        yield from _noted([note for note in bot.notes_on_failure if note not in bot.notes])


def findings_on(bot: Broken) -> Iterator[Finding]:
    """Of one that was refused, or whose build failed."""
    yield Finding("hand-in", "FAILED", bot.reason) if bot.refused else _failed_build(bot.reason)
    if not bot.refused:
        yield from _skipped([c for c in get_args(Check) if c not in ("hand-in", "build")])
    yield from _noted(bot.notes)


def _skipped(checks: Sequence[Check]) -> Iterator[Finding]:
    return (Finding(check, "skipped", "mend the failure first") for check in checks)


def _noted(notes: Sequence[str]) -> Iterator[Finding]:
    return (Finding("hand-in", "note", note) for note in notes)


def _failed_build(reason: str) -> Finding:
    summary, _, output = reason.partition("\n")
    return Finding("build", "FAILED", summary, Evidence(build_output=output) if output else None)


def _findings(bot: ReadyBot, conditions: Conditions) -> Iterator[Finding]:
    # Its own clock, as it is on this machine, stands for the league's in all that follows.
    clock = bot.spec.rights.clock_under(
        conditions.clock, conditions.limits, clock_factor(conditions.clock.speed)
    )
    spec = replace(bot.spec, rights=replace(bot.spec.rights, clock=OwnClock()))
    limits = conditions.limits
    if bot.entry.build:
        yield Finding("build", "ok", " ".join(bot.entry.build))
    yield (start_up := _start_up(spec, clock, limits))
    if start_up.status != "FAILED":
        with Trials(spec, clock, limits, conditions.seed_text) as trials:
            yield from _in_play(trials, conditions)


def _in_play(trials: Trials, conditions: Conditions) -> Iterator[Finding]:
    """The last game is a short one, since it is repeated in fresh processes."""
    first, *others = conditions.variants
    games = []
    for variant in (first, *(_short(game, 6) for game in others or [first])):
        games.append(game := trials.play(variant))
        if game.fault:
            yield _fault_in(game, "timing" if game.fault.kind == "timeout" else "legality")
            return
    yield (legality := _legality(trials, games, conditions.samples()))
    if legality.status == "FAILED":
        return
    times = [exchange.seconds for game in games for exchange in game.exchanges if exchange.answer]
    yield _timing(times, trials.clock)
    yield _game_end(games[0])
    yield _unknown_fields(trials, first)
    fresh = repeat(games[-1].exchanges, trials.bot, trials.clock, trials.limits)
    if not fresh.fault:
        yield _clean_exit(fresh)
    yield _reuse(trials, games[-1], fresh)


def _short(game: Game, rounds: int) -> Game:
    settings = game.settings
    settings["max_rounds"] = min(game.max_rounds, rounds)
    return Game(**settings, rules=game.rules)


def _legality(trials: Trials, games: Sequence[Trial], samples: Sequence[Sample]) -> Finding:
    for sample in samples:
        if solo := _fault_among(sample, trials):
            when = f"given a position from another game ({variant_name(sample.game)})"
            finding = _fault_of(solo, "legality", when)
            if _can_join_midway(games[0], trials):
                return finding
            doubt = "it may only rely on its own earlier answers, which is allowed"
            return Finding("legality", "warning", f"{finding.summary}; {doubt}", solo.evidence)
    answers = sum(bool(exchange.answer) for game in games for exchange in game.exchanges)
    posed = sum(len(sample.decisions) for sample in samples)
    summary = f"{answers} legal answers in {len(games)} games"
    return Finding("legality", "ok", f"{summary}, and {posed} in positions from other games")


def _fault_among(sample: Sample, trials: Trials) -> Solo | None:
    """One that a fresh process makes too, when it is asked nothing else."""

    def ask(decisions: Sequence[int]) -> Solo:
        lines = list(sample.lines(trials.clock, decisions))
        return pose(lines, trials)

    left = sample.decisions
    while left and (solo := ask(left)).fault:
        if (alone := ask([left[solo.answered]])).fault:
            return alone
        left = left[solo.answered + 1 :]
    return None


def _can_join_midway(game: Trial, trials: Trials) -> bool:
    """Whether a fresh process answers the later requests of its own game, one of each phase."""
    start, *requests = (exchange.request for exchange in game.exchanges[:-1])
    lines = {json.decode(line)["view"]["turn"]["phase"]: line for line in requests}.values()
    return not any(pose([start, line], trials).fault for line in lines)


def _start_up(bot: BotSpec, clock: Clock, limits: Limits) -> Finding:
    hello = say_hello(bot, clock, limits)
    if hello.fault:
        sandboxed = limits if bot.rights.confined_by(limits) else None
        cure = diagnose(bot.command, bot.dir, sandboxed, hello.stderr)
        summary = f"before it was ready, it {hello.fault}{cure and f'. {cure}'}"
        return Finding("start-up", "FAILED", summary, hello.evidence)
    taken_ms = hello.last.seconds * 1000
    summary = f"ready after {taken_ms:,.0f} ms of the {clock.startup_ms:,} allowed"
    if taken_ms > clock.startup_ms / 2:
        return Finding("start-up", "warning", f"{summary}; a busier machine may time it out")
    return Finding("start-up", "ok", summary)


def _timing(seconds: list[float], clock: Clock) -> Finding:
    slowest = max(seconds, default=0)
    summary = f"the slowest took {slowest * 1000:,.1f} ms of the {clock.move_ms:,} allowed"
    if overruns := sum(taken * 1000 > clock.move_ms for taken in seconds):
        advice = f"{overruns} drew on the bank, which a longer game may empty"
        return Finding("timing", "warning", f"{summary}; {advice}")
    return Finding("timing", "ok", summary)


def _game_end(game: Trial) -> Finding:
    if not game.capped:
        return Finding(
            "game end", "ok", f"its game against random players took {game.rounds} rounds"
        )
    summary = f"its game against random players reached the round limit of {game.rounds}"
    return Finding("game end", "warning", f"{summary}: it did not collect enough Rubies")


def _unknown_fields(trials: Trials, variant: Game) -> Finding:
    hello = say_hello(trials.bot, trials.clock, trials.limits, from_the_future=True)
    if hello.fault:
        return _fault_of(hello, "unknown fields", "given a field that it must ignore")
    game = trials.play(_short(variant, 2), from_the_future=True)
    if game.fault:
        return _fault_in(game, "unknown fields", "given messages and fields that it must ignore")
    return Finding("unknown fields", "ok", "it ignores unknown messages and fields")


def _clean_exit(fresh: Solo) -> Finding:
    if fresh.exited_cleanly:
        return Finding("clean exit", "ok", "it exits when its stdin closes")
    summary = "it did not exit with status 0 within a second of its stdin closing"
    return Finding("clean exit", "warning", summary, Evidence(stderr=fresh.stderr))


def _reuse(trials: Trials, game: Trial, fresh: Solo) -> Finding:
    """A second fresh process tells a bot that remembers from one that never repeats."""
    if fresh.fault:
        return _fault_of(fresh, "reuse", "given the same game in a fresh process")
    if trials.bot.rights.confined_by(trials.limits):
        return Finding("reuse", "skipped", "in the sandbox every game gets a fresh process")
    if not fresh.parting:
        return Finding("reuse", "ok", "a reused process plays as a fresh one does")
    again = repeat(game.exchanges, trials.bot, trials.clock, trials.limits)
    if again.fault:
        return _fault_of(again, "reuse", "given the same game in a fresh process")
    if (again.last.request, again.parting) != (fresh.last.request, fresh.parting):
        summary = "even fresh processes differ, as with a timed search or unseeded dice"
        return Finding("reuse", "warning", f"{summary}, so its games will not repeat")
    reused, new = fresh.parting
    summary = f'a reused process chose "{reused}" where two fresh ones chose "{new}"'
    return Finding("reuse", "warning", f"{summary}; does it keep state?", fresh.evidence)


def _fault_in(game: Trial, check: Check, when: str = "") -> Finding:
    assert game.fault is not None
    summary = f"{game.fault.kind} fault ({when or variant_name(game.game)}): it {game.fault.detail}"
    return Finding(check, "FAILED", summary, game.evidence)


def _fault_of(solo: Solo, check: Check, when: str) -> Finding:
    return Finding(check, "FAILED", f"{when}, it {solo.fault}", solo.evidence)
