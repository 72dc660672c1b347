import sys
from typing import Annotated

import typer

from arena.cli import options
from arena.config.flags import Flags
from arena.terminal.streams import while_read


@options.shared(seed=options.Seed, players=options.Players, expansions=options.Expansions)
def vectors(
    flags: Flags,
    games: Annotated[int, typer.Option("--games", metavar="N", min=1, help="Games to play.")] = 4,
) -> None:
    """Print test vectors for a port of the rules, as JSON Lines.

    Without --players or --expansions, the games go through all table sizes or all expansions.
    """
    from arena.kit import vectors as kit
    from arena.run.config_file import read_config
    from arena.run.spec import spec_of

    game = spec_of(read_config(flags), flags, default_players=2).game
    chosen = None if flags.expansions is None else game.expansions
    sys.stdout.buffer.writelines(
        while_read(kit.vectors(kit.variants(flags.players, chosen), games, flags.seed or 0))
    )
