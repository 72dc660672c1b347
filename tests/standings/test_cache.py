from arena.standings.cache import hash_of_sources


def test_a_change_in_a_sub_package_changes_the_hash(tmp_path):
    (tmp_path / "models").mkdir()
    (tmp_path / "models/elo.py").write_text("K = 16")
    before = hash_of_sources(tmp_path)
    (tmp_path / "models/elo.py").write_text("K = 32")
    assert hash_of_sources(tmp_path) != before
