"""Evidence of cheating, for a person to weigh. An audit changes no rating."""
