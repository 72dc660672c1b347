"""The site and the statistics of a large league."""
