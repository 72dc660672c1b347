"""Two versions of a bot in, a verdict out."""
