"""Schedules and ratings."""
