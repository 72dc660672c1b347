import statistics
from itertools import pairwise
from random import Random

import pytest
from playouts import weighted

from arena.engine import EXPANSIONS, Game
from arena.engine.reading import set_next_roll
from arena.protocol.records import Fault
from arena.review.choices import best_action, weigh_choices
from arena.review.graph import reconciled
from arena.review.luck import luck
from arena.review.steps import Step, turns_of
from arena.review.types import TurnReview
from benchmarks.shared.local_judge import LocalJudge, game_of, redealt, reviewed, stored_game


class Miser:
    """A judge that counts Lira, blue goods and good cards, and cannot tell actions apart."""

    def win_chances(self, view):
        me = view["players"][view["seat"]]
        demand = view["large_market"][0].count("B") + view["small_market"][0].count("R")
        worth = me["lira"] + me["goods"]["blue"] + 5 * view["hand"].count("LIRA") + demand
        return [worth / 100] * len(view["players"])

    def action_chances(self, view, actions, careful=False):
        return [0.5] * len(actions)


def play(game, state, *names):
    for name in names:
        state.apply(game.action_from_name(name))
    return state


def at_the_tea_house(tiles=()):
    game = Game(3, layout="in-order")
    view = game.new_state(1).view(0)
    view["players"][0] |= {"merchant": 10, "mosque_tiles": list(tiles)}
    return game, play(game, game.sample_state(view, 1), "move 9", "leave assistant")


def luck_of(judge, game, before, name, roll=None):
    if roll:
        set_next_roll(before, *roll)
    after = play(game, before.copy(), name)
    return luck(judge, 0, before, game.action_from_name(name), after)


@pytest.mark.parametrize(
    ("loss", "mark"), [(0.0399, None), (0.04, "mistake"), (0.0999, "mistake"), (0.1, "blunder")]
)
def test_the_marks_thresholds(loss, mark):
    assert TurnReview(1, 0, 1, [1, 0], loss, 0, "Idle").mark == mark


def test_luck_is_what_came_less_the_mean_of_all_rolls():
    game, state = at_the_tea_house()
    mean = (21 * 7 + 15 * 2) / 36
    assert luck_of(Miser(), game, state, "call 7", (6, 1)) == pytest.approx((7 - mean) / 100)
    assert luck_of(Miser(), game, state, "call 7", (3, 3)) == pytest.approx((2 - mean) / 100)


def test_a_roll_is_worth_the_best_that_the_red_tile_can_make_of_it():
    game, state = at_the_tea_house(["red"])
    judge = LocalJudge(game)
    hit, mendable, miss = (
        luck_of(judge, game, state, "call 10", roll) for roll in [(6, 5), (6, 1), (1, 1)]
    )
    assert mendable == pytest.approx(hit)
    assert miss < 0 < hit
    rolls = [(one, other) for one in range(1, 7) for other in range(1, 7)]
    total = sum(luck_of(judge, game, state, "call 10", roll) for roll in rolls)
    assert total == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("place", "name"), [(6, "from deck"), (11, "sell R")], ids=["a card", "a Demand tile"]
)
def test_the_luck_of_a_draw_averages_zero(place, name):
    game, lucks = Game(3, layout="in-order"), []
    view = game.new_state(1).view(0)
    view["players"][0]["goods"]["red"] = 1
    for seed in range(200):
        state = play(game, game.sample_state(view, seed), f"move {place}", "leave assistant")
        if place == 6:
            play(game, state, "take cards")
        lucks.append(luck_of(Miser(), game, state, name))
    assert min(lucks) < 0 < max(lucks)
    assert abs(statistics.mean(lucks)) < 3 * statistics.stdev(lucks) / len(lucks) ** 0.5


def test_redealing_what_a_seat_cannot_see_changes_no_loss_and_no_advice():
    stored = stored_game(Game(3, EXPANSIONS, max_rounds=6), weighted(1))
    game = game_of(stored)
    judge, turns = LocalJudge(game), turns_of(game, stored)
    verdicts = [weigh_choices(judge, game, steps) for steps in turns]
    assert verdicts == [weigh_choices(judge, game, redealt(game, steps, 5)) for steps in turns]
    assert any(choices.advice for choices in verdicts)


@pytest.mark.parametrize("second_opinion", [0.6, 0.52])
def test_a_card_that_is_never_played_is_lost_once_and_by_the_second_look(second_opinion):
    class Shortsighted(Miser):
        def action_chances(self, view, actions, careful=False):
            high = second_opinion if careful else 0.6
            return [high if action == "play LIRA" else 0.5 for action in actions]

    game = Game(3, layout="in-order")
    view = game.new_state(1).view(0) | {"hand": ["LIRA"]}
    state, steps = game.sample_state(view, 1), []
    for request, name in enumerate(["move 2", "leave assistant", "end turn"], 1):
        before, state = state, play(game, state.copy(), name)
        steps.append(Step(before, game.action_from_name(name), state, request, had_chance=False))
    before, loss, advice = weigh_choices(Shortsighted(), game, steps)
    assert (before, loss) == pytest.approx((second_opinion, second_opinion - 0.5))
    assert (advice.request, advice.better[0]) == (3, "play LIRA")


def test_every_decision_that_would_earn_a_mark_gets_the_second_look():
    class Hasty(Miser):
        def action_chances(self, view, actions, careful=False):
            is_fancied = [not careful and action in ("move 3", "end turn") for action in actions]
            return [0.5 + 0.06 * fancied for fancied in is_fancied]

    game = Game(3, layout="in-order")
    state, steps = game.new_state(1), []
    for request, name in enumerate(["move 2", "leave assistant"], 1):
        before, state = state, play(game, state.copy(), name)
        steps.append(Step(before, game.action_from_name(name), state, request, had_chance=True))
    assert weigh_choices(Hasty(), game, steps) == (pytest.approx(0.5), 0, None)


def test_a_seat_that_passes_up_a_win_had_a_certain_one_and_loses_no_more():
    game = Game(2, layout="in-order")
    view = game.new_state(1).view(1) | {"to_move": 1}
    view["turn"]["seat"] = 1
    view["players"][0] |= {"rubies": 5, "lira": 90, "merchant": 15}
    view["players"][1] |= {"rubies": 5, "lira": 40, "merchant": 12}
    state, steps = game.sample_state(view, 1), []
    for request, name in enumerate(["move 4", "end turn"], 1):
        before, state = state, play(game, state.copy(), name)
        steps.append(Step(before, game.action_from_name(name), state, request, had_chance=False))
    before, loss, advice = weigh_choices(LocalJudge(game), game, steps)
    assert before == pytest.approx(1)
    assert 0.5 < loss <= 1
    assert advice.better[0] == "move 16"


def test_a_turn_begins_with_the_chance_of_its_best_action_and_its_swing_adds_up():
    class Hopeful(Miser):
        def action_chances(self, view, actions, careful=False):
            return [0.7] * len(actions)

    turns = reviewed(stored_game(Game(3, max_rounds=3), weighted(2)), Hopeful())
    assert [turn.before for turn in turns] == [0.7] * 9
    for previous, turn in pairwise(turns):
        assert previous.win[turn.seat] == turn.before
        *parts, after = turn.account
        assert sum(parts) == pytest.approx(after) == pytest.approx(turn.win[turn.seat], abs=5e-4)
        assert turn.account.revised == pytest.approx(turn.revised, abs=2e-3)


def test_no_turn_loses_more_than_the_seat_had_even_by_an_erratic_judge():
    class Erratic(Miser):
        def action_chances(self, view, actions, careful=False):
            return [Random(f"{view} {action}").random() for action in actions]

    turns = reviewed(stored_game(Game(3, ["mocha"], max_rounds=15), weighted(3)), Erratic())
    assert all(turn.loss <= max(turn.before + turn.luck, 0) for turn in turns)
    assert any(turn.loss == turn.before + turn.luck for turn in turns)


@pytest.mark.parametrize(
    ("own", "graph"),
    [
        ([0.3, 0.4, 0.1, 0.1], [0.3, 0.4, 0.15, 0.15]),
        ([0.37, 0.2, 0.01, 0.0], [0.74, 0.2, 0.06, 0.0]),
        ([0.9, 1.0, 0.1, 0.0], [0.0, 1.0, 0.0, 0.0]),
        ([0.0, 0.4, 0.0, 0.0], [0.2, 0.4, 0.2, 0.2]),
        ([0.5, 0.4], [0.6, 0.4]),
    ],
)
def test_the_movers_chance_stands_and_the_waiting_seats_give_way_first(own, graph):
    assert reconciled(own, mover=1, previous=0) == pytest.approx(graph)


def test_a_turn_that_is_thrown_away_is_marked_and_the_judges_own_are_not():
    game = Game(2, layout="short-paths", max_rounds=3)
    judge = LocalJudge(game)

    def choose(state):
        if (state.round, state.to_move) == (2, 0) and state.view(0)["turn"]["phase"] != "move":
            return game.action_from_name("end turn")
        return best_action(judge, game, state)

    turns = reviewed(stored_game(game, choose))
    idle = turns.pop(2)
    assert (idle.kind, idle.advice.played, idle.mark is None) == ("Idle", "end turn", False)
    assert idle.advice.better[0] == "leave assistant"
    assert idle.advice.better_words.startswith("leaves an assistant, ")
    assert [(turn.loss, turn.advice) for turn in turns] == [(0, None)] * 5
    assert "Idle" not in [turn.kind for turn in turns]


@pytest.mark.parametrize(
    ("players", "expansions", "rules"),
    [(2, ["kebab"], 1), (3, ["mocha", "pegasus"], 2), (4, ["letters"], 1), (5, EXPANSIONS, 2)],
)
def test_a_capped_game_has_a_review_for_every_turn(players, expansions, rules):
    game = Game(players, expansions, max_rounds=4, rules=rules)
    stored = stored_game(game, weighted(players))
    turns = reviewed(stored)
    order = [(round_, seat) for round_ in range(1, 5) for seat in range(players)]
    assert list(dict.fromkeys((turn.round, turn.seat) for turn in turns)) == order
    assert all(sum(turn.win) == pytest.approx(1) and turn.loss >= 0 for turn in turns)
    ranks = turns_of(game, stored)[-1][-1].after.ranks()
    assert [chance > 0 for chance in turns[-1].win] == [rank == 1 for rank in ranks]


def test_expert_values_an_errand_that_only_the_first_revision_allows():
    game = Game(3, ["kebab"], layout="in-order", rules=1)
    view = game.new_state(1).view(0)
    view["players"][0] |= {"merchant": 6, "family": 3, "lira": 9}
    state = play(game, game.sample_state(view, 1), "move 7", "kebab errand", "pay fee", "errand 12")
    assert 0 < LocalJudge(game).action_chances(state.view(0), ["send 7"])[0] < 1


@pytest.mark.parametrize("seats", [[0], [0, 1]])
def test_a_seat_that_faulted_has_no_chance_and_its_substitute_is_not_judged(seats):
    faults = [Fault(seat, "crash", "", "", at=9) for seat in seats]
    turns = reviewed(stored_game(Game(2, max_rounds=4), weighted(0), faults=faults))
    assert turns[0].judged
    assert 0 < turns[0].win[0] < 1
    for turn in turns[-2:]:  # the substitute's, and that of a seat that can no longer lose
        assert (turn.judged, turn.loss, turn.luck, turn.advice) == (False, 0, 0, None)
    assert all(sum(turn.win) == pytest.approx(1) for turn in turns)
    if seats == [0]:
        assert turns[-2].win == turns[-1].win == [0, 1]


def test_seats_that_still_have_a_rival_are_judged_after_a_fault():
    faults = [Fault(0, "crash", "", "", at=9)]
    turns = reviewed(stored_game(Game(3, max_rounds=4), weighted(0), faults=faults))
    assert [turn.judged for turn in turns[-3:]] == [False, True, True]
