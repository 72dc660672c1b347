"""The anchors and their ratings are published, and so must never change.

If a game differs, restore the anchor's play. Do not change what is pinned here.
"""

import hashlib
from itertools import pairwise

import pytest

from arena.engine import Game
from arena.rating import scales
from arena.sdk import play
from arena_bots.anchor import RUNGS, WEIGHTS, AnchorBot

BAZAAR = ["mocha", "letters"]
# The rungs by seat, the expansions, the round limit, and the digest of the game with seed 1
GAMES = [
    ((1, 2, 3, 4), [], 100, "12a2cd906c54e60f18db52000e92a005"),
    ((5, 6, 7, 8), BAZAAR, 100, "2df31ccd1026d95bb607fa75ca52a371"),
    ((9, 10, 11, 12), [], 100, "e98d60141a7fdb6c05ba2c636822021e"),
    ((13, 14, 15, 16), BAZAAR, 100, "04605a7a5b6d8c9bd4d2c3b42fe7ece1"),
    ((17, 18), [], 100, "a306301bdc03fed98a1b3be894cfeaa2"),
    ((18, 19, 20, 21), BAZAAR, 100, "3d4111cc54571a131531dc522f2d01d6"),
    ((18, 21), BAZAAR, 100, "078d9e9934e4e0070c50702f710c3d2a"),
    ((19, 20, 21, 22), [], 100, "c37434ebfe40e0b696747a90e9672bba"),
    ((22, 23), BAZAAR, 4, "4a08d33d5a127a82c6309ff9f41e43e5"),
    ((23, 18), [], 100, "1758f398b77fa41f3e0d571d023e8560"),
]


def digest_of(data):
    return hashlib.sha256(data).hexdigest()[:16]


@pytest.mark.slow
@pytest.mark.parametrize(("rungs", "expansions", "rounds", "digest"), GAMES)
def test_the_anchors_play_as_they_always_did(rungs, expansions, rounds, digest):
    game = Game(players=len(rungs), expansions=expansions, max_rounds=rounds)
    assert play([AnchorBot(rung) for rung in rungs], game, seed=1).digest() == digest


def test_every_rung_has_a_pinned_game_and_a_rating():
    assert {rung for rungs, *_ in GAMES for rung in rungs} == set(range(1, len(RUNGS) + 1))
    assert len(RUNGS) == scales.RUNGS


def test_the_weights_and_the_ratings_are_the_published_ones():
    assert digest_of(WEIGHTS.read_bytes()) == "403d5b24a89a4fb3"
    assert digest_of(repr(list(scales.SCALES.values())).encode()) == "61719b817998c387"


@pytest.mark.parametrize("name", scales.SCALES)
def test_the_rungs_rise_from_zero(name):
    ratings = [anchor.elo for anchor in scales.SCALES[name].anchors.values()]
    assert ratings[0] == 0
    assert all(lower < higher for lower, higher in pairwise(ratings))


@pytest.mark.parametrize("rung", [0, len(RUNGS) + 1, 1.0, True, "1"])
def test_only_a_rung_is_taken(rung):
    with pytest.raises(ValueError, match="rung must be"):
        AnchorBot(rung)
