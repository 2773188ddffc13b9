"""Oblique trees: the `linear` test, and the `search` for a good one."""
