"""What every rule is written in terms of: the state, its pieces, steps and chance."""
