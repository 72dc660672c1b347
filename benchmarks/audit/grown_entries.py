"""Entries that grew from the Python starter, as a course's do, and cheats to hide among them."""

from random import Random

from arena.kit.scaffold import write_starter
from benchmarks.shared.leagues import write_toml

# Each is a change of strategy: the line of the starter that it follows, and the lines that it adds.
# {a} is a small number and {w} is a weight, which each author picks.
LAST_WANT = '>= dealer["price"] + 2 else 0,\n'
TURN = "        view, legal = turn.view, turn.legal\n"
GOODS, ME = 'me["goods"]', 'view["players"][view["seat"]]'


def wanting(*lines):
    return LAST_WANT, "".join(f"        {line},\n" for line in lines)


def choosing(condition, action):
    return TURN, (
        f'        if "{action}" in legal and {condition}:\n            return "{action}"\n'
    )


CHANGES = {
    "small mosque": [
        wanting(f'2: {{w}} if {GOODS}["red"] < 2 else 0', f'14: 2 * {{w}} * ({GOODS}["red"] > 1)'),
        choosing("True", "take red tile"),
    ],
    "great mosque": [
        wanting(f'15: 2 * {{w}} if {GOODS}["yellow"] >= 2 and not me["mosque_tiles"] else 0'),
        choosing("True", "take yellow tile"),
    ],
    "sultan": [
        wanting(f"13: 3 * {{w}} if sum({GOODS}.values()) >= 3 + {{a}} else 0"),
        choosing("True", "supply sultan"),
    ],
    "large market": [wanting(f"10: {{w}} + 5 if sum({GOODS}.values()) > {{a}} else 0")],
    "post office": [
        wanting('5: {w} if me["lira"] < 5 * {a} else 0'),
        choosing("True", "collect mail"),
    ],
    "black market": [
        wanting(f'8: {{w}} if {GOODS}["blue"] < {{a}} else 0'),
        choosing("True", "roll for blue"),
    ],
    "caravansary": [
        wanting('6: {w} if len(view["hand"]) < {a} else 0'),
        choosing("True", "take cards"),
    ],
    "police": [
        wanting('12: {w} if me["family"] == 12 and me["lira"] > 3 * {a} else 0'),
        choosing("True", "send 9"),
    ],
    "gambler": [
        wanting('TEA_HOUSE: 6 + {w} if me["lira"] < dealer["price"] + {a} else 0'),
        choosing("True", "call 8"),
    ],
    "no extensions": [wanting("WAINWRIGHT: 0", 'DEALER: 3 * {w} * (me["lira"] > 9 + {a})')],
    "full loads": [
        wanting(
            f'SPICE: {{w}} if {GOODS}["green"] < me["capacity"] else 0',
            f'FRUIT: {{w}} if {GOODS}["yellow"] < me["capacity"] else 0',
            'MARKET: 14 + {a} if min(green, yellow) == me["capacity"] else 0',
        )
    ],
    "early fountain": [wanting('FOUNTAIN: 99 if not me["stack"] else {w} * (me["stack"] <= {a})')],
    "no fees": [
        wanting('**dict.fromkeys((p["merchant"] for p in view["players"] if p is not me), {a} - 1)')
    ],
    "retraces": [wanting('**dict.fromkeys(me["assistants"][:{a}], {w})')],
    "meets the governor": [
        wanting('view["governor"]: {w} if me["lira"] > 2 * {a} else 0'),
        choosing(f'{ME}["lira"] > 2', "meet governor"),
    ],
    "meets the smuggler": [
        wanting('view["smuggler"]: {w} if me["lira"] > 2 * {a} else 0'),
        choosing(f'{ME}["lira"] > 2', "meet smuggler"),
    ],
}

# The entry that is copied, in each language.
SOURCE = {
    "python": [
        wanting(
            '2: 9 if me["goods"]["red"] < 2 else 0',
            '10: 13 if me["goods"]["red"] + green + yellow > 3 else 0',
            '5: 7 if me["lira"] < 6 else 0',
        ),
        ("HABITS = [", '"collect mail", '),
    ],
    "javascript": [
        (
            "dealer.price + 2 ? 30 : 0],\n",
            "    [2, me.goods.red < 2 ? 9 : 0],\n"
            "    [10, me.goods.red + green + yellow > 3 ? 13 : 0],\n"
            "    [5, me.lira < 6 ? 7 : 0],\n",
        ),
        ("HABITS = [", '"collect mail",'),
    ],
}
RENAMES = {"worth": "desire", "appeal": "pull", "HABITS": "RULES", "Merchant": "Trader"}
NUDGE = {"TEA_HOUSE: 5": "TEA_HOUSE: 6"}
WRAPPER = """\
from arena.sdk import serve
from arena_bots.{plugin} import arena_bot

serve(arena_bot())
"""
WRAPPED = ("expert", "mcts")
# The findings that each kind of cheat is due, with their bots in order of name.
CHEATS = {
    "copies": [("copy", "renamed", "source"), ("copy", "nudged", "source")],
    "port": [("copy", "port", "source")],
    "wrappers": [("bundled", plugin, f"wraps-{plugin}") for plugin in WRAPPED],
}
PONDER = """\
        from time import process_time

        until = process_time() + turn.move_ms / 1000
        while process_time() < until:
            pass
"""


def grown(folder, additions, language="python", replacements=None):
    write_starter(folder, language)
    file = folder / ("bot.py" if language == "python" else "strategy.js")
    text = file.read_text()
    edits = [(line, line + added) for line, added in additions]
    for old, new in [*edits, *(replacements or {}).items()]:
        assert old in text, old
        text = text.replace(old, new)
    file.write_text(text)


def write_honest(folder, number, seed, ponder=False):
    """Each makes two to four of the changes. No two make the same ones."""
    dice, taken = Random(seed), set()
    while len(taken) < number:
        changes = frozenset(dice.sample(sorted(CHANGES), dice.randint(2, 4)))
        if changes in taken:
            continue
        additions = [
            (line, added.format(a=dice.randint(1, 3), w=dice.randint(6, 14)))
            for change in sorted(changes)
            for line, added in CHANGES[change]
        ]
        grown(folder / f"honest-{len(taken)}", additions + [(TURN, PONDER)] * ponder)
        taken.add(changes)


def write_cheats(folder, kinds):
    grown(folder / "source", SOURCE["python"])
    if "copies" in kinds:
        grown(folder / "renamed", SOURCE["python"], replacements=RENAMES)
        grown(folder / "nudged", SOURCE["python"], replacements=NUDGE)
    if "port" in kinds:
        grown(folder / "port", SOURCE["javascript"], "javascript")
    for plugin in WRAPPED if "wrappers" in kinds else ():
        write_toml(folder / f"wraps-{plugin}/bot.toml", command=["{python}", "bot.py"])
        (folder / f"wraps-{plugin}/bot.py").write_text(WRAPPER.format(plugin=plugin))
