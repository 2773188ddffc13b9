"""From a table to a grown tree, on numpy and pandas alone. Read it with the textbook open.

    measures    Ent, Gini, Gain and IV, on plain counts        Zhou (4.1) to (4.6)
    criteria    an impurity with its name and formula
    table       columns and rows as arrays
    splits      the questions that a node can ask
    rows        the book's D, and how a question divides it    Zhou 4.4.2, for missing values
    node        a node, with the record of why it is what it is
    methods     ID3, C4.5 and CART: when to stop, what to choose
    grow        the loop                                       Zhou, figure 4.2
    tree        the result

Then `predicting`, `scoreboard` and `pruning/`. `outline` writes a tree as text. The loop hands its
arithmetic to `search` and `batch`, which apply `measures.gain` and `Rows.divide`'s rule to many
nodes at once. Their first lines say what they give; how they do it is only for speed.
"""

from dtviz.core import measures as measures
