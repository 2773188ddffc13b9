"""What `dt.compare` knows.

`matching` pairs up two trees' rows and columns. `parting` walks down both, a `side` each, to the
first node where they differ, and `causes` says why.
"""
