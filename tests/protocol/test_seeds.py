from arena.protocol.seeds import block_seed, bot_seed, deal_seed, derive, substitute_seed


def test_a_seed_is_the_first_half_of_an_hmac():
    """Test case 2 of RFC 4231."""
    assert derive("Jefe", "what do ya want for nothing?") == "5bdcc146bf60754e6a042426089575c7"


def test_every_purpose_gets_a_seed_of_its_own():
    blocks = [block_seed(league, block) for league in ("7", "8") for block in range(3)]
    seeds = [deal_seed(block) for block in blocks]
    for seed_for in (bot_seed, substitute_seed):
        seeds += [seed_for(block, seat) for block in blocks for seat in range(5)]
    assert len({seed % 2**53 for seed in seeds}) == len(seeds)


def test_a_bots_seed_survives_a_javascript_number():
    assert all(0 <= bot_seed(str(block), 0) < 2**53 for block in range(100))
