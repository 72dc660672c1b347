"""A bot for cluster tests. It plays at random from its seed, and can be held at a chosen game."""

import json
import os
import random
import sys
import time


def note(path, *facts):
    with open(path, "a") as file:  # noqa: PTH123 (pathlib is slow to import)
        file.write(json.dumps(facts) + "\n")


def wait_while_held(hold):
    if os.access(hold, os.F_OK):
        note(hold, os.getpid())
    while os.access(hold, os.F_OK):
        time.sleep(0.02)


def think(milliseconds):
    done = time.process_time() + milliseconds / 1000
    while time.process_time() < done:
        pass


def main():
    options, rng = {}, random.Random()
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "hello":
            options = message["options"]
            print('{"type":"ready"}', flush=True)
        elif message["type"] == "start":
            rng.seed(f"{message['seed']} {options.get('salt')}")
            if "holds" in options:
                wait_while_held(f"{options['holds']}/{message['seed']}")
        elif message["type"] == "act":
            began = time.monotonic()
            think(options.get("think_ms", 0))
            if "diary" in options:
                note(options["diary"], began, time.monotonic(), os.getcwd())  # noqa: PTH109
            answer = {"id": message["id"], "action": rng.choice(message["legal"])}
            print(json.dumps(answer), flush=True)


main()
