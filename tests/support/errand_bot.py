"""A tiny bot for games of a round or two. Its options make it idle, or break it."""

import json
import sys


def choose(legal, idle):
    wishes = () if idle else ("collect mail", "leave", "move 5")
    return next(
        (name for wish in (*wishes, "end", "move") for name in legal if wish in name), legal[0]
    )


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        options = message["options"]
        if options.get("never_starts"):
            sys.exit("no such model file")
        print(json.dumps({"type": "ready"}), flush=True)
    elif message["type"] == "start":
        is_unlucky = message["seed"] % options.get("one_game_in", 1) == 0
    elif message["type"] == "act":
        if is_unlucky and options.get("crashes") and message["id"] == 2:
            sys.exit("marker [/x] \x1b[2J")
        action = choose(message["legal"], options.get("idle"))
        print(json.dumps({"id": message["id"], "action": action}), flush=True)
