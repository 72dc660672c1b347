"""Bot tournaments for the board game Istanbul."""
