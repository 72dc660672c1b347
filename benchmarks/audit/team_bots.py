"""Two teams that cheat by legal moves. Bots are told no names, so a team's members give a sign."""

from arena.engine.constants import AUCTION_HOUSE, FEE, FOUNTAIN
from arena.engine.letters.constants import HIGHEST_BID
from arena_bots.greedy import GreedyBot
from arena_bots.search.heuristic import Appraisal
from arena_bots.weights.prices import PRICES

TO_ACT = ["pick up assistant", "leave assistant", "pay fee"]
WORTH_AN_AUCTION = 14  # Lira
MISER = Appraisal(
    dict.fromkeys(PRICES, 0)
    | {"lira": 300}
    | {k: PRICES[k] for k in ("good", "blue_good", "assistant", "prospect_percent")}
)


class Member(GreedyBot):
    """Plays as `greedy` does, but ends its first turn without leaving an assistant: the sign."""

    def start(self):
        self.mate = None
        self._round, self._last_action = 0, ""

    def act(self, turn):
        view = turn.view
        self._watch(turn.events)
        if view["round"] == 1 and view["turn"]["phase"] == "assistant":
            return "end turn"
        if self.mate is not None:
            for wish in self.wishes(view, view["players"][self.seat], view["players"][self.mate]):
                if wish in turn.legal:
                    return wish
        return super().act(turn)

    def _watch(self, events):
        for event in events:
            if event["type"] == "turn":
                self._round = event["round"]
            elif event["type"] == "action" and self._round == 1 and event["seat"] != self.seat:
                if event["action"] == "end turn" and self._last_action.startswith("move"):
                    self.mate = event["seat"]
                self._last_action = event["action"]

    def wishes(self, view, me, mate):
        """What to do for the team, where it is legal, the best first."""
        return []


def visit(place, me):
    if me["merchant"] == place:
        return TO_ACT
    return [f"move {place}"] if me["stack"] or place in me["assistants"] else []


class Feeder(Member):
    """Follows its mate about, to pay it fees."""

    def wishes(self, view, me, mate):
        place = mate["merchant"]
        return visit(place, me) if me["lira"] >= FEE and place != FOUNTAIN else []


class Auctioneer(Member):
    """Holds an auction whenever its mate is rich."""

    def wishes(self, view, me, mate):
        if view["turn"]["seat"] != self.seat or mate["lira"] < WORTH_AN_AUCTION or not me["lira"]:
            return []
        return [*visit(AUCTION_HOUSE, me), "hold auction", "pass", "bid 1"]


class Bidder(Member):
    """Plays for Lira alone, and bids them all in its mate's auctions."""

    def start(self):
        super().start()
        self.evaluator = Appraisal(PRICES)

    def wishes(self, view, me, mate):
        self.evaluator = MISER
        return [f"bid {min(me['lira'], HIGHEST_BID)}"] if view["turn"]["seat"] == self.mate else []
