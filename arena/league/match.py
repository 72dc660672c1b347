"""A match: a league whose bots and settings come from the command line."""

import itertools
from collections.abc import Sequence
from pathlib import Path

from arena.config.flags import Flags
from arena.config.league_file import MAX_BLOCKS
from arena.entrants.command_line_bots import find_bots
from arena.errors import BadInputError
from arena.league.setup import Setup, usual_seats
from arena.rating.settings import RatingSettings
from arena.run.config_file import read_config
from arena.run.spec import spec_of
from arena.schedule.formats import SAMPLED
from arena.standings.scale import scale_of, why_no_scale


def load_match(bots: Sequence[str], games: int, flags: Flags) -> Setup:
    if len(bots) < 2:
        raise BadInputError("A match needs at least two bots. Add another, such as greedy.")
    file = read_config(flags)
    found = find_bots(bots, flags.with_untracked)
    has_anchors = any(bot.entry.anchor for bot in found)
    spec = spec_of(file, flags, usual_seats(len(bots), has_anchors)).with_bots(found)
    on_scale = has_anchors and scale_of(spec.game) is not None
    names = [entry.name for entry in spec.entries]
    return Setup.of(
        spec.with_default_out("-vs-".join(names[:3]).replace(":", "-")),
        path=flags.config or Path("The command"),
        keeps_code=True,
        name=" vs ".join(names),
        seed=flags.seed,
        ladder=False,
        format=SAMPLED,  # Unlike a round-robin, it can stop after any block.
        blocks=_blocks(games, spec.game.players),
        rating=RatingSettings(order="elo" if on_scale else "trueskill"),
        warnings=(why_no_scale(spec.game),) if has_anchors and not on_scale else (),
        challenger=None,
        seats_follow_field=file.game.players is None,
        from_file=False,
    )


def _blocks(games: int, sizes: Sequence[int]) -> int:
    """A block has a game for each seat, and the table sizes take turns."""
    turns, rest = divmod(games, sum(sizes))
    more = sum(played < rest for played in itertools.accumulate(sizes, initial=0))
    if (blocks := turns * len(sizes) + more) > MAX_BLOCKS:
        raise BadInputError(f"--games: that is over the limit of {MAX_BLOCKS:,} blocks.")
    return blocks
