"""Functions to write about forests."""

from statistics import mean, pstdev, pvariance, variance

from dtviz.classroom.exercises.functions import reference
from dtviz.classroom.exercises.functions.checking import Assignment
from dtviz.classroom.exercises.functions.reference import majority

_SAMPLES = [[0, 0, 1, 3], [1, 2, 2, 3], [0, 1, 1, 2], [0, 1, 2, 2], [1, 1, 2, 2]]

ASSIGNMENTS = {
    "write-vote-share": Assignment(
        reference.vote_share,
        [
            (["yes", "no", "yes", "yes"], "yes"),
            (["yes", "no", "yes", "yes", "yes"], "no"),
            (["tea", "juice", "tea", "water", "juice", "tea"], "juice"),
        ],
        {
            "votes_not_share": lambda votes, label: votes.count(label),
            "percentage_for_share": lambda votes, label: 100 * votes.count(label) / len(votes),
            "winners_share": lambda votes, label: votes.count(majority(votes)) / len(votes),
        },
        {"no_votes": (["no", "no"], "yes")},
    ),
    "write-out-of-bag-share": Assignment(
        reference.out_of_bag_share,
        [([0, 3, 3, 1, 0], 5), ([2, 2, 2, 2], 4), ([1, 0, 2], 3), ([5, 1, 1, 4, 0, 2], 6)],
        {
            "in_bag_share": lambda sample, m: len(set(sample)) / m,
            "repeats_counted": lambda sample, m: (m - len(sample)) / m,
            "formula_for_sample": lambda sample, m: (1 - 1 / m) ** m,
            "numbered_from_one": lambda sample, m: len(set(range(1, m + 1)) - set(sample)) / m,
            "missed_not_share": lambda sample, m: m - len(set(sample)),
        },
    ),
    "write-out-of-bag-vote": Assignment(
        reference.out_of_bag_vote,
        [
            (2, _SAMPLES[:3], ["no", "yes", "yes"]),
            (3, _SAMPLES, ["yes", "yes", "yes", "no", "no"]),
            (0, _SAMPLES, ["no", "yes", "yes", "no", "yes"]),
            (3, _SAMPLES, ["no", "no", "yes", "yes", "no"]),
            (3, _SAMPLES, ["no", "no", "yes", "yes", "yes"]),
        ],
        {
            "every_tree_votes": lambda row, samples, votes: majority(votes),
            "in_bag_votes": lambda row, samples, votes: majority(
                [vote for sample, vote in zip(samples, votes, strict=True) if row in sample]
            ),
        },
        {"always_in_bag": (1, _SAMPLES, ["yes", "yes", "no", "yes", "no"])},
    ),
    "write-bias-variance": Assignment(
        reference.bias_variance,
        [([4, 6, 8, 10], 5), ([1.5, 2.5, 2], 5), ([9, 1, 5], 5), ([3, 3, 3], 1)],
        {
            "bias_not_squared": lambda p, truth: [mean(p) - truth, pvariance(p)],
            "error_for_bias": lambda p, truth: [mean((x - truth) ** 2 for x in p), pvariance(p)],
            "spread_about_truth": lambda p, truth: [
                (mean(p) - truth) ** 2,
                mean((x - truth) ** 2 for x in p),
            ],
            "one_model_fewer": lambda p, truth: [(mean(p) - truth) ** 2, variance(p)],
            "root_of_variance": lambda p, truth: [(mean(p) - truth) ** 2, pstdev(p)],
        },
    ),
}
