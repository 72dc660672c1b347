"""The 24 worked examples of the expansions' rules. Seats 0, 1 and 2 are their A, B and C."""

from positions import (
    AUCTION_HOUSE,
    COFFEE_HOUSE,
    DEPOT,
    EMBASSY,
    GUILD_HALL,
    KIOSK,
    ROASTING_PLANT,
    SECRET_SOCIETY,
    TAVERN,
    position,
)


def test_01_the_depot_with_one_number_covered():
    game = position("pegasus", at=DEPOT, dice=[(2, 5)]).play("roll at depot")
    assert game.options("cover") == {"2 4 5", "2 5 6"}
    game.play("cover 2 4 5", "gain blue")
    assert (game.board.depot, game.me.lira, game.me.goods) == ([2, 4, 5], 2, "YB")


def test_02_the_depot_with_both_numbers_covered():
    game = position("pegasus", at=DEPOT, dice=[(4, 6)]).play("roll at depot")
    assert game.legal == ["cover 4 5 6"]
    game.play("cover 4 5 6")
    assert (game.me.lira, game.me.goods) == (5, "Y")


def test_03_the_depot_gives_coffee_with_mocha():
    game = position("pegasus", "mocha", at=DEPOT, dice=[(3, 3)])
    assert game.play("roll at depot", "cover 3 4 5").options("gain") == {"blue", "coffee"}
    game.play("gain coffee")
    assert (game.board.depot, game.me.lira, game.me.coffee) == ([3, 4, 5], 5, 1)


def kebab_shop(family):
    rival = {1: {"merchant": 7}}
    game = position("kebab", merchant=3, lira=6, assistants=[3], family=family, others=rival)
    return game.play("move 7")


def test_04_an_errand_from_the_kebab_shop():
    game = kebab_shop(family=9).play("kebab errand", "pay fee", "errand 2", "fill red")
    assert (game.each("lira"), game.me.goods, game.me.family) == ([2, 2, 0, 0], "RR", 2)
    assert (game.me.stack, game.me.assistants) == (2, [3, 7])


def test_05_no_errand_from_the_police_station():
    game = kebab_shop(family=12)
    assert game.legal == ["kebab fountain"]
    game.play("kebab fountain", "gather all")
    assert (game.me.lira, game.me.stack) == (6, 4)


def test_06_all_three_payments_at_the_roasting_plant():
    game = position("mocha", at=ROASTING_PLANT, lira=3, goods="G", guild_hand=[17])
    game.play("roast lira", "roast good", "pay green", "roast card", "discard guild 17", "done")
    assert (game.me.lira, game.me.goods, game.me.guild_hand, game.me.coffee) == (1, "", [], 6)


def test_07_the_guild_hall():
    game = position("mocha", at=GUILD_HALL, guild_hand=[17], guild_deck=[3, 10])
    game.play("visit guild", "discard guild 17")
    assert (game.me.coffee, game.me.guild_hand) == (1, [3, 10])
    assert game.board.guild_pile["discards"] == [17]


def test_08_the_coffee_house_twice():
    game = position("mocha", at=COFFEE_HOUSE, coffee=13, hand=["COFFEE_HOUSE_TWICE"])
    game.play("supply coffee", "play COFFEE_HOUSE_TWICE", "supply coffee")
    assert (game.me.coffee, game.me.rubies) == (0, 2)
    assert game.board.coffee_house == {"price": 8, "rubies": 3}


def test_09_a_ruby_for_baksheesh():
    game = position("mocha", at=TAVERN, dealer=15, coffee=4, capacity=3, goods="YYY")
    game.play("tavern ruby", "baksheesh ruby from dealer")
    assert (game.me.coffee, game.me.goods, game.me.rubies) == (0, "", 1)
    assert (game.board.dealer["price"], game.board.baksheesh) == (16, "RGB")


def test_10_the_barrier():
    game = position("mocha", at=TAVERN, coffee=2, others={1: {"merchant": 17}})
    game.play("tavern barrier", "block 3 17", "use 3", "fill green", "end turn")
    assert (game.me.goods, game.me.coffee) == ("GG", 0)
    assert game.board.barrier == {"between": [3, 17], "holder": 0}
    assert game.options("move") == {7, 4, 12, 18, 10, 1, 6, 9, 14}


def test_11_the_movement_tile_and_the_barrier():
    def added(holder):
        facts = {"merchant": 8, "barrier": {"between": [4, 17], "holder": holder}}
        with_tile = position("mocha", **facts, tavern_tiles=["movement"])
        return with_tile.options("move") - position("mocha", **facts).options("move")

    assert (added(holder=1), added(holder=0)) == ({17}, {17, 4})


def test_12_both_tavern_tiles_for_one_coffee():
    game = position("mocha", coffee=1, guild_hand=[19]).play("guild 19", "tavern movement tile")
    assert game.me.coffee == 1
    game.play("tavern encounter tile")
    assert (game.me.coffee, game.me.tavern_tiles) == (0, ["movement", "encounter"])
    assert (game.board.tavern_tiles, game.me.merchant) == ({"movement": 2, "encounter": 2}, 7)


def test_13_guild_card_16():
    game = position("mocha", rubies=2, lira=15, dealer=18, guild_hand=[16]).play("guild 16")
    assert (game.me.rubies, game.me.lira, game.me.coffee) == (3, 0, 3)
    assert game.board.dealer["price"] == 19


def test_14_guild_card_9_allows_no_red_tile():
    game = position("mocha", mosque_tiles=["red"], guild_hand=[9]).play("guild 9")
    missed = game.copy().roll((3, 4)).play("call 8")
    assert (missed.me.lira, missed.legal) == (4, ["end turn"])
    assert game.roll((4, 4)).play("call 8").me.lira == 16


def test_15_guild_card_12_at_the_caravansary():
    game = position(
        "mocha", family=9, lira=2, coffee_trader=7, guild_hand=[12], deck=["FAR", "SIX"]
    )
    game.play("guild 12", "use 6", "take cards", "from deck", "from deck", "discard FAR")
    assert (game.me.hand, game.me.coffee, game.me.family, game.me.lira) == (["SIX"], 1, 12, 2)
    assert game.legal == ["end turn"]


def test_16_a_letter_for_the_police_station():
    game = position("letters", at=EMBASSY, letter_deck=[12, 4]).play("take letters")
    assert (game.me.delivered, game.me.letters) == ([12], [4])


def test_17_the_companion_pays_for_two_figures():
    rival = {1: {"merchant": 11, "companion": 11}}
    game = position(
        "letters", seat=3, at=2, others={0: {"companion": "supply", "lira": 5}, **rival}
    )
    game.play("end turn", "place companion", "companion 11", "pay fee")
    assert (game.each("lira"), game.turn.phase, game.turn.site) == ([1, 4, 0, 0], "act", 11)
    assert (game.player(0).merchant, game.player(0).stack) == (7, 4)


def test_18_a_double_move():
    game = position("letters", at=2, delivered=[1, 3, 4]).play("end turn")
    game.play("double move 2+2", "spend delivered 1", "spend delivered 4")
    assert (game.me.delivered, game.state.to_move, game.turn.phase) == ([3], 0, "move")
    assert game.idle().state.to_move == 1


def test_19_the_kiosk():
    tiles = ["lira_4", "blue", "red", "lira_2"]
    game = position("letters", players=3, at=KIOSK, kiosk_deck=tiles, letter_deck=[3])
    game.play("open kiosk", "pick lira_4", "pick blue", "pick lira_2", "pick red")
    assert (game.me.letters, game.each("lira"), game.each("goods")) == (
        [3],
        [4, 0, 2],
        ["R", "B", ""],
    )
    assert sorted(game.board.kiosk_pile["discards"]) == sorted(tiles)


def test_20_an_auction():
    rivals = {1: {"lira": 6}, 2: {"lira": 6}}
    game = position("letters", players=3, at=AUCTION_HOUSE, lira=6, others=rivals)
    game.play("hold auction", "gain blue", "bid 1", "bid 3", "bid 4")
    sold, kept = game.copy().play("pass"), game.play("bid 5")
    assert (sold.me.goods, sold.each("lira"), sold.each("cards")) == ("B", [10, 6, 2], [0, 0, 2])
    assert (kept.each("lira"), kept.each("cards")) == ([1, 6, 6], [2, 0, 0])


def test_21_the_second_visitor_of_the_secret_society():
    letters = {"delivered": [1, 2], "letters": [3, 4]}
    first = {1: {"society_paid": True}}
    game = position("letters", at=SECRET_SOCIETY, sultan=5, **letters, others=first)
    game.play("pay seals 2+2+1+1", "spend delivered 1", "spend delivered 2")
    game.play("spend letter 3", "spend letter 4", "society ruby from sultan")
    assert (game.me.rubies, game.me.lira, game.board.sultan["price"]) == (1, 2, 6)


def test_22_through_the_catacombs():
    rival = {1: {"merchant": 16, "family": 16}}
    game = position("mocha", "letters", letters=[16], lira=20, others=rival)
    game.play("move 25", "leave assistant", "enter catacombs", "gain coffee", "jump 16")
    assert (game.me.coffee, game.me.delivered, game.me.assistants) == (1, [16], [25])
    assert (game.me.lira, game.legal) == (20, ["end turn"])


def test_23_a_double_move_in_the_last_round():
    last = {"merchant": 5, "rubies": 5, "delivered": [1], "letters": [2], "lira": 16}
    game = position("letters", players=3, at=2, rubies=6, lira=3, others={2: last})
    game.play("end turn").idle().play("move 14", "end turn")
    game.play("double move 2+1", "spend delivered 1", "spend letter 2")
    game.play("move 16", "leave assistant", "buy ruby", "end turn")
    assert (game.state.is_over, game.each("rubies")) == (True, [6, 0, 6])
    assert (game.each("lira"), game.state.ranks()) == ([3, 0, 2], [1, 3, 2])


def test_24_the_encounter_tile_does_not_cover_the_courier():
    figures = {"coffee_trader": 2, "courier": 2, "dice": [(1, 2), (5, 6)]}
    game = position("mocha", "letters", at=2, tavern_tiles=["encounter"], lira=2, **figures)
    game.play("meet coffee trader", "meet courier", "pay lira")
    assert (game.me.coffee, len(game.me.letters + game.me.delivered), game.me.lira) == (1, 1, 0)
    assert (game.board.coffee_trader, game.board.courier) == (3, 11)
