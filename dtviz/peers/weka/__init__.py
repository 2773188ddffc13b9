"""Weka's J48: how it grows a tree, and its error-based pruning. The rules are in docs/weka.md."""

# These teach `dt.explain` and `dt.explore` about Weka's records.
from dtviz.peers.weka import j48_formulas, pruning_formulas, stepper  # noqa: F401
