"""What `dt.compare` knows.

`kinship` matches two trees' rows and columns up. `parting` walks down both, a `side` each, to the
first node where they differ, and `causes` says why.
"""
