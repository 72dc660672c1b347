"""The site of a results folder, served from memory as the league goes on. See `session`."""
