"""What the person is shown. All of it comes from that seat's own view and events."""

from collections.abc import Iterable, Sequence

from rich.table import Table as Grid
from rich.text import Text

from arena.engine import View
from arena.engine.words import (
    Ledger,
    describe_choices,
    describe_decision,
    describe_hand,
    glossary,
)
from arena.engine.words.offers import offers
from arena.engine.words.prompt import MOST_EXPLAINED
from arena.escaping import plain, plain_lines
from arena.play.menu import keys
from arena.play.table import PersonsTable
from arena.protocol.messages import Act
from arena.protocol.records import GameRecord
from arena.protocol.seeds import deal_seed
from arena.replay.narration import Narrator, Turn, fault_steps
from arena.replay.report import turn_table
from arena.suggestions import suggest
from arena.terminal.board import position
from arena.terminal.tables import Sheet, Trimmed, console

COLUMNS = 4  # of a list of choices that is too long to explain


class Screen:
    def __init__(self, table: PersonsTable) -> None:
        self._table, self._game = table, table.game
        self._names = [bot.name for bot in table.job.bots]
        self._console = console()
        self.rewind()

    def rewind(self) -> None:
        """Start from the game as it now stands, with nothing left to tell."""
        self._state = self._game.new_state(deal_seed(self._table.job.seed), events=True)
        self._narrator = Narrator(self._game, self._state.view(self._table.person))
        self._told = 0  # actions
        self._news()
        self._board_shown_in: tuple[int, int] | None = None

    def say(self, text: str, style: str = "") -> None:
        self._console.print(Text(plain_lines(text), style))

    def decision(self, act: Act) -> None:
        """The board comes once for each of the person's turns, and before a bid or a pick."""
        news, view = self._news(), act.view
        others_played = any(turn.seat != view["seat"] for turn in news)
        moment = (view["round"], view["turn"]["seat"])
        if others_played or moment != self._board_shown_in:
            self.board(view)
            self._board_shown_in = moment
        self._tell(news)
        self.choices(act)

    def board(self, view: View) -> None:
        self.say(f"\nRound {view['round']}. {view['ruby_target']} Rubies end the game.", "bold")
        self._console.print(position(self._game, view, self._names))
        if hand := describe_hand(self._game, view):
            self._rows(("Your cards" * (n == 0), card) for n, card in enumerate(hand))

    def choices(self, act: Act) -> None:
        self.say(f"\n{describe_decision(self._game, act.view)}", "bold")
        letters = keys(len(act.legal))
        width = len(letters[-1])
        lettered = [f"{key:>{width}}  {name}" for key, name in zip(letters, act.legal, strict=True)]
        if len(lettered) <= MOST_EXPLAINED:
            words = describe_choices(self._game, act.view, act.legal)
            self._rows(zip(lettered, words, strict=True))
        else:
            self._rows(lettered[n : n + COLUMNS] for n in range(0, len(lettered), COLUMNS))

    def explain(self, view: View, topic: str) -> None:
        """By a Place's or a Guild card's number, by an action's name for it, or by its title."""
        entries, offered = glossary(self._game), offers(view)
        wanted = topic.removeprefix("play ").replace("guild card ", "guild ")
        named = {f"guild {e.key}" if e.kind == "guild card" else e.key.lower(): e for e in entries}
        found = [e for e in entries if wanted in e.title.lower() and not wanted.isdigit()]
        if wanted in named and named[wanted] not in found:
            found.insert(0, named[wanted])
        for entry in found:
            now = offered.get(int(entry.key)) if entry.kind == "place" else None
            kind = "Bonus card" if entry.kind == "card" else entry.kind.capitalize()
            self._rows([(kind, f"{entry} Now: {now}." if now else str(entry))])
        if not found:
            words = {word for entry in entries for word in entry.title.split() if word[0].isupper()}
            hint = suggest(topic, sorted({*words, *named}), otherwise='Try "rules".')
            self.say(f'This game has nothing called "{topic}". {hint}')

    def result(self, record: GameRecord) -> None:
        self._tell(self._news())
        self.say(f"\nResult after round {record.rounds}", "bold")
        rows = [
            [str(s.rank), s.bot, *map(str, (number, s.rubies, s.lira, s.goods, s.cards))]
            for number, s in sorted(enumerate(record.seats), key=lambda pair: pair[1].rank)
        ]
        headers = ["#", "Player", "Seat", "Rubies", "Lira", "Goods", "Cards"]
        self._console.print(Sheet(headers, rows, words=[1]))
        for fault in record.faults:
            self.say(f"Seat {fault.seat} ranks last for a fault ({fault.kind}): {fault.detail}")

    def _news(self) -> list[Turn]:
        """The turns since the last call, each with only the steps that are new."""
        table, state, turns = self._table, self._state, self._narrator.turns
        first, faults = max(len(turns) - 1, 0), [s.fault for s in table.seats if s.fault]
        for turn in turns[first:]:
            turn.steps.clear()
        for number, (_, _, name) in enumerate(table.session.actions[self._told :], self._told):
            seen = state.event_count
            state.apply(self._game.action_from_name(name))
            events, view = state.events(table.person, seen), state.view(table.person)
            self._narrator.add(number, events, view, fault_steps(faults, number))
        self._told = len(table.session.actions)
        for turn in turns[first:]:
            if turn.seat == table.person:  # told step by step, so a sum would only repeat
                turn.ledger = Ledger()
        return [turn for turn in turns[first:] if turn.steps]

    def _tell(self, news: list[Turn]) -> None:
        if news:
            self._console.print()
            self._console.print(turn_table(news, self._names, {}))

    def _rows(self, rows: Iterable[Sequence[str]]) -> None:
        grid = Grid.grid(padding=(0, 2))
        grid.add_column(no_wrap=True)
        for row in rows:
            grid.add_row(*(Text(plain(cell)) for cell in row))
        self._console.print(Trimmed(grid))
