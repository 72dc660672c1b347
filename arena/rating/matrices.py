"""Linear algebra for a field of thousands, whose matrices take a hundred megabytes each.

SciPy works on those in place. It is slow to import, so a small field gets numpy's routines.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

SMALL = 1000  # rows; up to here, importing SciPy takes longer than it saves
TILE = 192
SPARSE = 0.02  # the share of non-zero entries below which skipping the zeros pays


def tiles(size: int) -> list[slice]:
    """For work whose intermediate results must not be as large as the matrix."""
    return [slice(start, start + TILE) for start in range(0, size, TILE)]


def solve(matrix: Floats, vector: Floats) -> Floats:
    """For a positive definite matrix."""
    if len(matrix) <= SMALL:
        return np.linalg.solve(matrix, vector).astype(np.float64)
    return _solve_iteratively(_sparse_if_it_pays(matrix), vector)


def solve_sum(diagonal: float, rows: NDArray[np.int64], parts: Floats, vector: Floats) -> Floats:
    """For the sum of a diagonal and of small square `parts`, each in its own rows and columns."""
    size = len(vector)
    cells = np.broadcast_arrays(rows[:, :, None], rows[:, None, :])
    if size <= SMALL:
        total = np.bincount((cells[0] * size + cells[1]).ravel(), parts.ravel(), size**2)
        return solve(total.reshape(size, size) + diagonal * np.eye(size), vector)
    from scipy.sparse import csr_array, eye_array

    sparse = csr_array((parts.ravel(), (cells[0].ravel(), cells[1].ravel())), (size, size))
    return _solve_iteratively(sparse + diagonal * eye_array(size), vector)


def _solve_iteratively(matrix: Any, vector: Floats) -> Floats:
    from scipy.sparse import diags_array, linalg

    scaling = diags_array(1 / matrix.diagonal())
    return np.asarray(linalg.cg(matrix, vector, rtol=1e-10, M=scaling)[0])


def cholesky_in_place(matrix: Floats) -> Floats:
    """The lower triangular L for which L L^T is the matrix."""
    if len(matrix) <= SMALL:
        return np.linalg.cholesky(matrix).astype(np.float64)
    from scipy.linalg import cholesky

    # LAPACK copies what is not in column order, as the transpose is.
    return np.asarray(cholesky(matrix.T, overwrite_a=True, check_finite=False)).T


def invert_in_place(matrix: Floats) -> Floats:
    """For a positive definite matrix."""
    if len(matrix) <= SMALL:
        return np.linalg.inv(matrix).astype(np.float64)
    from scipy.linalg.lapack import dpotri

    return _mirrored(dpotri(cholesky_in_place(matrix).T, overwrite_c=True)[0].T)


def sandwich_in_place(outer: Floats, inner: Floats) -> Floats:
    """outer @ inner @ outer, written over `inner`. Both are symmetric."""
    for tile in tiles(len(inner)):
        inner[tile] = _sparse_if_it_pays(inner[tile]) @ outer
    for tile in tiles(len(inner)):
        inner[tile.start :, tile] = outer[tile.start :] @ inner[:, tile]
    return _mirrored(inner)


def times_transposed(vectors: Floats, lower: Floats) -> Floats:
    """vectors @ lower.T, for a lower triangular matrix."""
    if len(lower) <= SMALL:
        return vectors @ lower.T
    from scipy.linalg.blas import dtrmm

    return np.asarray(dtrmm(1.0, lower.T, vectors.T, trans_a=True)).T


def _sparse_if_it_pays(matrix: Floats) -> Any:
    if matrix.shape[1] <= SMALL or np.count_nonzero(used := matrix != 0) > SPARSE * matrix.size:
        return matrix
    from scipy.sparse import csr_array

    cells = np.divmod(np.flatnonzero(used), matrix.shape[1])  # faster than SciPy finds them
    return csr_array((matrix[cells], cells), matrix.shape)


def _mirrored(matrix: Floats) -> Floats:
    """With the lower triangle copied to the upper."""
    for tile in tiles(len(matrix)):
        matrix[tile, tile] = np.tril(matrix[tile, tile]) + np.tril(matrix[tile, tile], -1).T
        matrix[tile, tile.stop :] = matrix[tile.stop :, tile].T
    return matrix
