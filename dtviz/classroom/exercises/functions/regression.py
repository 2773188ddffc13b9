"""The function to write about regression."""

from statistics import mean, pvariance

from dtviz.classroom.exercises.functions.checking import Assignment
from dtviz.classroom.exercises.functions.reference import squared_error

ASSIGNMENTS = {
    "write-squared-error": Assignment(
        squared_error,
        [([1, 2, 6],), ([4.5, 4.75, 4.91, 5.34],), ([-3, 3],), ([5, 5, 5],)],
        {
            "mean_for_sum": pvariance,
            "not_squared": lambda values: sum(abs(y - mean(values)) for y in values),
            "about_zero": lambda values: sum(y**2 for y in values),
        },
        {"no_values": ([],)},
    )
}
