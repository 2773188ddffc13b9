"""Pruning by validation score (Zhou 4.3), and by cost-complexity (Li Hang 5.5.2).

`pre_pruning` and `reduced_error` keep a `record` of their decisions. `weakest_links` finds the
nested subtrees, and `cost_complexity` chooses one.
"""
