"""Lesson 11: regression trees."""
