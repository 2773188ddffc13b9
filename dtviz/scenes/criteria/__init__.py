"""Lessons 4 and 5: gain ratio, Gini, and the three methods."""
