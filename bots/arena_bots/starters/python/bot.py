"""An Istanbul bot that sells goods, gambles at the Tea House, and buys Rubies with the proceeds."""

from arena.engine import View
from arena.sdk import Bot, Turn, hookimpl, serve

WAINWRIGHT, SPICE, FRUIT, FOUNTAIN, TEA_HOUSE, MARKET, DEALER = 1, 3, 4, 7, 9, 11, 16

# Between moves: the first of these that begins a legal action.
HABITS = ["play LIRA", "pick up", "leave", "pay fee", "buy ruby", "buy extension", "fill", "sell"]
HABITS += ["call 7", "gather all", "kebab fountain", "reward lira", "end turn", "pass"]


def worth(view: View) -> dict[int, int]:
    """How much we want to be at each Place."""
    me, dealer = view["players"][view["seat"]], view["dealer"]
    green, yellow = me["goods"]["green"], me["goods"]["yellow"]
    return {
        WAINWRIGHT: 15 if me["lira"] >= 9 and me["capacity"] < 5 else 0,
        SPICE: 8 if green < 2 else 0,
        FRUIT: 8 if yellow < 2 else 0,
        FOUNTAIN: 99 if me["stack"] == 0 else 0,
        TEA_HOUSE: 5,
        MARKET: 14 if green >= 2 and yellow >= 2 else 0,
        DEALER: 30 if dealer["rubies"] and me["lira"] >= dealer["price"] + 2 else 0,
    }


def appeal(view: View, place: int) -> float:
    """The worth of the best Place, less the farther it is from this one."""
    cells = {p: (y, x) for y, row in enumerate(view["layout"]) for x, p in enumerate(row)}
    steps = {p: abs(y - cells[place][0]) + abs(x - cells[place][1]) for p, (y, x) in cells.items()}
    return max(value / (1 + steps[goal]) for goal, value in worth(view).items())


class Merchant(Bot):
    def act(self, turn: Turn) -> str:
        view, legal = turn.view, turn.legal
        if moves := [action for action in legal if action.startswith("move ")]:
            return max(moves, key=lambda move: appeal(view, int(move.split()[1])))
        if "leave assistant" in legal and not worth(view).get(view["turn"]["site"]):
            return "end turn"  # only passing through
        for habit in HABITS:
            if matches := [action for action in legal if action.startswith(habit)]:
                return max(matches, key=len)  # the longest "sell" sells the most
        return legal[0]


@hookimpl
def arena_bot() -> type[Bot]:
    return Merchant


if __name__ == "__main__":
    serve(Merchant)
