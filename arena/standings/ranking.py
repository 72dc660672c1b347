"""From a tally to standings: the online rating and the batch fit, in the order of one."""

from msgspec.structs import replace

from arena.rating import batch, comparisons
from arena.rating.plackett_luce import renumbered
from arena.rating.settings import RatingSettings
from arena.standings.tally import Tally
from arena.standings.types import BotStanding, HeadToHead, SeatStanding, Standings, labels
from arena.store import Entrant, Store


def standings_of(store: Store, tally: Tally, rating: RatingSettings) -> Standings:
    entrants, names = store.entrants, labels(store.entrants)
    rows = [_row(bot, names[bot.id], tally) for bot in entrants]
    # The fit's cost is cubic in its bots, so it gets only those that it can say something of.
    rated = [bot.id for bot in entrants if tally.bots[bot.id].rated]
    results, fit_names = renumbered(tally.results, rated), [names[bot] for bot in rated]
    compared = [place for place, bot in enumerate(rated) if entrants[bot].ranked]
    meetings = comparisons.meetings(results, len(rated))
    groups = comparisons.linked_groups(meetings, compared)
    seats = []
    if rated:
        fit = batch.fit(results, len(rated), field=compared)
        seats = [_seat(worth, tally) for worth in fit.seats]
        for bot, row in zip(
            rated, _with_fit([rows[bot] for bot in rated], fit, compared), strict=True
        ):
            rows[bot] = row
    order = sorted(entrants, key=lambda bot: _precedence(rows[bot.id], rating))
    ranked = [rows[bot.id] for bot in order if bot.ranked]
    return Standings(
        league=store.league.name,
        games=tally.games,
        bots=[replace(row, rank=rank) for rank, row in enumerate(ranked, 1)],
        unranked=[rows[bot.id] for bot in order if not bot.ranked],
        blocks=tally.blocks,
        planned_blocks=max(store.league.blocks, tally.blocks),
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
    )


def _precedence(bot: BotStanding, rating: RatingSettings) -> tuple[bool, float, float, str]:
    """Elo is compared as it is published, so that rounding errors decide no rank."""
    elo = bot.elo if rating.order == "elo" and bot.elo is not None else 0.0
    return not bot.rated, -elo, -bot.score, bot.name


def _row(entrant: Entrant, name: str, tally: Tally) -> BotStanding:
    skill, totals = tally.skills[entrant.id], tally.bots[entrant.id]
    return BotStanding(
        rank=None,
        name=name,
        mu=skill.mu,
        sigma=skill.sigma,
        score=skill.score,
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
