import json
from pkgutil import resolve_name
from typing import Annotated, Literal

import typer

# By name: what makes the schema, and what it describes. `arena --help` must import none of them.
INPUTS = {
    "protocol": ("arena.kit.schemas:protocol_schema", "Every line to or from a bot"),
    "league": ("arena.kit.schemas:league_schema", "A league file"),
    "bot": ("arena.kit.schemas:bot_schema", "A `bot.toml`"),
}
# By name: the type that a command writes, and how to get that output.
OUTPUTS = {
    "check": ("arena.check.json_report:CheckReport", "`arena check --format json`"),
    "rate": ("arena.rate.result:Ratings", "`arena rate --format json`"),
    "stats": ("arena.stats.json_report:StatsReport", "`arena stats --format json`"),
    "solve": ("arena.solve.report:SolveReport", "`arena solve --format json`"),
    "tune": ("arena.tune.result:Result", "`arena tune --report FILE.json`"),
    "gate": ("arena.gate.verdict:Verdict", "`arena gate --report FILE.json`"),
    "vectors": ("arena.kit.vectors:Vector", "A line of `arena vectors`"),
    "audit": ("arena.audit.findings:Audit", "`arena audit --format json`"),
    "leaderboard": ("arena.standings.types:Standings", "`arena leaderboard --format json`"),
    "games": ("arena.replay.game_list:ListedGame", "A line of `arena games --format jsonl`"),
    "review": ("arena.review.json_report:GameReview", "`arena review DIR GAME --format json`"),
    "review-summary": (
        "arena.review.json_report:ReviewSummary",
        "`arena review DIR --format json`",
    ),
    "export": ("arena.export.jsonl:Decision", "A line of `arena export --out FILE.jsonl`"),
    "site": ("arena.site.related_sites:Card", "The `league.json` of `arena site`"),
}
SUBJECTS = INPUTS | OUTPUTS


def schema_text(subject: str) -> str:
    from arena.kit.schemas import output_schema

    name, title = SUBJECTS[subject]
    source = resolve_name(name)
    made = source() if subject in INPUTS else output_schema(source, title.replace("`", ""))
    return json.dumps(made, indent=2) + "\n"


def schema(
    subject: Annotated[
        Literal[tuple(SUBJECTS)],  # type: ignore[valid-type]
        typer.Argument(help="The name of the schema."),
    ],
) -> None:
    """Print the JSON Schema of the protocol, a file or an output."""
    print(schema_text(subject), end="")
