"""Measurements and long checks. `python -m benchmarks` lists them."""
