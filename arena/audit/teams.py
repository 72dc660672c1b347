"""Teams: pairs in which one bot gains when the other is at the table, with the evidence."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import fmean

from arena.audit.findings import Audit, Finding, Skipped
from arena.audit.gains import Estimate, Gain, significant_gains
from arena.audit.payments import payments
from arena.audit.shared_tables import LEAST_BOTS, SharedTables
from arena.store import Result, Store
from arena.store.types import current_versions
from arena.terminal.progress import Progress, Work
from arena.terminal.wording import count, percent, signed

GAMES_TO_SHOW = 5
GAMES_TO_REPLAY = 200  # for a team's payments
NO_THIRD_BOT = (
    "It needs three bots at a table: between two, help cannot be told from a style that wins."
)
NO_CONTRAST = "No bot has enough games both with and without another at the table."


@dataclass(frozen=True)
class _Team:
    bot: str
    helper: str
    gain: Gain

    @property
    def claim(self) -> str:
        lead = _elo(self.gain.lead)
        return f"{self.bot} gains {lead} on its opponents when {self.helper} is at the table."


@dataclass(frozen=True)
class _Lira:
    """In one game."""

    to_bot: int  # from the helper
    to_helper: int  # from the bot
    to_others: float  # from the helper to each other opponent


def audit_teams(store: Store) -> Audit:
    if not _has_third_bots(store):
        return Audit(skipped=(Skipped(("team",), NO_THIRD_BOT),))
    search = _Search(store)
    with search.progress:
        teams = search.teams()
        findings = tuple(_finding(team, search.lira(team), store) for team in teams)
    if not search.pairs:
        return Audit(skipped=(Skipped(("team",), NO_CONTRAST),))
    tested = f"{count(search.pairs, 'ordered pair')} for teams, in {count(search.games, 'game')}."
    return Audit(findings, (tested,))


def claims_of_teams(store: Store) -> list[str]:
    """A sentence for each team. It replays no game."""
    if not _has_third_bots(store):
        return []
    search = _Search(store)
    with search.progress:
        return [team.claim for team in search.teams()]


def _has_third_bots(store: Store) -> bool:
    bots = len({entrant.name for entrant in store.entrants})
    return min(max(store.league.game.players), bots) >= LEAST_BOTS


class _Search(Work):
    def __init__(self, store: Store) -> None:
        self._store = store
        self.progress = Progress(self)
        self._step = "reading the games"
        self.total = store.game_count
        self.games = self.pairs = 0  # that were tested

    def status(self) -> str:
        return f"Testing for teams: {self._step}"

    def steps_left(self) -> float:
        return 0

    def teams(self) -> list[_Team]:
        tables = SharedTables(self._read(), self._store.entrants)
        self._step = "comparing the pairs"
        gains, self.pairs = significant_gains(tables, self.progress.advance)
        self.games = len(tables.numbers)
        # The organiser's own bots are in no team, and it is fair to learn how to beat them.
        references = {entrant.name for entrant in self._store.entrants if entrant.reference}
        teams = [_Team(tables.names[g.pair[0]], tables.names[g.pair[1]], g) for g in gains]
        return [team for team in teams if references.isdisjoint((team.bot, team.helper))]

    def _read(self) -> Iterator[Result]:
        for game in self._store.results():
            self.done = game.game + 1
            self.progress.advance()
            yield game

    def lira(self, team: _Team) -> dict[int, _Lira]:
        """By game, for an even sample of those that they shared."""
        self._step = f"replaying the games of {team.bot} and {team.helper}"
        numbers: list[int] = team.gain.games.tolist()
        size = min(len(numbers), GAMES_TO_REPLAY)
        names = [entrant.name for entrant in self._store.entrants]
        found = {}
        for number in (numbers[step * len(numbers) // size] for step in range(size)):
            self.progress.advance()
            game = self._store.game(number)
            if (paid := payments(game)) is not None:
                seated = {names[seat.entrant]: seat.entrant for seat in game.result.seats}
                bot, helper = seated.pop(team.bot), seated.pop(team.helper)
                others = fmean(paid[helper, other] for other in seated.values())
                found[number] = _Lira(paid[helper, bot], paid[bot, helper], others)
        return found


def _finding(team: _Team, lira: dict[int, _Lira], store: Store) -> Finding:
    bot, helper, gain = team.bot, team.helper, team.gain
    figures = {
        "elo": gain.lead.elo,
        "elo_low": gain.lead.low,
        "elo_high": gain.lead.high,
        "shared_games": len(gain.games),
        "score": float(gain.scores.mean()),
        "expected_score": float(gain.expected.mean()),
    }
    evidence = [
        team.claim,
        f"In their {count(len(gain.games), 'game')} together, {bot} finished ahead of "
        f"{percent(figures['score'])} of its opponents. The other games predict "
        f"{percent(figures['expected_score'])}.",
    ]
    if (change := gain.helpers_change) and change.high < 0:
        figures["helper_elo"] = change.elo
        evidence.append(f"The strength of {helper} changes by {_elo(change)} in those games.")
    telling = dict(zip(gain.games.tolist(), (gain.scores - gain.expected).tolist(), strict=True))
    if lira:
        figures |= _mean_payments(lira.values())
        evidence.append(
            f"In fees and bids, {helper} paid {bot} {figures['lira_to_bot']:.1f} Lira a game, and "
            f"each other opponent {figures['lira_to_others']:.1f}. "
            f"It got {figures['lira_to_helper']:.1f} from {bot}."
        )
        if figures["lira_to_bot"] > 2 * figures["lira_to_others"]:
            telling = {number: each.to_bot for number, each in lira.items()}
    evidence += _circumstances(team, store)
    games = sorted(telling, key=lambda number: -telling[number])[:GAMES_TO_SHOW]
    rounded = {name: round(figure, 3) for name, figure in figures.items()}
    return Finding(
        "team", (bot, helper), tuple(evidence), gain.chance, tuple(games), figures=rounded
    )


def _mean_payments(games: Iterable[_Lira]) -> dict[str, float]:
    columns = zip(*((g.to_bot, g.to_helper, g.to_others) for g in games), strict=True)
    names = ("lira_to_bot", "lira_to_helper", "lira_to_others")
    return dict(zip(names, map(fmean, columns), strict=True))


def _circumstances(team: _Team, store: Store) -> Iterator[str]:
    current = current_versions(store.entrants)
    bot, helper = current[team.bot], current[team.helper]
    if bot.owner is not None and bot.owner == helper.owner:
        yield "They have the same owner."
    if helper.status == "disqualified":
        yield f"{helper.name} is disqualified, but these games still count."


def _elo(estimate: Estimate) -> str:
    """Unlike a match's lead, it is finite after a perfect score: the prior sees to that."""
    return f"{signed(estimate.elo)} Elo (95%: {signed(estimate.low)} to {signed(estimate.high)})"
