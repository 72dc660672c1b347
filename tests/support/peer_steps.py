"""Plays the steps of one of Board Game Fiesta's turns as this engine's actions."""

import engine_insides as insides
from peer_format import CARDS, cards, colour, initials

RED_TILE_STEPS = ("red_tile_reroll", "red_tile_keep_or_turn")
# After a refusal that ends the turn they allow these still. We take them just before it.
FREE_STEPS = ("play_card", "take_good", "reward_card", "reward_3_lira", "yellow_tile", "end_turn")
RESHUFFLED = "reshuffled_deck_after_draw_top_first"
SHUFFLES_TO_TRY = 2_000  # each has at least 1 chance in 26

# The steps that always come to the same actions. Each blank is a field of the step.
ACTIONS = {
    "drop_assistant": ["leave assistant"],
    "fill_warehouse": ["fill {good}"],
    "post_office": ["collect mail"],
    "buy_ruby": ["buy ruby"],
    "sultan": ["supply sultan"],
    "buy_extension": ["buy extension"],
    "take_mosque_tile": ["take {tile} tile"],
    "fountain_recall_all": ["gather all"],
    "send_family": ["send {to}"],
    "sell": ["sell {goods}"],
    "discard_card": ["discard {card}"],
    "governor": ["meet governor"],
    "smuggler": ["meet smuggler"],
    "smuggler_moves": [],  # this engine rolls as soon as he is paid
    "pay_2_lira": ["pay lira"],
    "pay_good": ["pay {good}"],
    "reward_card": ["reward card"],
    "reward_3_lira": ["reward lira"],
    "yellow_tile": ["use yellow tile", "return {from}"],
    "end_turn": [],  # left to the caller, which first compares the state
}
TRANSLATIONS = {"good": colour, "tile": colour, "goods": initials, "card": CARDS.__getitem__}

# What this engine asks about, and they may pass over in silence: our action that declines it.
SILENT_REFUSALS = {"green tile": "skip", "red tile": "keep roll", "remote action": "skip action"}


class DifferenceError(Exception):
    """The record and the engine disagree."""


def expect(what, recorded, ours):
    if recorded != ours:
        raise DifferenceError(f"{what}: the record has {recorded!r}, the engine {ours!r}")


def in_our_order(steps):
    """They take the Black Market's good before its roll. We take it once the roll is final."""
    steps = list(steps)
    for at in range(len(steps) - 1, 0, -1):
        is_for_a_card = at > 1 and steps[at - 2].get("card_played") == "gain_1_good"
        pair = steps[at - 1]["do"], steps[at]["do"]
        if pair == ("take_good", "black_market_roll") and not is_for_a_card:
            has_red_step = at + 1 < len(steps) and steps[at + 1]["do"] in RED_TILE_STEPS
            steps.insert(at + has_red_step, steps.pop(at - 1))
    return steps


class TurnReplay:
    """Each step that is not in `ACTIONS` has the method of its name."""

    def __init__(self, game):
        self.game = game
        self.step = {}
        self.previous = None
        self.is_ended = False

    def run(self, steps):
        # With the whole turn's dice loaded, it does not matter who rolls earlier within a step.
        rolls = [roll for step in steps for roll in step.get("dice", [])]
        self.game.roll(*rolls)
        start = self.game.state.event_count
        for self.step in in_our_order(steps):
            self.take_step(self.step["do"])
            self.previous = self.step["do"]
        self.pass_over_choices()
        events = self.game.state.events(None, start)
        expect("dice", rolls, [event["dice"] for event in events if event["type"] == "roll"])

    def take_step(self, kind):
        if self.is_ended and kind not in FREE_STEPS:
            raise DifferenceError(f"{kind} comes after the end of the turn")
        if "card_played" in self.step:
            self.play(f"play {CARDS[self.step['card_played']]}")
        if kind not in ACTIONS:
            getattr(self, f"on_{kind}")()
            return
        words = {key: TRANSLATIONS.get(key, str)(value) for key, value in self.step.items()}
        for action in ACTIONS[kind]:
            self.play_and_draw(action.format_map(words))

    @property
    def pending(self):
        return next(iter(self.game.turn.pending), None)

    def pass_over_choices(self, unless=None):
        while self.pending in SILENT_REFUSALS and unless not in self.game.legal:
            self.game.play(SILENT_REFUSALS[self.pending])

    def play(self, *actions):
        for action in actions:
            self.pass_over_choices(unless=action)
            self.game.play(action)

    def play_and_draw(self, action):
        """Play the action that draws the step's card, if it names one."""
        self.pass_over_choices(unless=action)
        if "card_drawn" not in self.step:
            self.play(action)
            return
        card = CARDS[self.step["card_drawn"]]
        if RESHUFFLED in self.step:
            self.find_shuffle(action, card)
        hand = self.hand(self.game)
        self.play(action)
        expect(f"hand after {action}", sorted([*hand, card]), self.hand(self.game))
        if RESHUFFLED in self.step:
            rest, state = cards(self.step[RESHUFFLED]), self.game.state
            expect("reshuffled deck", sorted(rest), sorted(insides.face_down(state, "bonus")))
            insides.put_on_top(state, "bonus", rest)

    def find_shuffle(self, action, card):
        """The engine does its own reshuffle, from a seed that brings the same card to the top."""
        wanted = sorted([*self.hand(self.game), card])
        for seed in range(SHUFFLES_TO_TRY):
            insides.reseed_shuffles(self.game.state, seed)
            if self.hand(self.game.copy().play(action)) == wanted:
                return

    @staticmethod
    def hand(game):
        return game.player(game.state.to_move).hand

    def on_move(self):
        if self.step.get("card_played") != "stay_put":
            self.play(f"move {self.step['to']}")
        expect("destination", self.step["to"], self.game.turn.site)
        if self.step["picked_up_assistant"]:
            self.play("pick up assistant")

    def on_pay_merchants(self):
        self.play("pay fee")
        sums = [sum(roll) for roll in self.step.get("dice", [])]
        expect("neutral merchants", sorted(self.step.get("neutral_moved_to", [])), sorted(sums))

    def on_green_tile(self):
        expect("open choice", "green tile", self.pending)

    def on_take_good(self):
        verb = "buy" if self.previous == "green_tile" else "gain"
        self.play(f"{verb} {colour(self.step['good'])}")

    def on_caravansary_take(self):
        if self.pending != "take card":
            self.play("take cards")
        source = {"deck": "deck", "discard_pile": "discards"}[self.step["source"]]
        self.play_and_draw(f"from {source}")

    def on_black_market_roll(self):
        self.play("roll for blue")
        self.use_red_tile(reroll=len(self.step["dice"]) > 1)

    def on_tea_house(self):
        self.play(f"call {self.step['call']}")
        self.use_red_tile(reroll=len(self.step["dice"]) > 1)

    def on_red_tile_reroll(self):
        self.play("reroll")

    def on_red_tile_keep_or_turn(self):
        expect("open choice", "red tile", self.pending)
        self.use_red_tile(reroll=False)

    def use_red_tile(self, reroll):
        if reroll:
            self.play("reroll")
        if self.step.get("red_tile_turned_die_to_4"):
            lower = min(self.game.turn.dice)
            self.play("keep roll" if lower == 4 else f"turn {lower} to 4")

    def on_catch_family(self):
        self.play(f"catch {self.step['family_of']}")
        self.play_and_draw({"card": "reward card", "3_lira": "reward lira"}[self.step["reward"]])

    def on_play_card(self):
        if self.step["card_played"] == "return_assistant":
            self.play(f"return {self.step['from']}")

    def on_decline(self):
        self.pass_over_choices()
        self.is_ended |= bool({"drop_assistant", "pay_merchants"} & set(self.step["declined"]))
