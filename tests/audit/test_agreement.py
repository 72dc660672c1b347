import math

import numpy as np
import pytest

from arena.audit.agreement import LEVEL, near_copies, nearest_yardsticks
from arena.audit.questions import UNSURE

STARTER = np.random.default_rng(0).integers(6, size=200, dtype=np.int16)


def changed(choices, share, seed):
    """Another action in about that share of the positions."""
    dice = np.random.default_rng(seed)
    other = (choices + dice.integers(1, 6, len(choices))) % 6
    return np.where(dice.random(len(choices)) < share, other, choices).astype(np.int16)


def pairs(entries, yardsticks=()):
    return {(match.entry, match.other) for match in near_copies(entries, yardsticks)}


@pytest.mark.parametrize("yardsticks", [[("starter", STARTER)], []], ids=["bundled", "a course's"])
def test_siblings_that_agree_nineteen_times_in_twenty_are_no_copies(yardsticks):
    entries = {f"close {n}": changed(STARTER, 0.025, n) for n in range(1, 9)}
    entries |= {f"far {n}": changed(STARTER, 0.15, n) for n in range(10, 30)}
    entries["copy"] = changed(entries["far 10"], 0.01, 99)
    assert pairs(entries, yardsticks) == {("far 10", "copy")}


def test_copies_that_are_most_of_a_small_field_do_not_hide_each_other():
    source = changed(STARTER, 0.2, 1)
    entries = {"a": source, "b": source, "c": source, "honest": changed(STARTER, 0.2, 2)}
    assert pairs(entries, [("starter", STARTER)]) == {("a", "b"), ("a", "c"), ("b", "c")}


def test_unchanged_starters_and_bots_that_take_the_first_action_are_no_copies_of_each_other():
    first, mute = np.zeros_like(STARTER), np.full_like(STARTER, UNSURE)
    entries = {"a": STARTER, "b": STARTER, "c": first, "d": first, "e": mute, "f": mute}
    assert pairs(entries, [("starter", STARTER)]) == set()
    like = nearest_yardsticks(entries, [("starter", STARTER)])
    assert [(match.entry, match.chance <= LEVEL) for match in like] == [("a", True), ("b", True)]


def test_the_chance_is_that_of_ten_shared_departures_in_any_of_the_pairs():
    copy = STARTER.copy()
    copy[:10] = (copy[:10] + 1) % 6
    entries = {"a": copy, "b": copy, "c": changed(STARTER, 0.5, 1)}
    (match,) = near_copies(entries, [("starter", STARTER)])
    # The tenth moment of Beta(0.8, 5), an honest pair's share.
    assert match.chance == pytest.approx(3 * math.prod((0.8 + n) / (5.8 + n) for n in range(10)))


def test_a_likeness_that_a_large_field_holds_by_chance_is_no_finding_there():
    entries = {"a": STARTER.copy(), "b": STARTER.copy()}
    for choices, departures in zip(entries.values(), (70, 80), strict=True):
        choices[:departures] = (choices[:departures] + 1) % 6
    assert pairs(entries, [("starter", STARTER)]) == {("a", "b")}
    entries |= {str(n): changed(STARTER, 0.4, n) for n in range(3, 200)}
    assert pairs(entries, [("starter", STARTER)]) == set()


def test_a_wrapper_is_named_after_the_closest_plugin_whatever_it_is_unsure_of():
    planner = changed(STARTER, 0.04, 1)
    wrapper = np.where(np.arange(200) % 4, planner, UNSURE).astype(np.int16)
    entries = {"wrapper": wrapper, "strong": changed(planner, 0.2, 2)}
    (match,) = nearest_yardsticks(entries, [("greedy", STARTER), ("planner", planner)])
    assert (match.entry, match.other, match.share) == ("wrapper", "planner", 1)
