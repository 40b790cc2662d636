"""The 2-means loop as a compiler with no vector types gets it, MSVC among them."""

import ctypes
import os
import shlex
import subprocess
from pathlib import Path

import numpy as np

from support import linux_only

SOURCE = Path(__file__).parents[2] / "csrc" / "two_means.c"
STRICT = "-std=c99 -pedantic -Wall -Wextra -Wvla -Wno-unused-parameter -Werror"
ROW = np.dtype("i4, f4, f4, f4")
ENTRY = np.dtype("i4, f4")


class Cluster(ctypes.Structure):
    _fields_ = (
        ("rows", ctypes.c_void_p),
        ("entries", ctypes.c_void_p),
        ("n_rows", ctypes.c_int32),
        ("n_columns", ctypes.c_int32),
        ("n_nonzero", ctypes.c_float),
        ("total_square", ctypes.c_float),
        ("least_side", ctypes.c_float),
    )


def build(path, flags):
    command = f"{os.environ.get('CC', 'cc')} -O2 -ffp-contract=off -shared -fPIC {flags}"
    subprocess.run([*shlex.split(command), SOURCE, "-o", path], check=True)
    library = ctypes.CDLL(path)
    library.two_means_scratch_size.restype = ctypes.c_size_t
    return library


def sides(library, matrix, starts, per_size):
    filled, total = matrix != 0, matrix.sum(0)
    ends, norms = filled.sum(1).cumsum(), filled.any(1)
    rows = np.rec.fromarrays([ends, norms, 0 * ends, matrix @ total], ROW)
    entries = np.rec.fromarrays([filled.nonzero()[1], matrix[filled]], ENTRY)
    cluster = Cluster(
        rows.ctypes.data, entries.ctypes.data, *matrix.shape, norms.sum(), total @ total, 1
    )
    size = library.two_means_scratch_size(*map(ctypes.c_size_t, matrix.shape))
    scratch, result = np.empty(size, np.uint8), np.zeros(len(matrix), np.uint8)
    arguments = starts.ctypes, len(starts), per_size, scratch.ctypes, result.ctypes
    assert library.two_means(0, ctypes.byref(cluster), *arguments)
    return result.tolist()


@linux_only
def test_one_lane_is_standard_c_and_splits_as_vectors_do(tmp_path):
    scalar = build(tmp_path / "scalar.so", f"-U__GNUC__ {STRICT}")
    vector = build(tmp_path / "vector.so", "")
    rng = np.random.default_rng(0)
    for n_rows in [*range(2, 40), 95, 96, 97, 300, 600]:
        for density in (0.03, 0.3):  # the first leaves ties and rows with no word
            matrix = rng.random((n_rows, 40)) * (rng.random((n_rows, 40)) < density)
            matrix /= np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-9)
            starts = np.array([rng.choice(n_rows, 2, replace=False) for _ in range(21)], np.int32)
            for per_size in (0, 1):
                expected = sides(vector, matrix, starts, per_size)
                assert sides(scalar, matrix, starts, per_size) == expected
