"""The rules of Istanbul."""
