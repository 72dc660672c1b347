"""The one way to run bots. `pipeline.open_run` is the way in."""
