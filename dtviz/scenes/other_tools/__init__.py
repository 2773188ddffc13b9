"""Lesson 13: scikit-learn and Weka."""
