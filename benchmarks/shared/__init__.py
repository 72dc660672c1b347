"""What several benchmarks, or a benchmark and the tests, have in common."""
