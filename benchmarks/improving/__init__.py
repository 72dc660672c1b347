"""The gate, the tuner and the review."""
