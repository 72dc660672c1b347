"""What greedy and planner take things to be worth. Written by `bots/tune.py prices`."""

PRICES = {
    "ruby": 5681,
    "lira": 148,
    "good": 343,
    "blue good": 455,
    "extension": 1478,
    "first mosque tile": 1695,
    "mosque tile power": 374,
    "assistant": 252,
    "family at home": 324,
    "card": 294,
    "coffee": 296,
    "guild card": 748,
    "tavern tile": 457,
    "seal": 410,
    "companion": 864,
    "missing good": 1239,
    "prospect percent": 36,
}
