"""The Pegasus Depot, in place of the Post Office."""
