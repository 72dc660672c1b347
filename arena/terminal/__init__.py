"""What all reports share: tables, wording, the progress display and the board."""
