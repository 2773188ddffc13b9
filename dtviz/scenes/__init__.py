"""The lessons' figures, a folder a chapter. Show one with `dt.explore(scenes.NAME(...))`.

`dtviz.widgets.scene` says what a scene is.
"""

from dtviz.scenes.boosting.learning_rate import learning_rate
from dtviz.scenes.boosting.vote_size import vote_size
from dtviz.scenes.criteria.impurities import three_impurities
from dtviz.scenes.criteria.many_values import id3_beside_c45, useless_column
from dtviz.scenes.criteria.methods import three_methods
from dtviz.scenes.criteria.series import entropy_series
from dtviz.scenes.criteria.two_draws import drawing_pairs
from dtviz.scenes.entropy.gain import moving_rows
from dtviz.scenes.entropy.joint import joint_table
from dtviz.scenes.entropy.uncertainty import many_classes, two_classes
from dtviz.scenes.entropy.units import bits_or_nats
from dtviz.scenes.forests.bias_variance import averaging, bias_and_variance, many_training_sets
from dtviz.scenes.forests.importances import two_importances
from dtviz.scenes.forests.random_columns import columns_per_split
from dtviz.scenes.forests.resampling import resample
from dtviz.scenes.oblique.book import book_beside_learned
from dtviz.scenes.oblique.line import turning_line
from dtviz.scenes.oblique.rotation import rotating_data
from dtviz.scenes.other_tools.confidence import confidence_factor
from dtviz.scenes.other_tools.three_tools import three_tools
from dtviz.scenes.pruning.cost_lines import cost_lines
from dtviz.scenes.pruning.depth import overfitting
from dtviz.scenes.regression.least_squares import fitted_steps, one_leaf, two_leaves
from dtviz.scenes.regression.stepped_curve import beyond_the_data, curve_by_depth
from dtviz.scenes.values.fractions import dividing_rows
from dtviz.scenes.values.gaps import drop_fill_or_weigh
from dtviz.scenes.values.thresholds import sliding_threshold
from dtviz.widgets.scene import Control, Frame, Scene, choice, slider, stepper, toggle
from dtviz.widgets.steppers.predicting import send_down

__all__ = [
    "Control",
    "Frame",
    "Scene",
    "averaging",
    "beyond_the_data",
    "bias_and_variance",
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
    "learning_rate",
    "many_classes",
    "many_training_sets",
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
    "vote_size",
]
