"""The reward at the end of a game."""


def rewards_for(ranks: list[int]) -> list[float]:
    """The share of opponents beaten, less the share lost to: from -1 to 1, and 0 in sum."""
    return [
        sum((rank < other) - (other < rank) for other in ranks) / (len(ranks) - 1) for rank in ranks
    ]
