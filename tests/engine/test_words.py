import re
from itertools import islice

import pytest
from playouts import bonus_cards_of, played_out, walk, weighted
from positions import LARGE_MARKET, SULTAN, TEA_HOUSE, position

from arena.engine import EXPANSIONS, Game, describe, describe_view
from arena.engine.words import (
    Ledger,
    describe_choices,
    describe_decision,
    describe_events,
    describe_request,
    describe_rules,
    glossary,
)
from benchmarks.shared.variants import ACTION_NAMES, COMBINATIONS

CODE_NAME = re.compile(r"\b[A-Z]{3,}\b|_|[{}]|None")


def choices(game):
    words = describe_choices(game.game, game.view, game.legal)
    return dict(zip(game.legal, words, strict=True))


def test_no_action_is_told_by_a_code_name_and_no_two_alike():
    told = [describe(name) for name in ACTION_NAMES]
    assert [words for words in told if CODE_NAME.search(words)] == []
    assert len(set(told)) == len(told)


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("play SELL_COFFEE", 'plays the card "Sell 1 coffee for 8 Lira"'),
        ("pick lira_4", 'picks and uses the Kiosk tile "Gain 4 Lira"'),
        ("guild 10", 'plays Guild card 10 "Sell 1 red, 1 green, 1 yellow for 15 Lira"'),
        ("cover 4 5 6", "leaves the faces 4, 5 and 6 covered and takes 1 yellow, 5 Lira"),
        ("play UNKNOWN", 'plays the card "UNKNOWN"'),
    ],
)
def test_an_action_says_what_it_does(action, words):
    assert describe(action) == words


def test_a_choice_says_what_it_costs_or_gives_now():
    market = position(at=LARGE_MARKET, goods="RBB", large_market=["RRGBB"])
    assert choices(market)["sell RBB"] == "sells 1 red, 2 blue for 12 Lira"
    palace = position(at=SULTAN, goods="RGYBB", sultan=5)
    assert choices(palace)["supply sultan"].endswith("1 yellow, 1 blue, 1 of any colour")
    moves = choices(position(assistants=[1, 2, 4, 5], others={1: {"merchant": 2}}))
    assert moves["move 2"].endswith("(2): own assistant there; fee 2 Lira")
    assert moves["move 3"].endswith("(3): no assistant, so no action")


@pytest.mark.parametrize("way_back", [{"mosque_tiles": ["yellow"]}, {"hand": ["RECALL"]}])
def test_an_empty_stack_need_not_cost_the_action(way_back):
    game = position(assistants=[1, 2, 4, 5], lira=2, **way_back)
    assert choices(game)["move 3"].endswith("no action unless one is called back")


def test_a_question_offers_to_end_the_turn_only_where_that_is_legal():
    def question(game):
        return describe_decision(game.game, game.view)

    shop = position("kebab", merchant=6).play("move 7")
    assert "end turn" not in shop.legal
    assert question(shop) == "At the Kebab Shop (7). Choose how to use the Kebab Shop."
    caught = position(at=2, others={1: {"family": 2}}).play("fill red")
    assert "end turn" not in caught.legal
    assert question(caught).endswith("before you end the turn.")
    assert question(caught.play("catch 1", "reward lira")).endswith(", or end the turn.")
    assert question(position(at=12).play("send 2", "fill red")).endswith(", or end the turn.")


def test_the_rules_are_those_of_the_games_revision():
    told = [describe_rules(Game(3, ["kebab"], rules=revision)) for revision in (1, 2)]
    assert ["neither here nor to where it came from" in rules for rules in told] == [False, True]


@pytest.mark.parametrize("expansions", COMBINATIONS)
def test_the_rules_explain_just_what_the_game_has(expansions):
    game = Game(3, expansions)
    entries, rules = glossary(game), describe_rules(game)
    places = {int(entry.key): entry.title for entry in entries if entry.kind == "place"}
    layout = game.new_state(0).view(0)["layout"]
    assert places == {place: game.place_name(place) for row in layout for place in row}
    assert {entry.key for entry in entries if entry.kind == "card"} == set(bonus_cards_of(game))
    assert all(str(entry) in rules for entry in entries)
    assert ("Guild card" in rules) == ("mocha" in expansions)
    assert rules.count("stand-ins") == len({"letters", "pegasus"} & {*expansions})
    assert rules == describe_rules(Game(3, expansions, layout))


def test_a_view_has_the_prices_the_holdings_and_the_seats_own_cards():
    mine = {"lira": 9, "goods": "RRB", "hand": ["FAR", "FAR"], "guild_hand": [9], "letters": [4]}
    game = position("mocha", "letters", dealer=14, others={1: {"hand": ["SIX"]}}, **mine)
    text = describe_view(game.view)
    assert "16 Gemstone Dealer | 15 Great Mosque | 18 Guild Hall" in text
    assert "16 Gemstone Dealer: a Ruby for 14 Lira (10 left)" in text
    assert "Seat 0 (you): 0 Rubies, 9 Lira, 2 red, 1 blue, 2 cards, 1 Guild card, 1 Letter" in text
    assert '"Move 3 or 4 steps" (2 copies). Play it in place of your move.' in text
    assert 'Guild card 9 "The Tea House for double the Lira"' in text
    assert "Turn a die" not in text


def test_a_roll_that_may_be_changed_is_shown_with_the_call():
    game = position(at=TEA_HOUSE, mosque_tiles=["red"], dice=[(2, 5)]).play("call 9")
    assert "The dice show 2 and 5, for a call of 9." in describe_view(game.view)


def test_every_decision_has_plain_words(decisions):
    for kinds in decisions.values():
        for (game, state), *_ in kinds.values():
            view = state.view(state.to_move)
            legal = list(map(game.action_name, state.legal_actions()))
            text = "\n".join([describe_view(view), *describe_choices(game, view, legal)])
            assert not CODE_NAME.search(text)


def test_events_are_told_as_the_seat_saw_them():
    game = Game(3, EXPANSIONS, max_rounds=25)
    text = "\n".join(describe_events(game, played_out(game, seed=1).events(0)))
    assert not CODE_NAME.search(text)
    others = [line for line in text.splitlines() if not line.startswith("Seat 0")]
    assert any("draws a Bonus card" in line for line in others)
    assert not any(re.search(r"(\[|; )draws (the card|Guild card)", line) for line in others)


def test_a_ledger_keeps_gains_apart_from_payments():
    game, ledger = position(at=TEA_HOUSE, lira=2, smuggler=TEA_HOUSE, dice=[(3, 4)] * 2), Ledger()
    for action in ("call 7", "meet smuggler", "gain blue", "pay lira"):
        ledger.record(game.view["players"][0], game.play(action).view["players"][0])
    assert str(ledger) == "pays 2 Lira; gains 7 Lira, 1 blue"


def tokens(text):
    """An overestimate: a token for each digit, sign and line, and for every 6 letters of a word."""
    return len(re.findall(r"[A-Za-z]{1,6}|\S|\n| (?=\d)", text))


def test_a_great_bazaar_prompt_stays_short():
    game = Game(4, ["mocha", "letters"], max_rounds=60)
    for state in islice(walk(game.new_state(2, events=True), weighted(2)), 0, None, 20):
        seat, legal = state.to_move, list(map(game.action_name, state.legal_actions()))
        text = describe_request(game, state.view(seat), state.events(seat, -200), legal)
        assert tokens(text) < 2_500
        assert all(f"\n{n}. {name}" in text for n, name in enumerate(legal, start=1))
