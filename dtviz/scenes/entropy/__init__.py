"""Lessons 1 and 2: entropy, and what a question tells."""
