from pathlib import Path
from typing import Annotated

import typer

from arena.errors import BadInputError
from arena.terminal.messages import say


def init(
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="[DIR]", help="Where to write it. Default: here.", show_default=False
        ),
    ] = Path(),
) -> None:
    """Write a commented league.toml that runs as it is."""
    import shlex

    from arena.league import TEMPLATE

    path = folder / "league.toml"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(TEMPLATE.read_bytes())
    except (FileExistsError, NotADirectoryError):
        problem = f"{path} already exists" if folder.is_dir() else f"{folder} is not a folder"
        raise BadInputError(f"{problem}. Nothing was written; name another folder.") from None
    say(f"Wrote {path}. To play it: arena run {shlex.quote(str(path))}")
