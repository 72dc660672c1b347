"""All pages of a site but the replays. Each derives only what it shows, when it is asked for."""

from collections.abc import Callable, Container
from datetime import UTC, datetime
from functools import cached_property, partial

from markupsafe import Markup
from msgspec.structs import replace

from arena.review.cache import cached_reviews
from arena.review.types import Review, Slip, slips, worst
from arena.site import charts, explanations, game_list, rating_charts
from arena.site.badge import Badge, badge_of
from arena.site.bot_profiles import Profile, Version, for_the_public, profiles, versions_by_label
from arena.site.interval_axis import IntervalAxis
from arena.site.pages import render
from arena.site.replay_selection import Selection, Wanted, newest, select
from arena.standings import report
from arena.standings.counted import counter, disqualified_in
from arena.standings.headline import Headline
from arena.standings.history import Point, history
from arena.standings.updater import read_standings, read_tally
from arena.stats import Stats, Survey, bot_stats
from arena.stats.report import Section, sections, side_by_side
from arena.stats.summary import contrasts
from arena.store import Store
from arena.terminal.tables import Sheet

GRID_OF_FIGURES = 10  # leaders, on the first page
GRID_OF_DOTS = 100  # leaders, on a page of their own
CHARTED_BOTS = 100  # drawing is slow, so only the leaders' pages get a chart
OPPONENTS_LISTED = 100
SURVEYED_GAMES = 10_000  # the latest; statistics of play read every move
STALE = 1.02  # a live chart of ratings is drawn anew once the league has grown by this factor


class LeaguePages:
    def __init__(self, store: Store, wanted: Wanted, stamp: str = "") -> None:
        """With a `stamp`, which names the league's state, it is live: every game has a replay."""
        self.store, self.stamp, self._wanted = store, stamp, wanted
        self.other_reviews: dict[int, Review] = {}  # than those in the store's cache
        self._points: list[Point] = []
        self._counted = counter(store)
        self._standings = for_the_public(read_standings(store))
        self._headline, self._order = Headline(self._standings), self._standings.rating.order
        self._tally = read_tally(store)
        self._versions = versions_by_label(store, self._standings, self._tally)
        self._entrants = {version.entrant: version for version in self._versions.values()}
        self._leaders = [self._versions[bot.name] for bot in self._standings.bots if bot.rated]

    @cached_property
    def pages(self) -> dict[str, Callable[[str], str]]:
        """By path: what makes the page from its path."""
        pages: dict[str, Callable[[str], str]] = {
            "index.html": self._first_page,
            "games.html": self._games,
            "standings.json": lambda _: report.as_json(self._standings),
            "standings.csv": lambda _: report.as_csv(self._standings),
        }
        if len(self._leaders) > GRID_OF_FIGURES:
            pages["head-to-head.html"] = self._grid
        for part in game_list.part_numbers(self.store):
            pages[f"game-list/{part}.js"] = partial(self._game_list, part)
        for place, bot in enumerate(profiles(self.store, self._versions)):
            pages[f"bots/{bot.current.stem}.html"] = partial(self._bot, bot, place < CHARTED_BOTS)
            pages[f"badges/{bot.current.stem}.svg"] = partial(self._badge, bot)
        return pages

    @cached_property
    def selection(self) -> Selection:
        return select(self.store, self._wanted, list(self._entrants))

    @cached_property
    def _replayed(self) -> Container[int]:
        return range(self.store.game_count) if self.stamp else set(self.selection.replayed)

    @cached_property
    def _featured(self) -> list[game_list.Listed]:
        """Games that count and have a replay, the latest first."""
        numbers = newest(self.store) if self.stamp else self.selection.replayed
        return [game for game in map(self._listed, numbers) if game.counted.counts]

    def take_history_from(self, earlier: "LeaguePages") -> None:
        """Each of its points rates the games anew, which a few more games are not worth."""
        points, is_same = earlier._points, earlier.store.entrants == self.store.entrants
        if is_same and points and points[-1].games <= self._tally.games <= points[-1].games * STALE:
            self._points = points

    @property
    def _history(self) -> list[Point]:
        self._points = self._points or history(self.store, self._tally)
        return self._points

    @cached_property
    def _survey(self) -> Survey:
        return Survey(self.store, start=max(0, self.store.game_count - SURVEYED_GAMES))

    @cached_property
    def _surveyed(self) -> int:
        return self.store.count_games(max(0, self.store.game_count - SURVEYED_GAMES))

    def _render(self, template: str, path: str, **values: object) -> str:
        return render(
            template,
            path,
            league=self._standings.league,
            stamp=self.stamp,
            standings=self._standings,
            headline=self._headline,
            versions=self._versions,
            entrants=self._entrants,
            replayed=self._replayed,
            selection="" if self.stamp else self.selection.statement,
            **values,
        )

    def _first_page(self, path: str) -> str:
        standings, leaders, schedule = self._standings, self._leaders, self.store.league.format
        curves = [rating_charts.curve_of(bot, bot.name, self._history) for bot in leaders]
        return self._render(
            "standings.html",
            path,
            draw=self.store.league,
            warnings=list(report.warnings(standings)),
            model_usage=report.model_usage(standings),
            usage_headers=report.USAGE_HEADERS,
            scale=IntervalAxis(standings.bots, self._headline),
            wide_history=rating_charts.chart(curves, self._order, 880, 320),
            narrow_history=rating_charts.chart(curves, self._order, 350, 300),
            grid=charts.grid_of_figures(leaders[:GRID_OF_FIGURES]),
            has_full_grid="head-to-head.html" in self.pages,
            seats=charts.seat_worth(standings.seats),
            games=self._featured,
            schedule=explanations.SCHEDULES.get(schedule, schedule),
            fewer_wins=explanations.above_with_fewer_wins([b for b in leaders if b.standing.rank]),
            built=datetime.now(UTC),
        )

    def _grid(self, path: str) -> str:
        shown = self._leaders[:GRID_OF_DOTS]
        grid, cells = charts.grid_of_dots(shown), charts.cells_in_words(shown)
        return self._render("grid.html", path, grid=grid, cells=cells, shown=shown)

    def _games(self, path: str) -> str:
        return self._render(
            "games.html",
            path,
            games=self._featured,
            part_count=len(game_list.part_numbers(self.store)),
            fault_kinds=sorted({kind for bot in self._tally.bots for kind in bot.faults}),
            has_disqualified=bool(disqualified_in(self.store)),
        )

    def _game_list(self, part: int, _: str) -> str:
        return game_list.part(self.store, part, self._replayed)

    def _badge(self, bot: Profile, path: str) -> str:
        return render("badge.svg", path, badge=self._badge_of(bot))

    def _badge_of(self, bot: Profile) -> Badge:
        return badge_of(bot.current.standing, self._standings, self._headline)

    def _bot(self, bot: Profile, is_charted: bool, path: str) -> str:
        games = self._games_of(bot)
        rivals = (each for each in self._leaders if each.standing.rank and each != bot.current)
        rival = next(rivals, None)
        return self._render(
            "bot.html",
            path,
            profile=bot,
            badge=self._badge_of(bot),
            play=self._play_of(bot),
            rival=rival,
            contrast=rival and self._contrast(bot.current, rival),
            worst=self._worst_turns(bot, [game.result.game for game in games]),
            surveyed=self._surveyed,
            most_opponents=OPPONENTS_LISTED,
            history=self._history_of(bot) if is_charted else "",
            games=games,
        )

    def _listed(self, number: int) -> game_list.Listed:
        result = self.store.game(number).result
        return game_list.Listed(result, self._counted(result))

    def _games_of(self, bot: Profile) -> list[game_list.Listed]:
        own = {version.entrant for version in bot.versions}
        games = {game.result.game: game for game in self._featured if game.counts_for(own)}
        games |= {n: self._listed(n) for n in self.selection.latest[bot.current.entrant]}
        return [games[number] for number in sorted(games, reverse=True)]

    def _worst_turns(self, bot: Profile, games: list[int]) -> list[Slip]:
        games = [number for number in games if number in self._replayed]
        reviews = self.other_reviews | cached_reviews(self.store, games)
        found = (slip for number in games if number in reviews for slip in slips(reviews[number]))
        return worst([slip for slip in found if slip.entrant == bot.current.entrant])

    def _play_of(self, bot: Profile) -> list[Section]:
        """A bot names its own counters, so they are as private as its notes."""
        survey = self._survey
        own = bot_stats(survey, bot.name, {bot.current.entrant})
        if not own.means:
            return []
        if not self._wanted.notes:
            own = replace(own, counters={})
        league = (self.store.league.name, survey.league_games, survey.places, survey.measures)
        return list(sections(Stats(*league, [own], None)))

    def _contrast(self, bot: Version, rival: Version) -> Sheet:
        found = contrasts(self._survey, {bot.entrant}, {rival.entrant})
        return side_by_side(self._survey.places, found, [bot.name, rival.name])

    def _history_of(self, bot: Profile) -> Markup:
        curves = [
            rating_charts.curve_of(each, each.standing.version[:7], self._history)
            for each in bot.versions
        ]
        return rating_charts.chart(curves, self._order, charts.WIDTH, 230)
