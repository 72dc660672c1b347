from typing import Annotated, Literal

import typer


def schema(
    subject: Annotated[
        Literal["protocol", "league", "bot"],
        typer.Argument(help="The bot protocol, the league file, or bot.toml."),
    ],
) -> None:
    """Print a JSON Schema, for editors and validators."""
    from arena.kit.schemas import schema_text

    print(schema_text(subject), end="")
