"""A tree's picture, from one node's `cards` to `dt.draw` in `picture`."""
