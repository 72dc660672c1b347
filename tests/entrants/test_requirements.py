import re

import pytest
from hand_ins import Link, write

from arena.entrants.packages.requirements import check_requirements

OFFERED = {"numpy": "2.1.0", "scikit-learn": "1.5.0"}


@pytest.fixture
def check(tmp_path):
    def check(content, offered=OFFERED, **files):
        return check_requirements(write(tmp_path, {"requirements.txt": content} | files), offered)

    return check


@pytest.mark.parametrize(
    "content",
    [
        "",
        "NumPy >= 2  # arrays\r\n\r\nScikit_Learn[all]\r\n",
        "numpy==2.1.0\r\n".encode("utf-16"),
        "\ufeffnumpy\u00a0==\u00a02.1.0",
        "numpy==2.1.0 \\\n    --hash=sha256:00 \\\n    --hash=sha256:11\n",
        "--index-url https://example.org/simple\nnumpy",
        "numpy @ file:///C:/build/numpy",
        'colorama; sys_platform == "win32"',
        "-r requirements.txt",
        "-e git+https://example.org/arena.git#egg=istanbul_arena\nmsgspec==0.1\nrich",
    ],
)
def test_what_is_offered_passes_however_it_is_written(check, content):
    assert check(content) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("numpy\ntorch\npandas", "asks for torch, pandas, .* It offers numpy, scikit-learn"),
        ("istanbul-arena\ncolorama==0.4.6\npkg-resources==0.0.0", "asks for .*pkg-resources"),
        ("# café".encode("cp1252"), "line 1 is not UTF-8"),
        ("msgspec", "asks for msgspec"),
        ("numpy\npip install torch", 'line 2: "pip install torch" does not name a package'),
        ("-e .", "does not name a package"),
        ("-r ../other.txt", "not a file in the bot's folder"),
        (Link("/dev/zero"), "not a file in the bot's folder"),
    ],
)
def test_all_else_is_noted_with_its_cause_and_refuses_no_bot(check, content, cause):
    (note,) = check(content)
    assert re.search(cause, note)


def test_included_files_count(check):
    assert "asks for torch" in check("-r more", more="torch")[0]


def test_another_version_is_only_noted(check):
    assert check("numpy<2") == ["requirements.txt asks for numpy<2, and the bot gets 2.1.0."]


def test_without_a_list_the_file_is_only_noted(check):
    assert check("torch", None) == ['requirements.txt is not installed: no "packages" are listed.']
