import json
import random
import sys

for message in map(json.loads, sys.stdin):
    if message["type"] == "hello":
        salt = message["options"].get("salt")
        print('{"type":"ready"}', flush=True)
    elif message["type"] == "start":
        rng = random.Random(f"{message['seed']} {salt}")
    elif message["type"] == "act":
        answer = {"id": message["id"], "action": rng.choice(message["legal"])}
        if message["id"] == 1:
            answer["note"] = "an opening"
        print(json.dumps(answer), flush=True)
