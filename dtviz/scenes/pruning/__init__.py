"""Lessons 6 and 7: overfitting, and the price of a leaf."""
