"""Writes the C engine's constants and tables from the Python engine, which is their one source.

    python bots/c_engine/generate_tables.py

Run it after any change to a price, a stand-in, the numbering or the rules version.
"""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from arena.engine import EXPANSIONS, RULES_VERSION, Game, layouts, numbering
from arena.engine.base import cards as base_cards
from arena.engine.base import constants as base
from arena.engine.base import markets, places, ruby_tracks
from arena.engine.bazaar import constants as bazaar
from arena.engine.core import board, components, goods, phases, state, steps
from arena.engine.core.variant import Variant
from arena.engine.expansions import BOXES, fixed_layouts
from arena.engine.kebab import shop
from arena.engine.letters import constants as letters
from arena.engine.letters import effects, kiosk, seals
from arena.engine.letters.cards import LETTERS_CARDS, EffectCard
from arena.engine.letters.expansion import LETTER_DECKS
from arena.engine.mocha import cards as mocha_cards
from arena.engine.mocha import constants as mocha
from arena.engine.mocha import guild, tavern
from arena.engine.mocha.expansion import GUILD_DECK
from arena.engine.pegasus import depot
from arena.engine.revisions import CURRENT, LATEST
from arena.engine.setup import variant_of

FOLDER = Path(__file__).parent
NOTICE = "// Generated from the Python engine by generate_tables.py.\n// clang-format off"
WIDTH = 100
LONG_RUN = 7  # of a rule with this many actions, only the first gets a constant
MOST_COPIES = 7  # of one kind: an ist_hand counts in three bits
MOST_KINDS = 32  # the size of an ist_set
SEATS = range(base.MAX_PLAYERS + 1)
STEPS = [steps.STEPS[name] for name in numbering.STEP_NAMES]
TRACKS = [track for box in BOXES for track in box.tracks]
MARKETS = (markets.LARGE_MARKET, markets.SMALL_MARKET)
EFFECT_FIELDS = (
    *("pay_lira", "pay_goods", "pay_letters", "lira", "any_goods", "plain_goods"),
    *("mixed_pairs", "cards", "letters", "deliveries", "assistants"),
)
MOMENTS = (
    *("FREE", "FOR_THE_MOVE", "FOR_THE_FEE", "FOR_THE_ACTION", "AFTER_THE_ACTION"),
    "AFTER_A_ROLL",
)

Table = tuple[str, str]  # a declaration, and its value


def symbol(name: str) -> str:
    return re.sub(r"\W+", "_", name.replace("'", "")).upper()


def literal(value: object) -> str:
    """Strings are C source already; see `quoted`."""
    if isinstance(value, dict):
        return literal([f".{key} = {literal(part)}" for key, part in value.items() if part])
    if isinstance(value, list | tuple):
        return f"{{{', '.join(map(literal, value)) or '0'}}}"
    return str(value).lower() if isinstance(value, bool) else str(value)


def quoted(names: Iterable[str]) -> list[str]:
    return [f'"{name}"' for name in names]


def block(items: Iterable[str]) -> str:
    """Items between braces, as many to a line as fit."""
    lines = ["   "]
    for item in items:
        if len(lines[-1]) + len(item) + 2 > WIDTH and lines[-1].strip():
            lines.append("   ")
        lines[-1] += f" {item},"
    wrapped = [textwrap.fill(line, WIDTH, subsequent_indent=" " * 8) for line in lines]
    return "\n".join(["{", *wrapped, "}"])


def enum(comment: str, prefix: str, values: dict[str, int]) -> str:
    members = [f"IST_{prefix}{symbol(name)} = {value}" for name, value in values.items()]
    return f"// {comment}\nenum {block(members)};"


def counted(names: Iterable[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names)}


def bits(names: Iterable[str]) -> dict[str, int]:
    return {name: 1 << number for number, name in enumerate(names)}


def numbers_in(module: object) -> dict[str, int]:
    return {name: n for name, n in vars(module).items() if name.isupper() and type(n) is int}


def table(declaration: str, rows: Iterable[object]) -> Table:
    items = [literal(row) for row in rows]
    return declaration.replace("[]", f"[{len(items)}]", 1), block(items)


def counts(bundle: int) -> list[int]:
    return [goods.count(bundle, colour) for colour in range(goods.COLOURS)]


def variant(expansions: Sequence[str], players: int = base.MIN_PLAYERS) -> Variant:
    return variant_of(Game(players, expansions).settings, CURRENT)


def decks() -> list[tuple[int, ...]]:
    """In the order of the piles, and each as large as it ever is."""
    bonus = variant(EXPANSIONS).bonus_deck
    found = [
        deck.cards for deck in (bonus, GUILD_DECK, LETTER_DECKS[LATEST], kiosk.KIOSK_DECKS[LATEST])
    ]
    for cards in found:
        if max(cards) >= MOST_KINDS or max(map(cards.count, cards)) > MOST_COPIES:
            raise SystemExit(f"An ist_hand holds {MOST_KINDS} kinds, and {MOST_COPIES} of each.")
    return found


def constants() -> Iterator[str]:
    yield f'#define IST_RULES_VERSION "{RULES_VERSION}"'
    yield enum("Expansions", "", bits(EXPANSIONS))
    yield enum("Colours", "", counted([*goods.COLOUR_NAMES, "colours"]))
    on_cards = {
        "LIRA_FROM_CARD": base_cards.CARD_LIRA,
        "FAR_STEPS": base_cards.FAR_STEPS,
        "FARTHEST_STEPS": base_cards.FARTHEST_STEPS,
    }
    yield enum("The base game", "", numbers_in(base) | on_cards)
    yield enum("Mocha & Baksheesh", "", numbers_in(mocha))
    yield enum("Letters & Seals", "", numbers_in(letters))
    others = {
        "ERRAND_PRICE": shop.ERRAND_PRICE,
        "DEPOT_AT_START": sum(1 << face for face in depot.COVERED_AT_START),
        "DEPOT_CHOICE_FACE": depot.CHOICE_FACE,
    }
    yield enum("The other expansions", "", numbers_in(bazaar) | others)
    sizes = {
        "MAX_PLACES": board.MAX_PLACES,
        "MAX_NEUTRALS": max(map(len, base.NEUTRAL_MERCHANTS.values())),
        "MIN_GAMBLING_DISTANCE": layouts.MIN_GAMBLING_DISTANCE,
        "DETOUR": state.DETOUR,
        "MOST_SOLD": markets.MOST_SOLD,
        "DEMAND_TILES": len(base.LARGE_DEMAND),
        "PILE_CARDS": sum(map(len, decks())),
        "CARD_KINDS": len(numbering.CARD_NAMES),
        "TILE_KINDS": len(kiosk.TILE_NAMES),
        "STEP_COUNT": len(STEPS),
        "ACTION_COUNT": numbering.ACTION_COUNT,
    }
    yield enum("Sizes and distances", "", sizes)
    yield enum("Phases", "PHASE_", counted(phases.NAMES))
    yield enum("Who takes an action", "ACTOR_", counted(phases.ACTORS))
    yield enum("The turn's flags", "FLAG_", bits(numbering.FLAG_NAMES))
    yield enum("Bonus cards", "CARD_", counted(numbering.CARD_NAMES))
    yield enum("Kiosk tiles", "TILE_", counted(kiosk.TILE_NAMES))
    own_steps = {step.name: n for n, step in enumerate(STEPS) if not is_card(step)}
    yield enum("Steps", "STEP_", own_steps | {"guild 1": STEPS.index(guild.GUILD_CARDS[0])})
    actions = {
        steps.ACTION_NAMES[rule.first + option]: rule.first + option
        for rule in STEPS
        if isinstance(rule, steps.Rule)
        for option in range(rule.options if rule.options < LONG_RUN else 1)
    }
    yield enum(
        "Actions. Of a long run, such as the moves, only the first is named", "ACTION_", actions
    )


def is_card(step: steps.Step) -> bool:
    return isinstance(step, components.Card | guild.GuildCard)


def rule_name(step: steps.Step) -> str:
    """The C object with the step's rule. All Bonus cards share one, as do all Guild cards."""
    if is_card(step):
        return "ist_rule_card" if isinstance(step, components.Card) else "ist_rule_guild_card"
    return f"ist_rule_{symbol(step.name).lower()}"


def step_row(step: steps.Step) -> dict[str, object]:
    row: dict[str, object] = {"name": f'"{step.name}"', "rule": f"&{rule_name(step)}"}
    if isinstance(step, steps.Rule):
        row |= {"first": step.first, "options": step.options}
    if isinstance(step, steps.PlaceRule):
        row["first_option"] = board.FIRST_PLACE
    if isinstance(step, components.Card):
        row["first_option"] = step.options * step.id
    if isinstance(step, guild.GuildCard):
        row["first_option"] = step.number
    if isinstance(step, components.Place):
        row |= {"place": step.number, "is_free": step.is_free}
        row["entry"] = STEPS.index(step.entry) if step.entry else 0
    return row | {"automatic": step.automatic}


def effect_row(effect: effects.Effect) -> dict[str, object]:
    row: dict[str, object] = {field: getattr(effect, field) for field in EFFECT_FIELDS}
    return row | {"goods": effect.goods and counts(effect.goods)}


def card_row(card: components.Card) -> dict[str, object]:
    box = next(box for box in BOXES if card in box.cards)
    return {
        "expansion": "".join(f"IST_{symbol(name)}" for name in box.names),
        "repeats": isinstance(card, base_cards.Repeat) and card.place,
        "effect": isinstance(card, EffectCard) and effect_row(card.effects[LATEST]),
    }


def variant_row(expansions: Sequence[str]) -> dict[str, object]:
    rules, rows = variant(expansions), fixed_layouts(expansions)["first-game"]
    by_place = [rules.place(number) for number in rules.place_numbers]
    place_steps = {place.number: STEPS.index(place) for place in by_place}
    return {
        "rows": len(rows),
        "columns": len(rows[0]),
        "places": sum(1 << number for number in place_steps),
        "place_steps": [place_steps.get(number, 0) for number in range(board.MAX_PLACES + 1)],
        "cards": sum(1 << card for card in set(rules.bonus_deck.cards)),
        "tracks": len(rules.tracks),
        "ruby_targets": [
            (n >= base.MIN_PLAYERS and variant(expansions, n).ruby_target) or 0 for n in SEATS
        ],
        "spare_rubies": rules.spare_rubies,
    }


def gift(bundle: int, lira: int, coffee: int = 0) -> list[object]:
    return [counts(bundle), lira, coffee]


def exchange_row(card: guild.GuildCard) -> list[object]:
    if not isinstance(card, guild.Exchange):
        return [counts(0), gift(0, 0)]
    return [counts(card.pay), gift(card.gain, card.lira, card.coffee)]


def public_tables() -> Iterator[Table]:
    """Those that a bot's evaluation may want."""
    yield table("uint8_t ist_market_prices[][IST_MOST_SOLD + 1]", [m.prices for m in MARKETS])
    tiles = [[counts(tile) for tile in market.tiles] for market in MARKETS]
    yield table("uint8_t ist_demand_goods[][IST_DEMAND_TILES][IST_COLOURS]", tiles)
    yield table("uint8_t ist_baksheesh_goods[][IST_COLOURS]", map(counts, tavern.BAKSHEESH))
    yield table("char *const ist_card_names[]", quoted(numbering.CARD_NAMES))
    yield table("char *const ist_tile_names[]", quoted(kiosk.TILE_NAMES))


def core_tables() -> Iterator[Table]:
    yield table("char *const ist_action_names[]", quoted(steps.ACTION_NAMES))
    yield table("uint8_t ist_action_steps[]", map(STEPS.index, steps.ACTION_RULES))
    yield table("step_info ist_steps[]", map(step_row, STEPS))
    chosen = [
        [name for name, bit in bits(EXPANSIONS).items() if expansions & bit]
        for expansions in range(1 << len(EXPANSIONS))
    ]
    yield table("variant_info ist_variants[]", map(variant_row, chosen))
    yield table("char *const ist_expansion_names[]", quoted(EXPANSIONS))
    yield table("char *const ist_colour_names[]", quoted(goods.COLOUR_NAMES))
    yield table("char *const ist_phase_names[]", quoted(phases.NAMES))
    yield table("char *const ist_actor_names[]", quoted(phases.ACTORS))
    yield table("char *const ist_flag_names[]", quoted(numbering.FLAG_NAMES))
    yield table("uint8_t ist_deck_cards[]", [card for deck in decks() for card in deck])
    sizes = [len(deck) for deck in decks()]
    yield table("uint8_t ist_deck_starts[]", [sum(sizes[:n]) for n in range(len(sizes) + 1)])
    yield table("card_info ist_cards[]", map(card_row, components.CARDS))
    yield table("uint16_t ist_card_actions[]", [card.first for card in components.CARDS])
    moments = [getattr(components, moment) for moment in MOMENTS]
    by_moment = [sum(1 << c.id for c in components.CARDS if c.moment & bit) for bit in moments]
    yield table("ist_set ist_cards_by_moment[]", by_moment)
    yield "ist_set ist_letters_only_cards", str(sum(1 << card.id for card in LETTERS_CARDS))
    yield table("uint8_t ist_cashed_cards[]", [c.id for c in variant(EXPANSIONS).cashed_cards])
    tracks = [[t.place, t.last_price, [t.first_prices.get(n, 0) for n in SEATS]] for t in TRACKS]
    yield table("track_info ist_tracks[]", tracks)


def base_tables() -> Iterator[Table]:
    neutrals = [base.NEUTRAL_MERCHANTS.get(n, ()) for n in SEATS]
    yield table("uint8_t ist_neutral_merchants[][IST_MAX_NEUTRALS]", neutrals)
    stacks = [base.MOSQUE_STACK.get(n, ()) for n in SEATS]
    yield table("uint8_t ist_mosque_stacks[][IST_MAX_PLAYERS + 1]", stacks)
    yield table("uint8_t ist_sultan_goods[][IST_COLOURS]", map(counts, ruby_tracks.SULTAN_GOODS))
    yield table("gift ist_mail[]", [gift(*lot) for lot in places.MAIL])
    yield table("uint8_t ist_black_market_rolls[]", base.BLACK_MARKET_ROLLS)
    names = [quoted(markets.TILE_NAMES[tile] for tile in market.tiles) for market in MARKETS]
    yield table("char *const ist_demand_names[][IST_DEMAND_TILES]", names)
    yield table("uint8_t ist_sales[][IST_COLOURS]", map(counts, markets.SALES))
    # By the sale's counts as the digits of one number, with red the lowest.
    radix = markets.MOST_SOLD + 1
    digits = [[n // radix**colour % radix for colour in range(4)] for n in range(radix**4)]
    options = [markets.SALE_OPTIONS.get(goods.bundle(*sale), 0) for sale in digits]
    yield table("uint8_t ist_sale_options[]", options)


def expansion_tables() -> Iterator[Table]:
    prices = [*mocha.TAVERN_TILE_PRICES, *[0] * len(SEATS)][: len(SEATS)]
    yield table("uint8_t ist_tavern_tile_prices[]", prices)
    yield table("char *const ist_baksheesh_names[]", quoted(mocha.BAKSHEESH_SIDES))
    yield table("uint8_t ist_barrier_pairs[][2]", tavern.PAIRS)
    yield table("uint8_t ist_contraband_rolls[]", mocha.CONTRABAND_ROLLS)
    yield table("exchange ist_guild_exchanges[]", map(exchange_row, guild.GUILD_CARDS))
    gifts = [mocha_cards.GIFTS[face] for face in range(1, 7)]
    yield table("gift ist_dice_gifts[]", [gift(goods.parse(g), lira, c) for lira, g, c in gifts])
    yield table("uint8_t ist_swaps[][2]", mocha_cards.SWAPS)
    lira = [*letters.SOCIETY_LIRA, *[0] * len(SEATS)][: len(SEATS)]
    yield table("uint8_t ist_society_payments[]", lira)
    yield table("seal_payment ist_society_ways[]", seals.SIX_SEALS.ways)
    yield table("seal_payment ist_double_move_ways[]", seals.THREE_SEALS.ways)
    yield table("effect ist_kiosk_effects[]", map(effect_row, kiosk.EFFECTS[LATEST]))
    yield table("uint8_t ist_mixed_pairs[][2]", effects.PAIRS)
    faces = [depot.FACES.get(face, ("", 0)) for face in range(1, 7)]
    yield table("gift ist_depot_faces[]", [gift(goods.parse(g), lira) for g, lira in faces])
    yield table("uint8_t ist_depot_coverings[]", depot.COVERING_SETS)


def header(guard: str, parts: Iterable[str]) -> str:
    return "\n\n".join([NOTICE, f"#ifndef {guard}\n#define {guard}", *parts, "#endif\n"])


def declarations(tables: Iterable[Table]) -> str:
    return "\n".join(f"extern const {declaration};" for declaration, _ in tables)


def generated_files() -> dict[str, str]:
    public, private = [*public_tables()], [*core_tables(), *base_tables(), *expansion_tables()]
    linkage = '#ifdef __cplusplus\nextern "C" {\n#endif', "#ifdef __cplusplus\n}\n#endif"
    exported = [
        linkage[0],
        "// Of the two Markets, the Large one comes first.\n" + declarations(public),
        linkage[1],
    ]
    rules = [f"extern const rule {name};" for name in dict.fromkeys(map(rule_name, STEPS))]
    moments = f"// When a Bonus card may be played\nenum {block(MOMENTS)};"
    definitions = [f"const {declaration} = {value};" for declaration, value in public + private]
    return {
        "constants.h": header("IST_CONSTANTS_H", ["#include <stdint.h>", *constants(), *exported]),
        "tables.h": header(
            "IST_TABLES_H",
            ['#include "core/types.h"', moments, declarations(private), "\n".join(rules)],
        ),
        "tables.c": "\n\n".join([NOTICE, '#include "tables.h"', *definitions]) + "\n",
    }


if __name__ == "__main__":
    for name, text in generated_files().items():
        (FOLDER / name).write_text(text)
