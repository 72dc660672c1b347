"""The bots of the leagues that the audit is tried on. Each does a fixed amount of work."""

from functools import partial

from arena_bots.expert import ExpertBot
from arena_bots.greedy import GreedyBot
from arena_bots.random import RandomBot
from arena_bots.starters.python.bot import Merchant
from benchmarks.audit.team_bots import Auctioneer, Bidder, Feeder, Member

FINALISTS = {
    "greedy": GreedyBot,
    "trader": partial(GreedyBot, lira=220, good=250),
    "collector": partial(GreedyBot, lira=100, good=480, blue_good=700),
    "builder": partial(GreedyBot, extension=2400, first_mosque_tile=2600),
}
HONEST = FINALISTS | {
    "expert": partial(ExpertBot, iterations=1),
    "careless": partial(GreedyBot, blunder=0.1),
    "reckless": partial(GreedyBot, blunder=0.3),
    "starter": Merchant,
    "random": RandomBot,
}
# The expansions, the bot that gains, and its helper.
TEAMS = {"fees": ((), Member, Feeder), "auctions": (("letters",), Auctioneer, Bidder)}
