"""The interactive figures, one file a topic. Show one with `dt.explore(scenes.NAME(...))`.

Read `scene` first: it says what a scene is. Then, lesson by lesson:

    0   predicting                      7   weakest_link, envelope
    1   uncertainty, units              8   thresholds, linked
    2   gain, joint                     9   fractions, gaps
    3   growing                         10  oblique/
    4   many_values                     11  least_squares, stepped_curve
    5   two_draws, series, impurities,  12  resampling, voting, random_columns, importances
        methods                         13  other_tools, error_based, confidence
    6   depth, pruning                  14  playground/

`subjects` picks the scene for a tree, a pruning or a forest. `evidence` and `sklearn_reasons` say
why a node is as it is, `building` draws `dt.build`, and `recording` and `lecture` save a scene.
"""

from dtviz.scenes.confidence import confidence_factor
from dtviz.scenes.depth import overfitting
from dtviz.scenes.envelope import cost_lines
from dtviz.scenes.fractions import dividing_rows
from dtviz.scenes.gain import moving_rows
from dtviz.scenes.gaps import drop_fill_or_weigh
from dtviz.scenes.importances import two_importances
from dtviz.scenes.impurities import three_impurities
from dtviz.scenes.joint import joint_table
from dtviz.scenes.least_squares import fitted_steps, one_leaf, two_leaves
from dtviz.scenes.many_values import id3_beside_c45, useless_column
from dtviz.scenes.methods import three_methods
from dtviz.scenes.oblique.book import book_beside_learned
from dtviz.scenes.oblique.line import turning_line
from dtviz.scenes.oblique.rotation import rotating_data
from dtviz.scenes.other_tools import three_tools
from dtviz.scenes.predicting import send_down
from dtviz.scenes.random_columns import columns_per_split
from dtviz.scenes.resampling import resample
from dtviz.scenes.scene import Control, Frame, Scene, choice, slider, stepper, toggle
from dtviz.scenes.series import entropy_series
from dtviz.scenes.stepped_curve import beyond_the_data, curve_by_depth
from dtviz.scenes.thresholds import sliding_threshold
from dtviz.scenes.two_draws import drawing_pairs
from dtviz.scenes.uncertainty import many_classes, two_classes
from dtviz.scenes.units import bits_or_nats

__all__ = [
    "Control",
    "Frame",
    "Scene",
    "beyond_the_data",
    "bits_or_nats",
    "book_beside_learned",
    "choice",
    "columns_per_split",
    "confidence_factor",
    "cost_lines",
    "curve_by_depth",
    "dividing_rows",
    "drawing_pairs",
    "drop_fill_or_weigh",
    "entropy_series",
    "fitted_steps",
    "id3_beside_c45",
    "joint_table",
    "many_classes",
    "moving_rows",
    "one_leaf",
    "overfitting",
    "resample",
    "rotating_data",
    "send_down",
    "slider",
    "sliding_threshold",
    "stepper",
    "three_impurities",
    "three_methods",
    "three_tools",
    "toggle",
    "turning_line",
    "two_classes",
    "two_importances",
    "two_leaves",
    "useless_column",
]
