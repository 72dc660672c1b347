import os

import pytest

from arena.league import cores

pytestmark = pytest.mark.skipif(not cores.IS_LINUX, reason="only Linux pins to cores")


def test_no_core_is_given_out_twice(monkeypatch):
    first = 10**6 + 2 * os.getpid()  # numbers that no real run on this machine contends for
    monkeypatch.setattr(cores, "usable_cores", lambda: [first, first + 1])
    one, other = cores.claim_core(), cores.claim_core()
    assert (one.core, other.core, cores.claim_core()) == (first, first + 1, None)
    one.close()
    again = cores.claim_core()
    assert again.core == first
    again.close()
    other.close()
