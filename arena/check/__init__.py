"""`arena check`: whether bots keep to the protocol."""
