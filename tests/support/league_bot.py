"""A small bot for whole-league tests. It plays at random from the seed that it is sent."""

import json
import os
import random
import signal
import sys
import time


def append(path, text):
    with open(path, "a") as file:  # noqa: PTH123 (pathlib is slow to import)
        file.write(text + "\n")


def leave_a_stubborn_child():
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if os.fork() == 0:
        os.setsid()
        time.sleep(120)
        os._exit(0)


def main():
    options, rng = {}, random.Random()
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "hello":
            options = message["options"]
            if options.get("stubborn"):
                leave_a_stubborn_child()
            if "log" in options:
                append(options["log"], json.dumps([sys.argv, dict(os.environ)]))
            print('{"type":"ready"}', flush=True)
        elif message["type"] == "start":
            rng.seed(f"{message['seed']} {options.get('salt')}")
            if "log" in options:
                append(options["log"], line.strip())
            if options.get("crash"):
                sys.exit("crashed on purpose")
            while "wait_for" in options and not os.access(options["wait_for"], os.F_OK):
                time.sleep(0.02)
        elif message["type"] == "act":
            answer = {"id": message["id"], "action": rng.choice(message["legal"])}
            print(json.dumps(answer), flush=True)


main()
