"""Plots of rows, regions and scores. Each is a `chart` with shapes laid over it."""
