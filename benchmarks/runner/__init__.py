"""The runner under stress, and on a cluster."""
