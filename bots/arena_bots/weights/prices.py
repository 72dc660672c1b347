"""What greedy and planner take things to be worth. Written by `bots/tune.py prices`."""

PRICES = {
    "ruby": 5000,
    "lira": 130,
    "good": 200,
    "blue good": 400,
    "extension": 1400,
    "first mosque tile": 1400,
    "mosque tile power": 500,
    "assistant": 400,
    "family at home": 300,
    "card": 350,
    "coffee": 330,
    "guild card": 700,
    "tavern tile": 500,
    "seal": 420,
    "companion": 700,
    "missing good": 900,
    "prospect percent": 50,
}
