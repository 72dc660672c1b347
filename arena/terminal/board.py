"""A position for a terminal: the Places in their grid, with all that stands on them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from arena.engine import Game, View, constants
from arena.engine.base.constants import MAIL
from arena.engine.views import PlayerView, TrackView
from arena.escaping import plain
from arena.terminal.tables import Trimmed

SEAT_COLOURS = ("cyan", "magenta", "green", "yellow", "blue")
LEGEND = (
    "M merchant, a assistant, F family member, C Companion; each with its seat\n"
    "R red, G green, Y yellow, B blue; one letter for each good"
)
CELL_WIDTH = 20


def position(game: Game, view: View, names: Sequence[str]) -> Group:
    """The board, and what each seat holds. It shows nothing but what every seat knows."""
    return Group(_grid(game, view), Text(LEGEND, "dim"), Text(), _holdings(view, names))


def _grid(game: Game, view: View) -> Table:
    offers, figures, others = _offers(view), _figures(view), _others(view)
    grid = Table(box=box.SQUARE, show_header=False, show_lines=True, border_style="dim")
    for _ in view["layout"][0]:
        grid.add_column(max_width=CELL_WIDTH, overflow="fold")

    def cell(place: int) -> Text:
        lines = [
            Text(f"{place} {game.place_name(place)}", "bold"),
            Text(offers.get(place, ""), "dim"),
            Text(" ").join(figures[place]),
            Text(", ".join(others[place])),
        ]
        return Text("\n").join(filter(None, lines))

    for row in view["layout"]:
        grid.add_row(*map(cell, row))
    return grid


def _figures(view: View) -> dict[int, list[Text]]:
    figures: dict[int, list[Text]] = defaultdict(list)
    for seat, player in enumerate(view["players"]):
        pieces = [("M", player["merchant"]), ("C", player.get("companion"))]
        pieces += [*(("a", place) for place in player["assistants"]), ("F", player["family"])]
        for letter, place in pieces:
            if isinstance(place, int):
                weight = "bold reverse " if letter == "M" else ""
                figures[place].append(Text(f"{letter}{seat}", weight + SEAT_COLOURS[seat]))
    return figures


def _others(view: View) -> dict[int, list[str]]:
    pieces = [(view["governor"], "Governor"), (view["smuggler"], "Smuggler")]
    pieces += [(place, "neutral") for place in view.get("neutral_merchants", [])]
    if mocha := view.get("mocha"):
        pieces.append((mocha["coffee_trader"], "Coffee trader"))
        if barrier := mocha["barrier"]:
            one, other = barrier["between"]
            pieces += [(one, f"Barrier to {other}"), (other, f"Barrier to {one}")]
    if letters := view.get("letters"):
        pieces.append((letters["courier"], "Courier"))
    others: dict[int, list[str]] = defaultdict(list)
    for place, name in pieces:
        others[place].append(name)
    return others


def _offers(view: View) -> dict[int, str]:
    """The prices and demands that change during a game."""

    def tiles(*colours: str) -> str:
        shown = view["mosque_tiles"]
        return ", ".join(f"{colour} {shown[colour]}" for colour in colours if shown[colour])

    def price(track: TrackView, unit: str) -> str:
        has_spares = "letters" in view and not track["rubies"]
        return f"{track['price']} {unit}, {'spares' if has_spares else track['rubies']} left"

    discards = view["bonus_pile"]["discards"][:2]  # as many as one visit can take
    offers = {
        constants.CARAVANSARY: f"discards: {', then '.join(discards) or 'none'}",
        constants.LARGE_MARKET: f"buys {view['large_market'][0]}",
        constants.SMALL_MARKET: f"buys {view['small_market'][0]}",
        constants.SMALL_MOSQUE: tiles("red", "green"),
        constants.GREAT_MOSQUE: tiles("yellow", "blue"),
        constants.SULTANS_PALACE: price(view["sultan"], "goods"),
        constants.GEMSTONE_DEALER: price(view["dealer"], "Lira"),
    }
    if "post_office" in view:
        goods, lira = MAIL[view["post_office"]]
        offers[constants.POST_OFFICE] = f"{goods}, {lira} Lira"
    if covered := view.get("depot"):
        offers[constants.POST_OFFICE] = f"covered {_joined(covered)}"
    if mocha := view.get("mocha"):
        offers[constants.COFFEE_HOUSE] = price(mocha["coffee_house"], "coffee")
        offers[constants.TAVERN] = f"Baksheesh {mocha['baksheesh']}"
    return offers


def _holdings(view: View, names: Sequence[str]) -> Trimmed:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(max_width=CELL_WIDTH, no_wrap=True)
    grid.add_column(overflow="fold")
    for seat, (name, player) in enumerate(zip(names, view["players"], strict=True)):
        held = ", ".join(f"{what} {amount}" for what, amount in _held(player) if amount != "")
        grid.add_row(Text(plain(f"{seat} {name}"), SEAT_COLOURS[seat]), Text(held))
    return Trimmed(grid)


def _held(player: PlayerView) -> Iterator[tuple[str, int | str]]:
    goods = player["goods"]
    amounts = {"R": goods["red"], "G": goods["green"], "Y": goods["yellow"], "B": goods["blue"]}
    yield "Rubies", player["rubies"]
    yield "Lira", player["lira"]
    yield "goods", "".join(colour * amount for colour, amount in amounts.items())
    yield "capacity", player["capacity"]
    yield "stack", player["stack"]
    yield "cards", player["cards"]
    yield "coffee", player.get("coffee", "")
    yield "Guild cards", player.get("guild_cards", "")
    yield "Letters for", _joined(player.get("letters", []))
    yield "delivered", len(player.get("delivered", [])) or ""
    yield "tiles", " ".join([*player["mosque_tiles"], *player.get("tavern_tiles", [])])


def _joined(numbers: Sequence[int]) -> str:
    return " ".join(map(str, numbers))
