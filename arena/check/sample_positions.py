"""Positions that a bot's own games may never reach: every kind of decision, late and rich.

They come from games between stand-ins, which play in this process.
"""

import functools
from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import NamedTuple, cast

from arena.engine import Game, View
from arena.protocol.game_session import GameSession
from arena.protocol.jobs import Clock
from arena.protocol.messages import encode
from arena.protocol.seeds import block_seed

GAMES_TRIED = 12  # in all
MOST_SAMPLES = 4  # for each variant; each costs the bot a process
ROUNDS_BETWEEN_LOOKS = 3
ROUNDS_APART = 10
LIRA_APART = 15

_IDLE_ACTIONS = ("end turn", "pass", "skip", "skip action", "done")
_WASTEFUL_VERBS = ("waste", "spend", "discard", "no", "double")
_VERBS_OF_CARDS = ("play", "guild", "use")


def stand_in_choice(legal: Sequence[str], dice: Random) -> int:
    """At random, but it seldom passes anything up, so it grows rich and can end a game."""
    eager = [index for index, action in enumerate(legal) if _is_eager(action)]
    return dice.choice(eager) if eager and dice.random() < 0.95 else dice.randrange(len(legal))


@functools.cache
def _is_eager(action: str) -> bool:
    return action not in _IDLE_ACTIONS and action.partition(" ")[0] not in _WASTEFUL_VERBS


class Sample(NamedTuple):
    """Some of one seat's decisions in one game, by their place among all of that game's."""

    game: Game
    seed: str
    seat: int
    decisions: tuple[int, ...]

    def lines(self, clock: Clock, decisions: Collection[int]) -> Iterator[bytes]:
        """`start`, and a request for each of these decisions with the events since the last."""
        session = GameSession(self.game, self.seed, clock)
        yield encode(session.start(self.seat))
        for number, _ in zip(
            range(max(decisions) + 1), stand_in_decisions(session, self.seed), strict=False
        ):
            if number in decisions:
                yield encode(session.act(self.seat, clock.bank_ms))


@functools.cache
def samples_of(variants: tuple[Game, ...], seed: str) -> list[Sample]:
    """Few decisions, which between them show all that the games tried have shown."""
    samples = []
    shown: set[str] = set()
    seeds = [block_seed(f"{seed} sample", n) for n in range(GAMES_TRIED // len(variants))]
    for game in variants:
        seats = {(seed, seat): firsts for seed in seeds for seat, firsts in _firsts(game, seed)}
        for _ in range(MOST_SAMPLES):
            best = max(seats, key=lambda key: len(seats[key].keys() - shown))
            if new := seats[best].keys() - shown:
                decisions = sorted({seats[best][feature] for feature in new})
                samples.append(Sample(game, *best, tuple(decisions)))
                shown |= new
    return samples


def stand_in_decisions(session: GameSession, seed: str) -> Iterator[tuple[int, list[str]]]:
    """Plays the game, and stops at each decision to tell whose it is and what is legal."""
    dice = Random(seed)
    while (seat := session.advance()) is not None:
        yield seat, (legal := session.legal())
        session.play(stand_in_choice(legal, dice))


def _firsts(game: Game, seed: str) -> Iterator[tuple[int, dict[str, int]]]:
    """For each seat, the decision at which it first meets each feature."""
    session = GameSession(game, seed, Clock())
    firsts: list[dict[str, int]] = [{} for _ in range(game.players)]
    looked = set()
    for number, (seat, legal) in enumerate(stand_in_decisions(session, seed)):
        features = {_kind(action) for action in legal}
        if (look := (seat, session.state.round // ROUNDS_BETWEEN_LOOKS)) not in looked:
            looked.add(look)  # A view costs more than all the rest.
            features.update(_holdings(session.state.view(seat)))
        for feature in features:
            firsts[seat].setdefault(feature, number)
    return enumerate(firsts)


@functools.cache
def _kind(action: str) -> str:
    verb = action.partition(" ")[0]
    return action if verb in _VERBS_OF_CARDS else verb


def _holdings(view: View) -> Iterator[str]:
    me = view["players"][view["seat"]]
    yield from (f"tile {tile}" for tile in me["mosque_tiles"])
    yield f"round {view['round'] // ROUNDS_APART}"
    yield f"lira {me['lira'] // LIRA_APART}"
    yield f"most goods {max(cast(dict[str, int], me['goods']).values())}"
    yield f"capacity {me['capacity']}"
    yield f"rubies {me['rubies']}"
    yield f"most rubies {max(player['rubies'] for player in view['players'])}"
