"""Trees, plots, formulas and tables as SVG or HTML. Views only read the algorithms' records.

Materials   markup, shapes, palette, lettering, marks, tables, page
A tree      cards, spread, folding, room, layout, diagram, states, icicle, journey, comparison
Its files   picture, dot, export, fonts
Plots       chart, scores, plane, gain_curve, fit, shading, ballot, blocks, venn
Arithmetic  arithmetic, formula, working, j48_working, verdict_working, squares, explain
Others      models, source, progress, and the stylesheets and scripts in web/
"""
