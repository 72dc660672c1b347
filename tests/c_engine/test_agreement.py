"""The C engine against the Python one. The benchmark `c-agreement` is the long form."""

import json
import re
from itertools import chain, islice
from random import Random

import pytest

from arena.engine import Game
from arena.engine.reading import skip_turn
from arena.kit.vectors import CHANCE, STYLES, game_vectors, opening, position, variants, vectors
from benchmarks.shared.c_programs import feed, request_lines
from benchmarks.shared.variants import ACTION_NAMES, action_kind

pytestmark = pytest.mark.slow

VARIANTS = variants()
ACTION = re.compile(rb'"action":"([^"]+)"')


def test_they_agree_after_every_step_of_every_variant(compare):
    taken = []

    def noted(line):
        taken.append(ACTION.search(line)[1].decode())
        return line

    # Leftover cards are cashed once a game, so that takes many short games.
    random, bazaar = Random(2), Game(2, ["mocha", "letters"])
    endings = (game_vectors(bazaar, *opening(bazaar, "last round", random)) for _ in range(1000))
    whole_games = vectors(VARIANTS, len(VARIANTS) * len(STYLES), seed=1)
    lines = map(noted, chain(whole_games, chain.from_iterable(endings)))
    assert feed(compare, lines) == (0, f"{len(taken)} steps and 0 requests agree\n")
    assert set(map(action_kind, ACTION_NAMES)) - set(map(action_kind, set(taken))) == set()


def test_a_request_gives_its_own_legal_actions_and_view(compare):
    lines = [line for seed, game in enumerate(VARIANTS[::5]) for line in request_lines(game, seed)]
    requests = sum(line.startswith(b'{"type":"act"') for line in lines)
    assert feed(compare, lines) == (0, f"0 steps and {requests} requests agree\n")


def test_they_skip_a_turn_alike(compare):
    game, lines = Game(3, ["mocha", "letters", "kebab"], max_rounds=12), []
    for seed in range(40):
        state, policy = opening(game, "rich", Random(seed))
        for step in range(1, 1000):
            if state.is_over:
                break
            if step % 7:
                state.apply(policy(state))
                continue
            vector = {"rules": game.rules, "game": game.settings, "position": position(state)}
            legal, told = list(map(game.action_name, state.legal_actions())), state.event_count
            skip_turn(state)
            chance = [event for event in state.events(None, told) if event["type"] in CHANCE]
            vector |= {"legal": legal, "action": None, "chance": chance, "after": position(state)}
            lines.append(json.dumps(vector).encode() + b"\n")
    assert feed(compare, lines) == (0, f"{len(lines)} steps and 0 requests agree\n")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            lambda vector: vector["after"]["players"][1].update(lira=99),
            "after.players[1].lira differs\n  reference: 99\n  C engine:  3\n",
        ),
        (
            lambda vector: vector["after"]["turn"].pop("site"),
            "after.turn.site differs\n  reference: absent\n",
        ),
        (lambda vector: vector["legal"].reverse(), "legal differs\n  reference: ["),
        (
            lambda vector: vector["chance"].append({"type": "roll", "dice": [1, 2]}),
            "the engines differ in how often they roll or draw",
        ),
        (lambda vector: vector.update(rules="1-67ee63"), 'rules differs\n  reference: "1-67ee63"'),
    ],
)
def test_the_first_difference_is_printed(compare, change, message):
    game = Game(2)
    state = game.new_state(1, events=True)
    [vector] = map(json.loads, islice(game_vectors(game, state, lambda s: s.legal_actions()[0]), 1))
    change(vector)
    code, output = feed(compare, [json.dumps(vector).encode()])
    assert code == 1
    assert output.startswith(f'line 1, action "{vector["action"]}": {message}')


def test_no_input_is_no_pass(compare):
    assert feed(compare) == (1, "0 steps and 0 requests agree\n")
