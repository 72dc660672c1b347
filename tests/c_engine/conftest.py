import shutil

import pytest

from benchmarks.shared.c_programs import SANITIZED, Build


@pytest.fixture(scope="session")
def sanitized(tmp_path_factory):
    """The engine under the address and undefined-behaviour sanitizers, with warnings as errors."""
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    return Build(tmp_path_factory.mktemp("c_engine"), SANITIZED)


@pytest.fixture(scope="session")
def compare(sanitized):
    return [sanitized.test_program("compare")]
