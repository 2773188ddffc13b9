"""Arithmetic, written out line by line, up to `dt.explain`."""
