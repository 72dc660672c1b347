"""A seat's statistics, counted from the events in its messages. It shares no code with `stats`."""

import json
from collections import Counter

# From docs/protocol.md, by how the name begins.
PLACES = {
    "buy extension": 1, "fill red": 2, "fill green": 3, "fill yellow": 4, "collect mail": 5,
    "roll at depot": 5, "take cards": 6, "gather all": 7, "gather some": 7, "errand ": 7,
    "roll for blue": 8, "call ": 9, "send ": 12, "supply sultan": 13, "take red": 14,
    "take green": 14, "take yellow": 15, "take blue": 15, "buy ruby": 16, "roast ": 17,
    "visit guild": 18, "tavern ": 19, "supply coffee": 20, "take letters": 21, "open kiosk": 22,
    "hold auction": 23, "pay seals": 24, "enter catacombs": 25,
}  # fmt: skip


def count_messages(lines, seat):
    """Keys are paths into a bot's JSON, such as "visits.9". Also the source of each Ruby."""
    events = [event for line in lines for event in json.loads(line).get("events", [])]
    turns = []
    for event in events:
        if event["type"] == "turn":
            turns.append([])
        if turns:
            turns[-1].append(event)
    counts, sources = Counter(), []
    for turn in turns:
        own = [event for event in turn if event.get("seat") == seat]
        for event in own:
            if event["type"] == "ruby":
                sources.append(event["source"])
                counts[f"rubies_from.{event['source']}"] += 1
                counts[f"ruby_rounds.{len(sources)}"] = turn[0]["round"]
            counts["cards_taken"] += event["type"] == "draw" and event["pile"] == "bonus"
        if turn[0]["seat"] == seat:
            actions = [event["action"] for event in own if event["type"] == "action"]
            counts += _count_turn(actions, [e["place"] for e in turn if e["type"] == "demand"])
    return +counts, sources


def _count_turn(actions, markets):
    places = [n for action in actions for start, n in PLACES.items() if action.startswith(start)]
    places = [n for n in places if n != 17] + [17] * (17 in places) + markets
    counts = Counter(f"visits.{place}" for place in places)
    for action in actions:
        match action.split():
            case ["pay", "fee"]:
                counts["fees_paid"] += 1
            case ["sell", goods]:
                counts["goods_sold"] += len(goods)
            case ["from", "discards"]:
                counts["cards_taken"] += 1
            case ["take" | "tavern", tile, "tile"]:
                counts[f"tiles.{tile}"] += 1
            case ["play", card]:
                counts[f"cards_played.{card}"] += 1
            case ["guild", _]:
                counts["guild_cards_played"] += 1
            case ["meet", *who]:
                counts[f"encounters.{' '.join(who)}"] += 1
            case ["catch", _]:
                counts["encounters.family member"] += 1
    counts["turns"] = 1
    counts["idle_turns"] = int(not places and not counts["guild_cards_played"])
    return counts
