"""The compiled parts of the reference bots: whole turns, their worth, and searches over them."""
