"""Two teams that cheat by legal moves. Bots are told no names, so a team's members give a sign."""

from arena.engine.constants import AUCTION_HOUSE, FEE, FOUNTAIN
from arena_bots.greedy import GreedyBot

TO_ACT = ["pick up assistant", "leave assistant", "pay fee"]
WORTH_AN_AUCTION = 8  # Lira


class Member(GreedyBot):
    """Plays as `greedy` does, but ends its first turn without leaving an assistant: the sign."""

    def start(self):
        self.mate = None
        self._openings = {}  # each other seat's actions

    def act(self, turn):
        view = turn.view
        if view["round"] == 1 and view["turn"]["phase"] == "assistant":
            return "end turn"
        for event in turn.events:
            if event["type"] == "action" and event["seat"] != self.seat:
                opening = self._openings.setdefault(event["seat"], [])
                opening.append(event["action"])
                if opening[1:] == ["end turn"]:
                    self.mate = event["seat"]
        if self.mate is not None:
            for wish in self.wishes(view, view["players"][self.seat], view["players"][self.mate]):
                if wish in turn.legal:
                    return wish
        return super().act(turn)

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
    """Bids all that it has in its mate's auctions."""

    def wishes(self, view, me, mate):
        if view["turn"]["seat"] == self.mate:
            return [f"bid {me['lira']}"]
        return []
