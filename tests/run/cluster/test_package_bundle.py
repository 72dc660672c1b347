import pytest
from hand_ins import importing, offline, under, wheel, write
from league_project import arena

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


@pytest.mark.slow
def test_workers_get_their_own_copy_of_the_packages_and_empty_folders(
    project, cluster, monkeypatch
):
    offline(monkeypatch, project.root / "cache")
    seen = project.root / "seen"
    tell = f"os, spice; os.listdir('data'); print(spice.__file__, file=open({str(seen)!r}, 'a'))"
    write(project.root, under("ada", importing(tell) | {"data/": ""}))
    project.write([{"path": "ada"}, "b"], packages=[wheel(project.root)])
    result = arena("run", project.file, "--cluster", cluster.address)
    assert (result.exit_code, project.faults()) == (0, []), result.stderr
    _, *on_workers = seen.read_text().splitlines()
    assert on_workers
    assert all(path.startswith(str(cluster.root.resolve())) for path in on_workers)
