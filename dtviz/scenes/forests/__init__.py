"""Lesson 12: random forests."""
