"""A program written against a release keeps working: the surface only grows.

The files in surface/ were written by record_surface.py. Do not edit them to make a test pass.
"""

import public_surface
import pytest


def assert_compatible(name, today):
    recorded = (public_surface.RELEASE / "surface" / f"{name}.txt").read_text()
    released = set(recorded.splitlines())
    lost = [fact for fact in sorted(released - today) if " requires " not in fact]
    assert lost == []
    # A requirement may be dropped, but only something new may bring one.
    added = [fact.partition(" requires ") for fact in sorted(today - released)]
    assert [(owner, what) for owner, _, what in added if what and owner in released] == []


def test_commands_keep_their_flags_and_arguments():
    assert_compatible("commands", public_surface.commands())


def test_python_names_keep_their_signatures():
    assert_compatible("python", public_surface.python_names())


def test_messages_and_config_files_keep_their_keys():
    assert_compatible("schemas", public_surface.schemas())


@pytest.mark.slow
def test_config_files_still_run_and_outputs_keep_their_keys(tmp_path):
    assert_compatible("outputs", public_surface.outputs(tmp_path))
