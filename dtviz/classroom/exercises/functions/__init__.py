"""The functions that students write.

`reference` holds the solutions, and `checking` tries a student's function. Each other module is a
subject of the course, with the inputs to try and the mistakes to recognise.
"""

from dtviz.classroom.exercises.functions import (
    forests,
    impurities,
    predicting,
    pruning,
    real_data,
    splits,
)

_SUBJECTS = (predicting, impurities, pruning, splits, forests, real_data)
ASSIGNMENTS = {topic: one for subject in _SUBJECTS for topic, one in subject.ASSIGNMENTS.items()}
