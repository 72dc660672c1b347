"""From a results folder to a site."""

import os
from collections import defaultdict
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from markupsafe import Markup
from msgspec.structs import replace

from arena.errors import BadInputError
from arena.review.cache import cached_reviews
from arena.review.types import Slip, slips, worst
from arena.site import charts, explanations, game_list, rating_charts
from arena.site.badge import badge_of
from arena.site.bot_profiles import Profile, for_the_public, profiles, versions_by_label
from arena.site.interval_axis import IntervalAxis
from arena.site.output_folder import replacing
from arena.site.pages import Pages
from arena.site.replay_page import replay_of
from arena.site.replay_selection import Selection, Wanted, select
from arena.site.review_graph import graph_of
from arena.site.verdict import verdict_of
from arena.standings import report
from arena.standings.headline import Headline
from arena.standings.history import history
from arena.standings.updater import read_standings, read_tally
from arena.stats import Stats, Survey, bot_stats
from arena.stats.report import Section, sections
from arena.store import Store
from arena.terminal import wording

GRID_OF_FIGURES = 10  # leaders, on the first page
GRID_OF_DOTS = 100  # leaders, on a page of their own
CHARTED_BOTS = 100  # drawing is slow, so only the leaders' pages get a chart
OPPONENTS_LISTED = 100
SURVEYED_GAMES = 10_000  # the latest; statistics of play read every move


def write_site(store: Store, out: Path, wanted: Wanted) -> Selection:
    if store.folder.resolve().is_relative_to(os.path.realpath(out)):
        raise BadInputError(
            f"{out} holds the results, which are not for the public. Give --out another folder."
        )
    for number in wanted.games:
        store.game(number)  # refuses a wrong number before any work is done
    with replacing(out, store.league.id) as draft:
        site = _Site(store, draft, wanted)
        site.write_standings()
        site.write_bots()
        site.write_games()
    return site.selection


class _Site:
    def __init__(self, store: Store, folder: Path, wanted: Wanted) -> None:
        self.store = store
        self.publish_notes = wanted.notes
        self.standings = for_the_public(read_standings(store))
        self.headline, self.order = Headline(self.standings), self.standings.rating.order
        self.tally = read_tally(store)
        self.history = history(store, self.tally)
        self.versions = versions_by_label(store, self.standings, self.tally)
        self.selection = select(store, wanted, [each.entrant for each in self.versions.values()])
        self.result = cache(lambda number: store.game(number).result)
        self.replayed = [self.result(number) for number in self.selection.replayed]
        self.reviews = cached_reviews(store, self.selection.replayed)
        self.pages = Pages(
            folder,
            standings=self.standings,
            headline=self.headline,
            versions=self.versions,
            entrants={version.entrant: version for version in self.versions.values()},
            replayed=set(self.selection.replayed),
            selection=self.selection.statement,
        )
        self.pages.copy_static_files()

    def write_standings(self) -> None:
        standings = self.standings
        leaders = [self.versions[bot.name] for bot in standings.bots if bot.rated]
        curves = [rating_charts.curve_of(bot, bot.standing.name, self.history) for bot in leaders]
        schedule = self.store.league.format
        has_full_grid = len(leaders) > GRID_OF_FIGURES
        self.pages.render(
            "standings.html",
            "index.html",
            warnings=list(report.warnings(standings)),
            model_usage=report.model_usage(standings),
            usage_headers=report.USAGE_HEADERS,
            scale=IntervalAxis(standings.bots, self.headline),
            wide_history=rating_charts.chart(curves, self.order, 880, 320),
            narrow_history=rating_charts.chart(curves, self.order, 350, 300),
            grid=charts.grid_of_figures(leaders[:GRID_OF_FIGURES]),
            has_full_grid=has_full_grid,
            seats=charts.seat_worth(standings.seats),
            games=self.replayed,
            schedule=explanations.SCHEDULES.get(schedule, schedule),
            fewer_wins=explanations.above_with_fewer_wins([b for b in leaders if b.standing.rank]),
            built=datetime.now(UTC),
        )
        if has_full_grid:
            shown = leaders[:GRID_OF_DOTS]
            grid = charts.grid_of_dots(shown)
            self.pages.render("grid.html", "head-to-head.html", grid=grid, shown=shown)
        self.pages.write("standings.json", report.as_json(standings))
        self.pages.write("standings.csv", report.as_csv(standings))

    def write_bots(self) -> None:
        surveyed = min(SURVEYED_GAMES, self.store.game_count)
        survey = Survey(self.store, start=self.store.game_count - surveyed)
        slips_of: dict[int, list[Slip]] = defaultdict(list)
        for review in self.reviews.values():
            for slip in slips(review):
                slips_of[slip.entrant].append(slip)
        for place, bot in enumerate(profiles(self.store, self.versions)):
            stem = bot.current.stem
            badge = badge_of(bot.current.standing, self.standings, self.headline)
            self.pages.render("badge.svg", f"badges/{stem}.svg", badge=badge)
            self.pages.render(
                "bot.html",
                f"bots/{stem}.html",
                profile=bot,
                badge=badge,
                play=self._play_of(bot, survey),
                worst=worst(slips_of[bot.current.entrant]),
                surveyed=surveyed,
                most_opponents=OPPONENTS_LISTED,
                history=self._history_of(bot) if place < CHARTED_BOTS else "",
                games=[self.result(number) for number in self._games_of(bot)],
            )

    def write_games(self) -> None:
        written = 0
        for part in game_list.parts(self.store, set(self.selection.replayed)):
            self.pages.write(f"game-list/{written}.js", part)
            written += 1
        self.pages.render("games.html", "games.html", games=self.replayed, part_count=written)
        for number in self.selection.replayed:
            game = self.store.game(number)
            seats = game.result.seats
            replay = replay_of(game, self.store.notes(number) if self.publish_notes else ())
            review = self.reviews.get(number) if replay.board else None
            self.pages.render(
                "replay.html",
                f"games/{number}.html",
                game=game.result,
                variant=wording.variant(replace(self.standings.game, players=(len(seats),))),
                verdict=verdict_of(game.result),
                seats_by_rank=sorted(enumerate(seats), key=lambda pair: pair[1].rank),
                replay=replay,
                graph=review and graph_of(review, replay.turns),
                logs=self.store.logs(number) if self.publish_notes else (),
            )

    def _play_of(self, bot: Profile, survey: Survey) -> list[Section]:
        """A bot names its own counters, so they are as private as its notes."""
        own = bot_stats(survey, bot.name, {bot.current.entrant})
        if not own.means:
            return []
        if not self.publish_notes:
            own = replace(own, counters={})
        league = (self.store.league.name, self.store.game_count, survey.places, survey.measures)
        return list(sections(Stats(*league, [own], None)))

    def _history_of(self, bot: Profile) -> Markup:
        curves = [
            rating_charts.curve_of(each, each.standing.version[:7], self.history)
            for each in bot.versions
        ]
        return rating_charts.chart(curves, self.order, charts.WIDTH, 230)

    def _games_of(self, bot: Profile) -> list[int]:
        own = {version.entrant for version in bot.versions}
        games = set(self.selection.latest[bot.current.entrant])
        games.update(g.game for g in self.replayed if any(s.entrant in own for s in g.seats))
        return sorted(games, reverse=True)
