"""The functions that students write.

`reference` holds the solutions, and `checking` tries a student's function. Each other module is a
subject of the course, with the inputs to try and the mistakes to recognise.
"""

from dtviz.classroom.exercises.functions import (
    evaluation,
    forests,
    missing_values,
    oblique,
    other_tools,
    predicting,
    pruning,
    regression,
    scores,
    thresholds,
)

ASSIGNMENTS = {
    **predicting.ASSIGNMENTS,
    **scores.ASSIGNMENTS,
    **pruning.ASSIGNMENTS,
    **thresholds.ASSIGNMENTS,
    **missing_values.ASSIGNMENTS,
    **oblique.ASSIGNMENTS,
    **regression.ASSIGNMENTS,
    **forests.ASSIGNMENTS,
    **other_tools.ASSIGNMENTS,
    **evaluation.ASSIGNMENTS,
}
