"""Imported trees: `search` asks as scikit-learn does, and `transcript` copies a fitted model."""
