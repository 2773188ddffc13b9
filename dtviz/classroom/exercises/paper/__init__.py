"""The pencil-and-paper topics. Each is a function that draws `drafts`, dressed in `stories`."""

from dtviz.classroom.exercises.paper import missing_values, pruning, regression, scores, thresholds
from dtviz.classroom.exercises.paper.drafts import Topic

TOPICS: dict[str, Topic] = {
    "entropy": scores.entropy,
    "conditional-entropy": scores.conditional_entropy,
    "gain": scores.gain,
    "gain-ratio": scores.gain_ratio,
    "gini": scores.gini,
    "gini-index": scores.gini_index,
    "best-split": scores.best_split,
    "pruning": pruning.reduced_error,
    "alpha": pruning.alpha,
    "threshold": thresholds.threshold,
    "missing-values": missing_values.missing_values,
    "regression": regression.regression,
}
