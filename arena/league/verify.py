"""Checking a results folder: its games, its standings, and its schedule against the seed."""

import functools
import itertools
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from arena.engine import Game, IllegalActionError, State
from arena.engine.revisions import PLAYABLE
from arena.league.owed_games import games_owed
from arena.league.seed import commitment_to
from arena.league.stages import MAX_PASS
from arena.protocol.records import final_ranks
from arena.protocol.seeds import block_seed, deal_seed
from arena.schedule.formats import format_named, require_known_methods, tables
from arena.schedule.seating import rotations
from arena.schedule.tables import Table, spans
from arena.standings.updater import read_standings, rebuild_cache
from arena.store import Result, Store, StoredGame
from arena.store.reader import CACHE

MAX_KEPT = 50


class Findings(Struct):
    agreeing: int = 0
    other_rules: dict[str, list[int]] = {}  # game numbers, by the rules they were played under
    differences: list[str] = []  # the first few
    difference_count: int = 0
    standings_confirmed: bool = False
    schedule_confirmed: bool = False

    def add(self, difference: str) -> None:
        self.difference_count += 1
        if len(self.differences) < MAX_KEPT:
            self.differences.append(difference)


def verify(store: Store, commitment: str | None = None) -> Findings:
    """`commitment` is the hash as it was published, which the folder itself cannot vouch for."""
    require_known_methods(store)
    findings = Findings()
    _check_games(store, findings)
    games_agree = not findings.difference_count
    before = findings.difference_count
    if commitment is not None and commitment != store.league.commitment:
        findings.add("The league's seed is not the one that this commitment was made to.")
    if (seed := store.league.revealed_seed) is not None:
        for difference in _check_seed(store, seed):
            findings.add(difference)
        findings.schedule_confirmed = findings.difference_count == before
    if store.is_public:
        # A record may have been downloaded alone, and then there is nothing to compare.
        if (file := store.folder / "standings.json").is_file():
            findings.standings_confirmed = _follows_from_the_games(file, store)
            if not findings.standings_confirmed:
                findings.add(f"The standings in {file} do not follow from the games.")
    elif games_agree:
        findings.standings_confirmed = rebuild_cache(store)
        if not findings.standings_confirmed:
            findings.add(
                f"The standings in {store.folder / CACHE} did not follow from the games. They are "
                "replaced, unless the folder is read-only. Publish the leaderboard and the site "
                "again."
            )
    return findings


class _PublishedRow(Struct):
    rank: int | None
    name: str
    games: int
    wins: int
    faults: int


class _Published(Struct):
    bots: list[_PublishedRow]


def _follows_from_the_games(file: Path, store: Store) -> bool:
    derived = msgspec.convert(read_standings(store), _Published, from_attributes=True)
    try:
        return msgspec.json.decode(file.read_bytes(), type=_Published) == derived
    except (msgspec.DecodeError, UnicodeDecodeError):
        return False


def _check_games(store: Store, findings: Findings) -> None:
    variant = functools.cache(
        lambda players, rules: Game(**store.league.game.settings(players), rules=rules)
    )
    declared = store.rules_versions
    expected = 0
    for result in store.stored_results():
        if result.game != expected:
            findings.add(f"Games {expected} to {result.game - 1} are missing.")
        expected = result.game + 1
        if result.rules not in declared:
            findings.add(f"Game {result.game} claims rules that its league never played under.")
        elif result.rules not in PLAYABLE:
            findings.other_rules.setdefault(result.rules, []).append(result.game)
        elif len(result.seats) not in store.league.game.players:
            findings.add(f"Game {result.game} has a number of seats that its league does not.")
        elif not all(0 <= seat.entrant < len(store.entrants) for seat in result.seats):
            findings.add(f"Game {result.game} seats a bot that its league does not have.")
        elif difference := _replay(
            variant(len(result.seats), result.rules), store.game(result.game)
        ):
            findings.add(f"Game {result.game} differs: {difference}.")
        else:
            findings.agreeing += 1


def _replay(game: Game, stored: StoredGame) -> str | None:
    try:
        state = game.new_state(deal_seed(stored.seed), events=True)
        dealt = state.settings()
        for number, (round_, seat, name) in enumerate(stored.actions):
            if state.is_over or (state.round, state.to_move) != (round_, seat):
                return f"action {number} is out of turn"
            state.apply(game.action_from_name(name))
    except (IllegalActionError, ValueError) as error:
        return f"the engine refuses one of its actions ({error})"
    if not state.is_over:
        return "its actions stop before the end"
    if dealt != stored.settings:
        return "its board is not the one that the seed deals"
    return _compare_outcome(state, stored.result)


def _compare_outcome(state: State, result: Result) -> str | None:
    faulted = {fault.seat for fault in result.faults}
    scores = [(s["rubies"], s["lira"], s["goods"], s["cards"]) for s in state.scores()]
    facts: dict[str, tuple[object, object]] = {
        "ranks": ([seat.rank for seat in result.seats], final_ranks(state.ranks(), faulted)),
        "scores": ([(s.rubies, s.lira, s.goods, s.cards) for s in result.seats], scores),
        "rounds": (result.rounds, state.round),
        "capped": (result.capped, state.capped),
        "digest": (result.digest, state.digest()),
    }
    for name, (stored, replayed) in facts.items():
        if stored != replayed:
            return f"{name}: stored {stored}, replayed {replayed}"
    return None


def _check_seed(store: Store, seed: str) -> Iterator[str]:
    if commitment_to(seed) != store.league.commitment:
        yield "The revealed seed does not match the league's commitment."
        return
    for stage, _ in spans(store.stages, store.block_count):
        if stage.owed and stage.owed != games_owed(
            store, stage.field, stage.without, stage.first_block
        ):
            yield f"The blocks from {stage.first_block} on make up other games than were lost."
            return
    scheduled = _schedule(store, seed)
    for block, games in enumerate(store.stored_blocks()):
        table, own_seed = next(scheduled, None), block_seed(seed, block)
        seatings = [tuple(seat.entrant for seat in game.seats) for game in games]
        if store.game(games[0].game).seed != own_seed:
            yield f"Block {block} was not dealt from the revealed seed."
        if table is None or rotations(own_seed, table) != seatings:
            yield f"Block {block} is not seated as the revealed seed draws it."
            return  # the tables after it may depend on it


def _schedule(store: Store, seed: str) -> Iterator[Table | None]:
    for stage, blocks in spans(store.stages, store.block_count):
        if (length := format_named(stage.format).pass_length) and length(stage) > MAX_PASS:
            return  # no run would play it, and its tables would not fit in memory
        yield from itertools.islice(tables(stage, seed, store, stage.first_block), len(blocks))
