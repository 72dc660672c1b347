import re

import pytest
from fake_executor import use_fake_executor
from league_project import Project, arena


@pytest.fixture(scope="module")
def leagues(tmp_path_factory):
    root = tmp_path_factory.mktemp("leagues")
    with pytest.MonkeyPatch.context() as patch:
        use_fake_executor(patch)
        qualifier = Project(root / "q").write("abc", name="<Heats>")
        qualifier.run()
        final = Project(root / "f").write([{"from": str(qualifier.out), "top": 2}], name="Cup")
        final.run()
    return {"qualifier": qualifier.out, "final": final.out}


def write(folder, site):
    result = arena("site", folder, "--out", site, "--replays", 0)
    assert result.exit_code == 0, result.stderr


def links(site):
    page = (site / "index.html").read_text()
    return re.findall(r'<a href="([^"]*)"><bdi>(&lt;Heats&gt;|Cup)</bdi>', page)


@pytest.mark.parametrize("order", [("qualifier", "final"), ("final", "qualifier")])
def test_they_link_to_each_other_in_either_order(leagues, tmp_path, order):
    sites = {"qualifier": tmp_path / "round #1", "final": tmp_path / "final"}
    for name in order:
        write(leagues[name], sites[name])
    for _ in range(2):  # a site that was linked afterwards can still be replaced
        assert links(sites["final"]) == [("../round%20%231/index.html", "&lt;Heats&gt;")]
        assert links(sites["qualifier"]) == [("../final/index.html", "Cup")]
        write(leagues[order[0]], sites[order[0]])


def test_one_may_be_inside_the_other(leagues, tmp_path):
    write(leagues["final"], tmp_path / "www")
    write(leagues["qualifier"], tmp_path / "www/heats")
    assert links(tmp_path / "www") == [("heats/index.html", "&lt;Heats&gt;")]
    assert links(tmp_path / "www/heats") == [("../index.html", "Cup")]


def test_a_final_alone_names_its_qualifier_and_stores_no_path(leagues, tmp_path):
    write(leagues["final"], tmp_path / "final")
    assert "qualified in <bdi>&lt;Heats&gt;" in (tmp_path / "final/index.html").read_text()
    assert bytes(leagues["qualifier"]) not in (leagues["final"] / "results.db").read_bytes()


def test_a_page_that_somebody_changed_is_left_alone(leagues, tmp_path):
    write(leagues["qualifier"], tmp_path / "heats")
    page = tmp_path / "heats/index.html"
    page.write_text(mine := page.read_text() + "Sponsored by the baker")
    write(leagues["final"], tmp_path / "final")
    assert page.read_text() == mine
