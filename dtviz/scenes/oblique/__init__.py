"""Oblique trees: a `line` to turn by hand, the `book`'s tree, and a `rotation` of the data."""
