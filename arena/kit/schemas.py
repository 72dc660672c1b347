"""JSON Schemas, made from the types that write messages and reports, and read the files."""

from typing import Any

import msgspec

from arena.config.league_file import BotFile, LeagueFile
from arena.engine.core.phases import NAMES as PHASES
from arena.kit import schema_descriptions
from arena.kit.output_descriptions import OUTPUTS
from arena.kit.vectors import Vector
from arena.protocol.messages import PROTOCOL, Chances, Ready, Reply, Request, Stop

Schema = dict[str, Any]

DIALECT = "https://json-schema.org/draft/2020-12/schema"


def protocol_schema() -> Schema:
    """Objects stay open, since later versions may add fields."""
    lines = (Request, Ready, Reply, Chances, Stop)
    (requests, *answers), types = msgspec.json.schema_components(lines)
    _describe(types, schema_descriptions.PROTOCOL)
    types["TurnView"]["properties"]["phase"]["enum"] = list(PHASES)
    return {
        "$schema": DIALECT,
        "title": f"Istanbul Arena bot protocol, version {PROTOCOL}",
        "description": "One line, to a bot or from it. Places are numbers; seats count from 0.",
        "anyOf": [*requests["anyOf"], *answers],
        "$defs": types,
    }


def league_schema() -> Schema:
    schema = _file_schema(LeagueFile, "Istanbul Arena league file", schema_descriptions.LEAGUE)
    kinds = [{"required": [key]} for key in ("plugin", "command", "path", "from")]
    schema["$defs"]["BotEntry"]["oneOf"] = kinds
    return schema


def bot_schema() -> Schema:
    return _file_schema(BotFile, "Istanbul Arena bot.toml", schema_descriptions.BOT)


def output_schema(root: type, title: str) -> Schema:
    """Objects stay open, since later releases may add keys."""
    _, types = msgspec.json.schema_components((root,))
    texts = schema_descriptions.PROTOCOL | OUTPUTS
    _describe(types, {name: texts[name] for name in texts.keys() & types.keys()})
    for table in types.values():
        for key, field in table["properties"].items():
            if field.pop("default", msgspec.UNSET) is not msgspec.UNSET:
                table["required"].append(key)  # A default is written out too.
    if root is Vector:
        _show_every_hand(types)
    top = types.pop(root.__name__)
    top.pop("description", None)
    return {"$schema": DIALECT, **top, "title": title, "$defs": types}


def _show_every_hand(types: dict[str, Schema]) -> None:
    """Makes a view's schema that of a position, as `vectors.position` does to the view."""

    def take(name: str, key: str) -> Schema:
        types[name]["required"].remove(key)
        field: Schema = types[name]["properties"].pop(key)
        return field

    view, player = types["View"], types["PlayerView"]
    take("View", "seat")
    view["description"] = "A position: a view that belongs to no seat, and shows every hand."
    view["properties"]["ranks"] = msgspec.json.schema(list[int]) | {
        "description": "By seat. Only once the game is over."
    }
    player["properties"]["hand"] = take("View", "hand")
    player["properties"]["guild_hand"] = take("MochaView", "guild_hand")
    player["required"].append("hand")


def _file_schema(root: type, title: str, texts: schema_descriptions.Descriptions) -> Schema:
    _, types = msgspec.json.schema_components((root,))
    _describe(types, texts)
    for table in types.values():
        table["properties"] = {key: _as_toml(field) for key, field in table["properties"].items()}
    top = types.pop(root.__name__)
    return {"$schema": DIALECT, **top, "title": title} | ({"$defs": types} if types else {})


def _describe(types: dict[str, Schema], texts: schema_descriptions.Descriptions) -> None:
    """Raises KeyError for a text whose field is gone."""
    for name, fields in texts.items():
        for field, text in fields.items():
            types[name]["properties"][field]["description"] = text


def _as_toml(field: Schema) -> Schema:
    """TOML has no null: a key that may be None in Python is just left out."""
    field = dict(field)
    if field.get("default") is None or "$ref" in field:
        field.pop("default", None)
    choices = [choice for choice in field.pop("anyOf", []) if choice != {"type": "null"}]
    if len(choices) > 1:
        return {"anyOf": choices} | field
    return choices[0] | field if choices else field
