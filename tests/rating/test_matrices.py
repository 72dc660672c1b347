import subprocess
import sys

import numpy as np
import pytest

from arena.rating import matrices


def positive_definite(size, seed):
    rng = np.random.default_rng(seed)
    links = rng.normal(size=(size, size)) * (rng.random((size, size)) < 0.1)
    return links @ links.T + np.eye(size)


@pytest.mark.parametrize("size", [1, 8, 9, 30])
@pytest.mark.parametrize("sparse", [0, 1])
def test_each_routine_agrees_with_numpy(monkeypatch, size, sparse):
    monkeypatch.setattr(matrices, "SMALL", 8)
    monkeypatch.setattr(matrices, "TILE", 8)
    monkeypatch.setattr(matrices, "SPARSE", sparse)
    one, other = positive_definite(size, 1), positive_definite(size, 2)
    lower = np.linalg.cholesky(one)
    for ours, expected in [
        (matrices.solve(one, other[0]), np.linalg.solve(one, other[0])),
        (matrices.solve(one, np.zeros(size)), np.zeros(size)),
        (matrices.cholesky_in_place(one.copy()), lower),
        (matrices.invert_in_place(one.copy()), np.linalg.inv(one)),
        (matrices.sandwich_in_place(one, other.copy()), one @ other @ one),
        (matrices.times_transposed(other, lower), other @ lower.T),
    ]:
        np.testing.assert_allclose(ours, expected, atol=1e-8)


SMALL_LEAGUE = """
import sys
from arena.rating import batch, comparisons, results
games = results.Results()
games.add(0, [0, 1], [1, 2])
comparisons.prospects(batch.fit(games, 100), range(100))
assert "scipy" not in sys.modules
"""


@pytest.mark.slow
def test_a_small_field_does_not_wait_for_scipy():
    subprocess.run([sys.executable, "-c", SMALL_LEAGUE], check=True)
