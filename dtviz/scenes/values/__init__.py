"""Lessons 8 and 9: continuous and missing values."""
