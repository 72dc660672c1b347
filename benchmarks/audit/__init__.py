"""Benchmarks of `arena audit`."""
