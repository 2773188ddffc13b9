"""What `dt.explore(table)` knows and shows, without its widgets.

A `Source` is a table and where it came from, which may be an uploaded `File`. A `Plan` says which
tree to grow from it, an `Outcome` holds that tree with its score on unseen rows, and `panels` and
`script` write it out.
"""
