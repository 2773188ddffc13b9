"""`dt.sketch`: edit points or cells, and watch the tree regrow."""
