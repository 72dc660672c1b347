"""Replay games that another engine computed, and compare every turn and the result with ours.

    python tests/peer_games.py FILE...

Each file is one base game from Board Game Fiesta's Istanbul engine, as JSON, gzipped or not.
The exit code is 1 if any game differs or cannot be read.
"""

import argparse
import gzip
import json
import sys
import zlib
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent / "support"))

import peer_format as peer
from peer_steps import DifferenceError, TurnReplay, expect

from arena.engine import IllegalActionError

CASHED_CARDS = {"take_5_lira", "gain_1_good"}
UNREADABLE = (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, AttributeError)


def read(path):
    data = path.read_bytes()
    return json.loads(gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data)


def compare_players(players, game):
    recorded, ours = peer.recorded_players(players), peer.our_players(game)
    expect("seats", sorted(recorded), sorted(ours))
    for seat, player in recorded.items():
        for key, value in player.items():
            expect(f"seat {seat}, {key}", value, ours[seat][key])


def compare(snapshot, game):
    compare_players(snapshot["players"], game)
    ours = peer.our_board(game)
    for key, value in peer.recorded_board(snapshot["board"]).items():
        expect(key, value, ours[key])


def score(player):
    return player["rubies"], player["lira"], len(player["goods"]), len(player["hand"])


class Replay:
    def __init__(self, record):
        self.record = record
        self.where = "setup"
        self.snapshot = record["setup"]  # the latest that has been compared

    def run(self):
        """Raises `DifferenceError` at the first difference."""
        try:
            game = self.play_turns()
            recorded_end = self.play_closing_turns(game)
            self.where = "result"
            self.compare_result(recorded_end, game.copy().play("end turn"))
        except (DifferenceError, IllegalActionError, AssertionError) as error:
            raise DifferenceError(f"{self.where}: {error}") from error

    def turns(self, closing):
        for number, turn in enumerate(self.record["turns"], start=1):
            if turn.get("leftover_cards_only", False) == closing:
                self.where = f"turn {number}"
                yield turn

    def play_turns(self):
        """Stops just before the last "end turn", at which our engine cashes leftover cards."""
        game = peer.opening_position(self.record["setup"])
        compare(self.record["setup"], game)
        for count, turn in enumerate(self.turns(closing=False)):
            if count:
                game.play("end turn")
            expect("game over", False, game.state.is_over)
            expect("player", turn["player"], game.state.to_move)
            TurnReplay(game).run(turn["steps"])
            compare(turn["after"], game)
            self.snapshot = turn["after"]
        return game

    def play_closing_turns(self, game):
        """There the players cash their own leftover cards. Play their choices, not ours."""
        for turn in self.turns(closing=True):
            played = {step["card_played"] for step in turn["steps"] if "card_played" in step}
            expect("cards that cannot be cashed", played - CASHED_CARDS, set())
            game = peer.position_at(self.record["setup"], self.snapshot, turn["player"])
            TurnReplay(game).run(turn["steps"])
            is_early = turn is self.record["turns"][-1] and turn["after"] == self.snapshot
            if not is_early:
                compare(turn["after"], game)
            self.snapshot = turn["after"]
        return game

    def compare_result(self, recorded_end, our_end):
        expect("game over", True, our_end.state.is_over)
        result = self.record["result"]
        players, ours = peer.recorded_players(result["players"]), peer.our_players(our_end)
        if all(score(player) == score(ours[seat]) for seat, player in players.items()):
            self.compare_with_our_cashing(players, ours, peer.our_players(recorded_end))
            ranks = our_end.state.ranks()
        else:  # someone kept or wasted a leftover card, which our engine never does
            compare_players(result["players"], recorded_end)
            for seat, player in players.items():
                if score(player) > score(ours[seat]):
                    expect(f"seat {seat}, score", score(player), score(ours[seat]))
            ranks = recorded_end.state.ranks()
        order = result["ranking_seats"]
        expect("ranked seats", sorted(order), sorted(ours))
        # They break a full tie, so seats of one rank may come in any order.
        expect("ranks, best first", [ranks[seat] for seat in order], sorted(ranks))

    @staticmethod
    def compare_with_our_cashing(players, ours, as_recorded):
        """Only the colours that GOOD cards bring may differ: each engine picks its own."""
        expect("seats", sorted(players), sorted(ours))
        for seat, player in players.items():
            for key in player.keys() - {"goods"}:
                expect(f"seat {seat}, {key}", player[key], ours[seat][key])
            goods, before = player["goods"], as_recorded[seat]["goods"]
            if any(goods.count(initial) < before.count(initial) for initial in before):
                expect(f"seat {seat}, goods", goods, before)


def check(path):
    """What is wrong with the game in that file, or `None`."""
    try:
        Replay(read(path)).run()
    except DifferenceError as error:
        return f"differs at {error}"
    except UNREADABLE as error:
        return f"is not a readable game: {error!r}"
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    files = parser.parse_args().files
    agreed = 0
    for path in files:
        problem = check(path)
        agreed += problem is None
        print(f"{path.name} {problem or 'agrees'}")
    print(f"{agreed} of {len(files)} games agree")
    return 0 if agreed == len(files) else 1


if __name__ == "__main__":
    sys.exit(main())
