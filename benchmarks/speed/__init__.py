"""The speed of the engines, the runner and the install."""
