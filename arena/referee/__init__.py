"""Plays games between bots: the game loop, seats, clocks, replies and faults."""
