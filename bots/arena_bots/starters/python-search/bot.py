"""An Istanbul bot that plans its next turns by beam search, against a forecast of its rivals."""

import sys
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from enum import Enum
from typing import NamedTuple

from arena.engine import Game, State
from arena.engine import constants as c
from arena.engine.reading import BoardReader, PlayerReader, set_next_roll, skip_turn
from arena.sdk import Bot, Turn, hookimpl, serve


@dataclass
class Options:
    """README.md explains them. The prices are in one arbitrary unit."""

    width: int = 4
    depth: int = 4
    patience: int = 92
    tempo: int = 1000
    ruby: int = 1230
    visit: int = 1700
    lira: int = 172
    good: int = 372
    blue: int = 450
    sultan: int = 450
    extension: int = 1150
    tile: int = 2150
    shortage: int = 250
    power: int = 830
    dice: int = 2000
    room: int = 720
    assistant: int = 200
    family: int = 680
    card: int = 300
    coffee: int = 400
    guild: int = 450
    seal: int = 590
    companion: int = 700

    def __post_init__(self) -> None:
        ranges = {"width": (1, 1000), "depth": (1, 100), "patience": (1, 100)}
        for name, value in asdict(self).items():
            least, most = ranges.get(name, (0, 100_000))
            if not (isinstance(value, int | float) and least <= value <= most):
                raise ValueError(f"{name} must be a number from {least} to {most}")
            setattr(self, name, round(value))


def tapered(amount: int, useful: int, price: int) -> int:
    """What is more than useful counts half, and what is over twice that counts for nothing."""
    return (min(amount, useful) + min(amount, 2 * useful)) * price // 2


def mosque_cost(board: BoardReader, me: PlayerReader, mosque: int, price: Options) -> int:
    """What the tiles that the player lacks will cost at a Mosque. Both tiles earn a Ruby."""
    cost = 0
    for colour in (c.RED, c.GREEN) if mosque == c.SMALL_MOSQUE else (c.YELLOW, c.BLUE):
        if not me.has_mosque_tile(colour):
            if not (wanted := board.wanted(mosque, colour)):
                return 0
            cost += price.tile + price.shortage * max(wanted - me.goods(colour), 0)
            cost += price.extension * max(wanted - me.capacity, 0)
    return cost


def cost_to_finish(board: BoardReader, me: PlayerReader, to_go: int, price: Options) -> int:
    """The cost of the cheapest `to_go` Rubies. None counts as more than four visits."""
    costs = []
    for place, unit in (
        (c.SULTANS_PALACE, price.sultan),
        (c.GEMSTONE_DEALER, price.lira),
        (c.COFFEE_HOUSE, price.coffee),
    ):
        if first := board.ruby_price(place):  # a rival buys every other one
            costs += [price.visit + (first + 2 * i) * unit for i in range(to_go)]
    costs.append((c.MAX_CAPACITY - me.capacity) * (7 * price.lira + price.extension))
    costs += [mosque_cost(board, me, at, price) for at in (c.SMALL_MOSQUE, c.GREAT_MOSQUE)]
    cheapest = sorted(
        [cost for cost in costs if cost] + [4 * price.visit] * to_go
    )  # 0: not to be had
    return sum(cheapest[:to_go])


def evaluate(state: State, seat: int, price: Options) -> int:
    """What a seat holds, less what its missing Rubies will cost."""
    board, me = BoardReader(state), PlayerReader(state, seat)
    value = price.ruby * me.rubies
    to_go = board.ruby_target - me.rubies
    if to_go <= 0:
        return value + 20 * price.tempo + me.lira * price.lira // 4  # Lira break ties
    value -= cost_to_finish(board, me, to_go, price)
    value += tapered(me.lira, 50 if board.ruby_price(c.GEMSTONE_DEALER) else 10, price.lira)
    powers = int(me.has_movement_tile) + int(me.has_encounter_tile)
    for colour in range(c.COLOURS):
        value += tapered(me.goods(colour), 3, price.blue if colour == c.BLUE else price.good)
        powers += me.has_mosque_tile(colour)
    # These pay off over the rest of the game.
    tools = powers * price.power + me.has_mosque_tile(c.RED) * price.dice
    tools += (me.capacity - c.START_CAPACITY) * price.room + me.has_companion * price.companion
    value += tools * to_go // 6
    value += price.assistant * 3 * me.stack // (me.stack + 2)
    value += price.family * (me.family == c.POLICE_STATION)
    value += price.card * min(len(me.cards), 4) + price.guild * min(len(me.guild_cards), 2)
    value += tapered(len(me.letters) + 2 * len(me.delivered), 6, price.seal)
    return value + tapered(me.coffee, 10, price.coffee)


Kind = Enum("Kind", "OPEN AT_ONCE NEVER DETAIL TOP_UP RECALL CALL")

# The first words of actions' names. Of two that fit, the earlier counts.
BEGINNINGS = {
    Kind.AT_ONCE: "play LIRA,play COFFEE_2,play SELL_COFFEE,play SELL_LETTER,play DICE_GIFT,"
    "play TAKE_LETTER,play DELIVER_LETTER,play GOOD_AND_LIRA,play NO_FEES,pick up,pay fee,"
    "gather all,place companion,spend delivered,bid 4",
    Kind.NEVER: "gather some,waste,bid,play GUILD_DRAW,tavern barrier",
    # Its worth shows straight away, so only the best one is followed up.
    Kind.DETAIL: "gain,pay,buy,sell,discard,return,swap,stop,roast,done,skip,cover,pick,deliver,"
    "spend,recall,keep,turn,reroll,society,baksheesh,from",
    Kind.TOP_UP: "play GOOD,play SWAP_3,play FAMILY",  # just before a Place's action
    Kind.RECALL: "play RECALL,use yellow tile",  # when the stack is empty
    Kind.CALL: "call",
}


def begins(name: str, beginnings: str) -> bool:
    return f"{name} ".startswith(tuple(f"{words} " for words in beginnings.split(",")))


NAMES = list(map(Game().action_name, range(Game().action_count)))
KINDS = [next((k for k in BEGINNINGS if begins(name, BEGINNINGS[k])), Kind.OPEN) for name in NAMES]
GAMBLES = [begins(name, "call,roll for blue,reroll") for name in NAMES]
CARDS = [begins(name, "play,guild") for name in NAMES]
# The search calls what the Tea House pays on average. Real dice can miss, so the real call differs.
FOR_REAL = {"call 5": "call 7", "call 7": "call 8"}
STEPS_PER_TURN = 300  # past this, a turn branches only at its move


def after(state: State, action: int) -> State:
    state = state.copy()
    if GAMBLES[action]:  # a search that saw the sampled dice would gamble only when it wins
        set_next_roll(state, 3, 5)
    state.apply(action)
    return state


class Line(NamedTuple):
    """One way to play from the present position."""

    state: State
    first: int | None = None  # the action that it begins with
    value: int = 0  # of the position after its latest whole turn
    score: int = 0  # the sum of its turns' gains in value, with later ones discounted


class Search:
    def __init__(self, root: State, options: Options, is_late: Callable[[], bool]) -> None:
        self.root, self.seat, self.options, self.is_late = root, root.to_move, options, is_late
        me = PlayerReader(root, self.seat)
        # The search must not count on a card that it draws.
        self.held = {f"play {card}" for card in me.cards} | {f"guild {n}" for n in me.guild_cards}
        self.ends: dict[tuple[int, int], Line] = {}
        self.weight = 10_000  # of a gain in the turn that is being searched
        self.steps_left = 0
        self.depth = self.nodes = 0  # the turns searched in full, and the actions tried
        self.future = root.copy()  # in which the rivals play, and the bot does nothing

    def best_action(self) -> int:
        actions = self.sensible(self.root, is_root=True)
        if len(actions) == 1:
            return actions[0]
        beam = [Line(self.root)]
        for depth in range(self.options.depth):
            self.ends = {}
            script = self.forecast() if depth else []
            for line in beam:
                self.steps_left = STEPS_PER_TURN
                state = self.after_rivals(line.state, script) if depth else line.state
                self.play_on(line._replace(state=state))
                if depth > 0 and self.is_late():
                    return beam[0].first
            beam = sorted(self.ends.values(), key=lambda line: -line.score)[: self.options.width]
            self.depth += 1
            self.weight = self.weight * self.options.patience // 100
            if all(line.first == beam[0].first for line in beam):
                break
        return beam[0].first

    def forecast(self) -> list[int]:
        """The rivals' next turns, if each takes what is best for it at once."""
        greedy, script = replace(self.options, width=1, depth=1), []
        while not self.future.is_over and BoardReader(self.future).active == self.seat:
            skip_turn(self.future)
        while self.is_rivals_turn(self.future) and not self.is_late():
            script.append(Search(self.future, greedy, self.is_late).best_action())
            self.future = after(self.future, script[-1])
        return script

    def after_rivals(self, state: State, script: list[int]) -> State:
        """The rivals follow the script for as long as it is legal, and then stand still."""
        for action in script:
            if not self.is_rivals_turn(state) or action not in state.legal_actions():
                break
            state = after(state, action)
        while self.is_rivals_turn(state):
            skip_turn(state)
        return state

    def is_rivals_turn(self, state: State) -> bool:
        return not state.is_over and BoardReader(state).active != self.seat

    def sensible(self, state: State, is_root: bool) -> list[int]:
        """At least one legal action. At the root, every detail is searched."""
        legal = state.legal_actions()
        if len(legal) == 1 or state.to_move != self.seat:
            return legal[:1]
        actions, details = [], []
        for action in legal:
            if self.is_timely(state, action):
                if KINDS[action] is Kind.AT_ONCE:
                    return [action]
                (details if KINDS[action] is Kind.DETAIL and not is_root else actions).append(
                    action
                )
        if len(details) > 1:
            details = [
                max(details, key=lambda a: evaluate(after(state, a), self.seat, self.options))
            ]
        return actions + details or legal[:1]

    def is_timely(self, state: State, action: int) -> bool:
        kind = KINDS[action]
        if kind is Kind.NEVER or (CARDS[action] and NAMES[action] not in self.held):
            return False
        if kind is Kind.TOP_UP:
            return BoardReader(state).phase == "act"
        if kind is Kind.RECALL:
            return (
                BoardReader(state).phase == "assistant" and not PlayerReader(state, self.seat).stack
            )
        if kind is Kind.CALL:
            has_red = PlayerReader(state, self.seat).has_mosque_tile(c.RED)
            return NAMES[action] == ("call 7" if has_red else "call 5")
        return True

    def play_on(self, line: Line) -> None:
        """Follows every sensible way to finish the line's turn."""
        if line.state.is_over:
            self.keep(line)
            return
        is_root, is_move = line.first is None, BoardReader(line.state).phase == "move"
        for action in self.sensible(line.state, is_root):
            self.steps_left -= 1
            self.nodes += 1
            state = after(line.state, action)
            board = BoardReader(state)
            longer = Line(state, action if is_root else line.first, line.value, line.score)
            if (
                state.is_over
                or board.active != self.seat
                or (board.phase == "move" and not is_move)
            ):
                self.end_turn(longer)
            else:
                self.play_on(longer)
            if (self.steps_left <= 0 and not is_root and not is_move) or self.is_late():
                break

    def end_turn(self, line: Line) -> None:
        state = line.state
        is_spent = state.is_over or BoardReader(state).active > self.seat
        rounds = state.round - self.root.round + is_spent  # a double move takes none
        value = evaluate(state, self.seat, self.options) - self.options.tempo * rounds
        self.keep(Line(state, line.first, value, line.score + self.weight * (value - line.value)))

    def keep(self, line: Line) -> None:
        """Many orders of the same actions end alike. Only the best of them may enter the beam."""
        end = (line.value, PlayerReader(line.state, self.seat).merchant)
        if end not in self.ends or self.ends[end].score < line.score:
            self.ends[end] = line


class Searcher(Bot):
    def __init__(self, **options: int) -> None:
        if unknown := options.keys() - asdict(Options()).keys():
            raise ValueError(f"there is no option {min(unknown)}")
        self.options = Options(**options)

    def act(self, turn: Turn) -> str:
        now = time.process_time if self.clock == "cpu" else time.monotonic
        deadline = now() + turn.move_ms / 2000  # half of the time for the move
        try:
            state = self.game.sample_state(turn.view, self.rng.getrandbits(32))
        except (ValueError, KeyError) as error:
            print(f"The engine refused a request: {error}", file=sys.stderr)
            return turn.legal[0]
        search = Search(state, self.options, lambda: now() >= deadline)
        name = NAMES[search.best_action()]
        if search.depth:
            turn.note(f"depth {search.depth}")
            turn.count("nodes", search.nodes)
        name = FOR_REAL.get(name, name)
        return name if name in turn.legal else turn.legal[0]


@hookimpl
def arena_bot() -> type[Bot]:
    return Searcher


if __name__ == "__main__":
    serve(Searcher)
