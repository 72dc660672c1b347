import json

import engine_insides as insides
import pytest
from manual import table_keys
from playouts import uniform
from positions import position

from arena.engine import Game
from benchmarks.shared.variants import VARIANTS, variant_name

CHANCE = {"roll", "draw", "shuffle", "demand", "cash"}


def every(decisions, variant):
    return [found for states in decisions[variant].values() for found in states]


def test_the_sampled_states_cover_every_kind_of_decision(decisions):
    met = {kind for kinds in decisions.values() for kind in kinds}
    phases = {f"phase {phase}" for phase in table_keys("protocol.md", "Phases")} - {"phase end"}
    assert met == phases | table_keys("protocol.md", "Pending steps")


@pytest.mark.parametrize("variant", VARIANTS, ids=variant_name)
@pytest.mark.slow
def test_a_sample_gives_each_seat_its_view_back_and_keeps_the_invariants(decisions, variant):
    for seed, (game, state) in enumerate(every(decisions, variant)):
        for seat in range(game.players):
            sent = json.dumps(state.view(seat))
            sample = game.sample_state(json.loads(sent), seed)
            assert json.dumps(sample.view(seat)) == sent
            sample.check_invariants()


@pytest.mark.parametrize("variant", VARIANTS, ids=variant_name)
def test_a_sample_plays_as_the_true_state_does_until_chance_or_another_seat(decisions, variant):
    """So the view leaves out nothing that the rules go by."""
    for seed, (game, found) in enumerate(every(decisions, variant)):
        state, seat, policy = found.copy(), found.to_move, uniform(seed)
        sample = game.sample_state(state.view(seat), seed)
        insides.keep_events(state)
        while state.to_move == seat and not state.is_over:
            assert sample.legal_actions() == state.legal_actions()
            action = policy(state)
            state.apply(action)
            sample.apply(action)
            if state.is_over or any(event["type"] in CHANCE for event in state.events(None)):
                break
            assert sample.view(seat) == state.view(seat)


def test_the_seed_deals_all_that_is_hidden():
    rival = {1: {"hand": ["FAR", "SIX"], "guild_hand": [3]}}
    game = position("mocha", "letters", others=rival)

    def secrets(seed):
        state = game.game.sample_state(game.view, seed)
        piles = [insides.face_down(state, kind) for kind in ("bonus", "guild", "letter", "kiosk")]
        return [state.view(1)["hand"], state.view(1)["mocha"]["guild_hand"], *piles]

    assert secrets(1) == secrets(1)
    for deals in zip(*map(secrets, range(20)), strict=True):
        assert len(set(map(tuple, deals))) > 5


def test_a_card_taken_face_up_stays_in_that_hand():
    game = position(at=6, discards=["POST"], deck=["FAR"])
    game.play("take cards", "from discards", "from deck", "discard FAR")
    for seed in range(10):
        assert game.game.sample_state(game.state.view(1), seed).view(0)["hand"] == ["POST"]


def test_a_demand_tile_may_list_its_goods_in_any_order():
    view = Game().new_state(1).view(0)
    tile = view["large_market"][0]
    view["large_market"][0] = tile[::-1]
    assert Game().sample_state(view, 0).view(0)["large_market"][0] == tile


def test_sampling_leaves_the_view_alone_and_shares_nothing_with_it():
    game = Game(expansions=["mocha", "letters"])
    view = game.new_state(1).view(0)
    before = json.dumps(view)
    sample, policy = game.sample_state(view, 0), uniform(0)
    for _ in range(200):
        sample.apply(policy(sample))
    assert json.dumps(view) == before


@pytest.mark.parametrize(
    "other", [Game(players=3), Game(expansions=["mocha"]), Game(expansions=["pegasus"])], ids=repr
)
def test_a_view_of_another_game_is_refused(other):
    with pytest.raises(ValueError, match="not a view of"):
        Game().sample_state(other.new_state(1).view(0), 0)


@pytest.mark.parametrize("junk", [{}, None, {"layout": []}])
def test_what_is_no_view_is_refused(junk):
    with pytest.raises(ValueError, match="not a view of"):
        Game().sample_state(junk, 0)
