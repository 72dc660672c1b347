"""From a league file to stored games: config, entries, schedules and workers."""
