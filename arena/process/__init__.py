"""Starting, watching, confining and ending other programs' processes."""
