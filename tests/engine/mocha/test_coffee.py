import pytest
from positions import CARAVANSARY, COFFEE_HOUSE, GUILD_HALL, ROASTING_PLANT, position


def test_the_caravansary_also_gives_a_coffee():
    game = position("mocha", at=CARAVANSARY, deck=["FAR", "STAY"])
    assert game.copy().play("end turn").me.coffee == 0
    assert game.play("take cards", "from deck", "from deck", "discard FAR").me.coffee == 1


class TestRoastingPlant:
    def test_each_kind_of_payment_is_made_once(self):
        game = position("mocha", at=ROASTING_PLANT, lira=9, goods="RR", hand=["FAR", "LIRA"])
        assert set(game.play("roast good", "pay red").legal) == {"roast lira", "roast card", "done"}
        assert set(game.play("roast lira").legal) == {"roast card", "done"}
        assert game.play("roast card", "discard LIRA").legal == ["done"]
        assert (game.me.coffee, game.me.lira, game.me.goods, game.me.hand) == (6, 7, "R", ["FAR"])

    def test_one_payment_is_enough_and_ends_the_action(self):
        game = position("mocha", at=ROASTING_PLANT, lira=2, goods="R").play("roast lira", "done")
        assert (game.me.coffee, game.legal) == (2, ["end turn"])

    def test_coffee_is_no_payment(self):
        assert position("mocha", at=ROASTING_PLANT, lira=1, coffee=9).legal == ["end turn"]


class TestGuildHall:
    def test_an_old_card_or_a_new_one_goes_but_no_bonus_card(self):
        game = position("mocha", at=GUILD_HALL, guild_hand=[1], hand=["FAR"], guild_deck=[2, 3])
        assert game.play("visit guild").options("discard") == {"guild 1", "guild 2", "guild 3"}

    def test_an_empty_pile_takes_its_discards(self):
        game = position("mocha", at=GUILD_HALL, guild_deck=[2], guild_discards=[3], hoarded="guild")
        assert game.play("visit guild").me.guild_hand == [2, 3]

    def test_with_nothing_to_draw_an_empty_hand_discards_nothing(self):
        game = position("mocha", at=GUILD_HALL, hoarded="guild").play("visit guild")
        assert (game.me.coffee, game.legal) == (1, ["end turn"])


def test_guild_cards_pay_neither_the_governor_nor_the_caravansary():
    game = position("mocha", at=CARAVANSARY, governor=6, guild_hand=[1], deck=["FAR", "FAR"])
    assert game.copy().play("meet governor").legal == ["discard FAR"]
    assert game.play("take cards", "from deck", "from deck").legal == ["discard FAR"]


@pytest.mark.parametrize("price", [6, 7, 8, 9, 10])
def test_the_coffee_house(price):
    facts = {"at": COFFEE_HOUSE, "coffee_house": price}
    assert position("mocha", **facts, coffee=price - 1).legal == ["end turn"]
    game = position("mocha", **facts, coffee=price).play("supply coffee")
    assert (game.me.coffee, game.me.rubies, game.board.coffee_house["rubies"]) == (0, 1, 10 - price)


def test_the_coffee_house_sells_out():
    assert position("mocha", at=COFFEE_HOUSE, coffee_house=11, coffee=20).legal == ["end turn"]


class TestCoffeeTrader:
    @pytest.mark.parametrize(("payment", "left"), [("pay lira", (0, "B")), ("pay blue", (2, ""))])
    def test_he_trades_once_for_2_lira_or_a_good(self, payment, left):
        game = position("mocha", at=2, coffee_trader=2, lira=2, goods="B", dice=[(1, 1)])
        game.play("meet coffee trader", payment)
        assert (game.me.coffee, (game.me.lira, game.me.goods)) == (1, left)
        assert (len(game.events("roll")), game.legal) == (1, ["end turn"])

    def test_he_gives_no_credit(self):
        game = position("mocha", at=2, coffee_trader=2, lira=1, coffee=3)
        assert "meet coffee trader" not in game.legal
