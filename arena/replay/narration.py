"""A game as turns in words. The engine adds the dice, the draws, the gains and the holdings."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from arena.engine import RULES_VERSION, Event, Game, IllegalActionError, View, describe
from arena.engine.revisions import PLAYABLE
from arena.engine.views import PlayerView
from arena.engine.words import Ledger, describe_action, describe_event, describe_holdings
from arena.engine.words.events import with_outcomes
from arena.engine.words.holdings import MONEY_AND_GOODS
from arena.protocol.records import Fault
from arena.protocol.seeds import deal_seed
from arena.store import StoredGame


@dataclass(frozen=True)
class Step:
    seat: int  # in an auction or at the Kiosk, not the one whose turn it is
    words: str
    is_fault: bool = False
    action: int | None = None  # its index among the game's actions


@dataclass
class Turn:
    round: int
    seat: int
    steps: list[Step] = field(default_factory=list)
    ledger: Ledger = field(default_factory=Ledger)  # what its player gained and paid in it
    player: PlayerView | None = None  # at its end

    @property
    def holdings(self) -> str:
        return describe_holdings(self.player) if self.player else ""


@dataclass(frozen=True)
class Narration:
    turns: list[Turn]
    board: list[list[str]]  # empty if the engine cannot follow the game
    why_no_board: str = ""
    positions: dict[int, View] = field(default_factory=dict)  # as each round began


def narrate(game: StoredGame) -> Narration:
    rules = game.result.rules
    if rules not in PLAYABLE:
        why = f"it was played under rules version {rules}, and this engine has {RULES_VERSION}"
        return Narration(_from_names_alone(game), [], why)
    try:
        return _with_the_engine(game)
    except (IllegalActionError, ValueError):
        why = "the engine does not play it as it is stored; check the folder with `arena verify`"
        return Narration(_from_names_alone(game), [], why)


def _from_names_alone(game: StoredGame) -> list[Turn]:
    turns: list[Turn] = []
    for number, (round_, seat, name) in enumerate(game.actions):
        if not turns or (turns[-1].round, turns[-1].seat) != (round_, seat):
            turns.append(Turn(round_, seat))
        step = Step(seat, describe(name, game.settings["expansions"]), action=number)
        turns[-1].steps += [*fault_steps(game.result.faults, number), step]
    return _with_last_faults(turns, game)


def _with_the_engine(game: StoredGame) -> Narration:
    rules = Game(**game.settings, rules=game.result.rules)
    state = rules.new_state(deal_seed(game.seed), events=True)
    narrator = Narrator(rules, state.view(0))
    positions: dict[int, View] = {}
    for number, (round_, seat, name) in enumerate(game.actions):
        if round_ not in positions:
            positions[round_] = state.view(seat)
        seen = state.event_count
        state.apply(rules.action_from_name(name))
        narrator.add(
            number, state.events(None, seen), state.view(0), fault_steps(game.result.faults, number)
        )
    if state.digest() != game.result.digest:
        raise ValueError("the dice or the cards fell otherwise")
    rows = state.view(0)["layout"]
    board = [[f"{n:>2} {rules.place_name(n)}" for n in row] for row in rows]
    return Narration(_with_last_faults(narrator.turns, game), board, positions=positions)


def _with_last_faults(turns: list[Turn], game: StoredGame) -> list[Turn]:
    """A language model's fault for its fallbacks comes after the last action."""
    for fault in game.result.faults:
        if turns and fault.at == len(game.actions):
            words = f"faults ({fault.kind}) as the game ends"
            turns[-1].steps.append(Step(fault.seat, words, is_fault=True))
    return turns


def fault_steps(faults: Sequence[Fault], number: int) -> list[Step]:
    return [
        Step(fault.seat, f"faults ({fault.kind}), and a substitute plays on", True)
        for fault in faults
        if fault.at == number
    ]


class Narrator:
    """Tells a game action by action. It tells no more than the events that it is given."""

    def __init__(self, game: Game, start: View) -> None:
        self.turns: list[Turn] = []
        self._game = game
        self._view = start
        self._starts_turn = True

    def add(
        self, number: int, events: Sequence[Event], view: View, faults: Sequence[Step] = ()
    ) -> None:
        """`events` begin with the action's own, and `view` is any seat's after it."""
        before, after, mover = self._view["players"], view["players"], events[0]["seat"]
        if self._starts_turn:
            self.turns.append(Turn(self._view["round"], mover))
        turn = self.turns[-1]
        words = describe_action(self._game, events[0]["action"])
        outcomes = [describe_event(self._game, event, mover) for event in events]
        outcomes = [outcome for outcome in outcomes if outcome not in ("", words)]
        for seat, (old, new) in enumerate(zip(before, after, strict=True)):
            if old != new:
                (change := Ledger()).record(old, new)
                who, told = ("", words) if seat == mover else (f"seat {seat} ", "")
                outcomes += [who + clause for clause in change.clauses(MONEY_AND_GOODS, told)]
        turn.steps += [*faults, Step(mover, with_outcomes(words, outcomes), action=number)]
        turn.ledger.record(before[turn.seat], after[turn.seat])
        turn.player = after[turn.seat]
        self._view = view
        self._starts_turn = any(event["type"] == "turn" for event in events)
