"""A bot with the standard library alone: it parses each request, and chooses at random.

salt      is added to the seed, so that two entries play differently
think_ms  is the CPU time to spend on each decision
stubborn  makes it ignore SIGTERM, and leave a child behind
"""

import json
import os
import random
import signal
import sys
import time


def leave_a_stubborn_child():
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if os.fork() == 0:
        os.setsid()
        time.sleep(120)
        os._exit(0)


def think(milliseconds):
    done = time.process_time() + milliseconds / 1000
    while time.process_time() < done:
        pass


options = {}
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "act":
        if "think_ms" in options:
            think(options["think_ms"])
        action = random.choice(message["legal"])
        print(json.dumps({"id": message["id"], "action": action}), flush=True)
    elif message["type"] == "start":
        random.seed(message["seed"] + options.get("salt", 0))
    elif message["type"] == "hello":
        options = message.get("options", {})
        if options.get("stubborn"):
            leave_a_stubborn_child()
        print(json.dumps({"type": "ready"}), flush=True)
