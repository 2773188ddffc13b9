"""Trees, plots, formulas and tables as SVG or HTML. Views only read the algorithms' records."""
