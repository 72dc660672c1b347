import pytest
from positions import LARGE_MARKET, SMALL_MARKET, position

LARGE = ["RGYBB", "RGBBB", "RRGBB", "RYBBB", "RRYBB"]
SMALL = ["RGGYB", "RGGYY", "GGYYB", "RGYYB", "RGGGY"]
FULL = {"capacity": 3, "goods": "RRRGGGYYYBBB"}
MARKETS = [
    (LARGE_MARKET, "large_market", LARGE, [3, 7, 12, 18, 25]),
    (SMALL_MARKET, "small_market", SMALL, [2, 5, 9, 14, 20]),
]


@pytest.mark.parametrize(("place", "key", "tiles", "prices"), MARKETS)
def test_any_part_of_the_demand_sells_and_only_the_number_sets_the_price(place, key, tiles, prices):
    for tile in tiles:
        game = position(at=place, **FULL, **{key: [tile]})
        parts = {"".join(tile[at] for at in range(5) if mask >> at & 1) for mask in range(1, 32)}
        assert game.options("sell") == parts
        for sale in parts:
            after = game.copy().play(f"sell {sale}").me
            assert after.lira == prices[len(sale) - 1]
            assert sorted(after.goods + sale) == sorted(FULL["goods"])


@pytest.mark.parametrize(("place", "key", "tiles", "_"), MARKETS)
def test_a_sale_puts_the_top_tile_at_the_bottom(place, key, tiles, _):
    game = position(at=place, **FULL, **{key: tiles})
    assert game.copy().play("end turn").view[key] == tiles
    assert game.play("sell R").view[key] == [*tiles[1:], tiles[0]]


def test_tiles_that_were_never_on_top_are_unknown():
    game = position(at=LARGE_MARKET, goods="B", large_market=["RGYBB"])
    assert game.view["large_market"] == ["RGYBB", None, None, None, None]
    top, *rest = game.play("sell B").view["large_market"]
    assert (top in LARGE[1:], rest) == (True, [None, None, None, "RGYBB"])


def test_nothing_sells_that_the_player_lacks_or_the_tile_does_not_show():
    assert position(at=LARGE_MARKET, large_market=["RGBBB"], goods="YY").legal == ["end turn"]
