import pytest
from hand_ins import write

from arena.errors import ArenaError
from arena.protocol.jobs import Limits, Packages
from arena.run.cluster.package_bundle import platform_needed, require_platform


def test_only_compiled_packages_tie_a_worker_to_the_coordinators_platform(tmp_path):
    limits = Limits(packages=Packages(str(tmp_path)))
    write(tmp_path, {"a-1.dist-info/WHEEL": "Tag: py2-none-any\nTag: py3-none-any\n"})
    assert platform_needed(limits) is None
    write(tmp_path, {"b-1.dist-info/WHEEL": "Tag: cp311-cp311-manylinux2014_x86_64\n"})
    assert platform_needed(limits) is not None
    require_platform(platform_needed(limits))
    with pytest.raises(ArenaError, match="packages are for cpython-30-vax"):
        require_platform("cpython-30-vax")
