"""What is derived from a results folder, for a terminal, a file or a page."""
