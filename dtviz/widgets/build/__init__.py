"""`dt.build`: the learner's `draft`, the `workbench` that draws it, and the `widget`."""
