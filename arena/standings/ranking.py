"""From a tally to standings: the league's rating and the batch fit, in the order of one."""

import itertools
import math
from typing import Protocol

from msgspec.structs import replace

from arena.rating import batch, comparisons
from arena.rating.plackett_luce import renumbered
from arena.rating.settings import RatingSettings
from arena.standings.scale import anchors_among
from arena.standings.tally import Tally
from arena.standings.types import BotStanding, HeadToHead, SeatStanding, Standings, labels
from arena.store import Entrant, League

CLEAR_LEAD = 2.5  # sigmas; at 2, four wins out of four would do


class Facts(Protocol):
    """What a store says beside its games."""

    league: League
    entrants: list[Entrant]
    block_count: int
    game_count: int

    @property
    def rules_versions(self) -> list[str]: ...


def standings_of(store: Facts, tally: Tally, rating: RatingSettings) -> Standings:
    entrants, names = store.entrants, labels(store.entrants)
    rows = [_row(bot, names[bot.id], tally) for bot in entrants]
    # The fit's cost is cubic in its bots, so it gets only those that it can say something of.
    rated = [bot.id for bot in entrants if tally.bots[bot.id].rated]
    results, fit_names = renumbered(tally.results, rated), [names[bot] for bot in rated]
    compared = [place for place, bot in enumerate(rated) if entrants[bot].ranked]
    meetings = comparisons.meetings(results, len(rated))
    anchors = anchors_among((entrants[bot] for bot in rated), store.league)
    by_the_scale = [comparisons.Meeting(*pair, 0, 0, 0, 0) for pair in itertools.pairwise(anchors)]
    groups = comparisons.linked_groups([*meetings, *by_the_scale], compared)
    seats = []
    if rated:
        fit = batch.fit(results, len(rated), field=compared, anchors=anchors)
        seats = [_seat(worth, tally) for worth in fit.seats]
        contenders = [place for place in compared if not entrants[rated[place]].reference]
        fitted = _with_fit([rows[bot] for bot in rated], fit, contenders)
        for place, (bot, row) in enumerate(zip(rated, fitted, strict=True)):
            rows[bot] = replace(row, provisional=False) if place in anchors else row
    order = sorted(entrants, key=lambda bot: _precedence(rows[bot.id], rating))
    active = [rows[bot.id] for bot in order if bot.ranked]
    return Standings(
        league=store.league.name,
        games=tally.games,
        bots=_with_ranks(active, rating),
        unranked=[rows[bot.id] for bot in order if not bot.ranked],
        blocks=tally.blocks,
        planned_blocks=tally.blocks + max(store.league.blocks - store.block_count, 0),
        capped=tally.capped,
        game=store.league.game,
        clock=store.league.clock,
        rules=store.rules_versions,
        rating=rating,
        groups=[[fit_names[bot] for bot in group] for group in groups],
        seats=seats,
        head_to_head=[
            HeadToHead(fit_names[a], fit_names[b], *counts) for a, b, *counts in meetings
        ],
        faulted=tally.faulted,
        void=tally.void,
        seed=store.league.seed,
        taken_out=store.game_count - tally.games,
        scale=store.league.scale if anchors else None,
    )


def _precedence(bot: BotStanding, rating: RatingSettings) -> tuple[bool, float, float, str]:
    """Mu and Elo are compared rounded, so that no rank hangs on a float's last digits."""
    if bot.mu is None or bot.score is None or bot.elo is None:
        return True, 0.0, 0.0, bot.name
    if rating.order == "trueskill":
        return False, -round(bot.mu / rating.beta, 7), 0.0, bot.name
    return False, -bot.elo if rating.order == "elo" else 0.0, -bot.score, bot.name


def _with_ranks(rows: list[BotStanding], rating: RatingSettings) -> list[BotStanding]:
    places = [place for place, row in enumerate(rows) if row.rated and not row.reference]
    if places and rating.order == "trueskill":
        rows.insert(places[0], rows.pop(places[_leader([rows[place] for place in places])]))
    ranks = itertools.count(1)
    return [
        _with_rank(row, next(ranks), rating) if row.rated and not row.reference else row
        for row in rows
    ]


def _leader(by_mu: list[BotStanding]) -> int:
    """A bot with few games leads only if it is clearly ahead of the best of those with enough."""
    enough = min(batch.PROVISIONAL_BLOCKS, max(bot.blocks for bot in by_mu) / 2)
    proven = next(bot for bot in by_mu if bot.blocks >= enough)

    def may_lead(bot: BotStanding) -> bool:
        lead = (bot.mu or 0.0) - (proven.mu or 0.0)
        return bot is proven or lead > CLEAR_LEAD * math.hypot(bot.sigma or 0, proven.sigma or 0)

    return next(place for place, bot in enumerate(by_mu) if may_lead(bot))


def _with_rank(row: BotStanding, rank: int, rating: RatingSettings) -> BotStanding:
    if rating.order != "trueskill":
        return replace(row, rank=rank)
    best, worst = min(row.best_rank or rank, rank), max(row.worst_rank or rank, rank)
    return replace(row, rank=rank, best_rank=best, worst_rank=worst)


def _row(entrant: Entrant, name: str, tally: Tally) -> BotStanding:
    skill, totals = tally.skills[entrant.id], tally.bots[entrant.id]
    return BotStanding(
        rank=None,
        name=name,
        mu=skill.mu if totals.rated else None,
        sigma=skill.sigma if totals.rated else None,
        score=skill.score if totals.rated else None,
        games=totals.games,
        wins=totals.wins,
        faults=sum(totals.faults.values()),
        think_ms=round(totals.think_us / max(totals.decisions, 1) / 1000, 3),
        slowest_ms=totals.slowest_us / 1000,
        version=entrant.version,
        owner=entrant.owner,
        status=entrant.status,
        reason=entrant.reason,
        faults_by_kind=dict(sorted(totals.faults.items())),
        rubies_from=dict(sorted(totals.rubies_from.items())),
        rated=totals.rated,
        id=entrant.roster_id,
        admitted=entrant.admitted.kind if entrant.admitted else None,
        admitted_after=entrant.admitted.block if entrant.admitted else None,
        decisions=totals.decisions,
        tokens=totals.counters.get("tokens"),
        retries=totals.counters.get("retries"),
        fallbacks=totals.counters.get("fallbacks"),
        reference=entrant.reference,
        anchor=entrant.anchor,
    )


def _with_fit(rows: list[BotStanding], fit: batch.Fit, compared: list[int]) -> list[BotStanding]:
    figures = zip(fit.elo.tolist(), fit.error.tolist(), fit.blocks.tolist(), strict=True)
    rows = [
        replace(
            row,
            **_elo_range(elo, error),
            provisional=blocks < batch.PROVISIONAL_BLOCKS,
            blocks=blocks,
        )
        for row, (elo, error, blocks) in zip(rows, figures, strict=True)
    ]
    if compared:
        for bot, prospect in zip(compared, comparisons.prospects(fit, compared), strict=True):
            rows[bot] = replace(rows[bot], **prospect._asdict())
    return rows


def _seat(worth: batch.SeatWorth, tally: Tally) -> SeatStanding:
    table = tally.tables[worth.players]
    elo = _elo_range(worth.elo, worth.error)
    return SeatStanding(worth.players, worth.seat, table.games, table.wins[worth.seat], **elo)


def _elo_range(elo: float, error: float) -> dict[str, float]:
    reach = batch.Z_95 * error
    figures = {"elo": elo, "elo_low": elo - reach, "elo_high": elo + reach}
    return {key: round(value, 1) + 0.0 for key, value in figures.items()}  # + 0.0: never -0.0
