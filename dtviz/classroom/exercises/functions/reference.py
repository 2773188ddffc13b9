"""The solutions of the write-a-function exercises, in plain Python. Students read this source."""

from math import log2


def majority(labels: list) -> object:
    return max(labels, key=labels.count)


def entropy(counts: list[int]) -> float:
    shares = [count / sum(counts) for count in counts if count > 0]
    return sum(-p * log2(p) for p in shares)


def conditional_entropy(groups: list[list[int]]) -> float:
    total = sum(sum(counts) for counts in groups)
    return sum(sum(counts) / total * entropy(counts) for counts in groups)


def gain(groups: list[list[int]]) -> float:
    parent = [sum(one_class) for one_class in zip(*groups, strict=True)]
    return entropy(parent) - conditional_entropy(groups)


def gain_ratio(groups: list[list[int]]) -> float:
    iv = entropy([sum(counts) for counts in groups])
    return gain(groups) / iv if iv > 0 else 0.0


def gini(counts: list[int]) -> float:
    shares = [count / sum(counts) for count in counts]
    return 1 - sum(p**2 for p in shares)


def gini_index(groups: list[list[int]]) -> float:
    total = sum(sum(counts) for counts in groups)
    filled = [counts for counts in groups if sum(counts) > 0]
    return sum(sum(counts) / total * gini(counts) for counts in filled)


def predict(tree: dict, row: dict) -> object:
    while "leaf" not in tree:
        tree = tree["branches"][row[tree["split"]]]
    return tree["leaf"]


def should_prune(truth: list, subtree_says: list, leaf_says: object) -> bool:
    pairs = zip(subtree_says, truth, strict=True)
    subtree_right = sum(said == label for said, label in pairs)
    leaf_right = truth.count(leaf_says)
    return leaf_right > subtree_right


def alpha(leaf_cost: float, subtree_cost: float, leaves: int) -> float:
    return (leaf_cost - subtree_cost) / (leaves - 1)


def best_subtree(costs: list[float], leaves: list[int], alpha: float) -> int:
    ranks = [(costs[k] + alpha * n, n) for k, n in enumerate(leaves)]
    return ranks.index(min(ranks))


def midpoints(values: list[float]) -> list[float]:
    ordered = sorted(set(values))
    return [(ordered[k] + ordered[k + 1]) / 2 for k in range(len(ordered) - 1)]


def gain_at(values: list[float], labels: list, threshold: float) -> float:
    rows = list(zip(values, labels, strict=True))
    left = [label for value, label in rows if value <= threshold]
    right = [label for value, label in rows if value > threshold]
    classes = sorted(set(labels))
    return gain([[side.count(name) for name in classes] for side in (left, right)])


def best_threshold(values: list[float], labels: list) -> float:
    candidates = midpoints(values)
    return max(candidates, key=lambda t: gain_at(values, labels, t))


def divide_weight(weight: float, branch_weights: list[float]) -> list[float]:
    known = sum(branch_weights)
    return [weight * branch / known for branch in branch_weights]


def squared_error(values: list[float]) -> float:
    if not values:
        return 0.0
    mean = sum(values) / len(values)
    return sum((y - mean) ** 2 for y in values)


def goes_left(weights: list[float], threshold: float, row: list[float]) -> bool:
    total = sum(w * value for w, value in zip(weights, row, strict=True))
    return total <= threshold


def line_errors(weights: list[float], threshold: float, rows: list[list], labels: list) -> int:
    sides: dict[bool, list] = {True: [], False: []}
    for row, label in zip(rows, labels, strict=True):
        is_left = goes_left(weights, threshold, row)
        sides[is_left].append(label)
    right = sum(max(map(side.count, side), default=0) for side in sides.values())
    return len(labels) - right


def vote_share(votes: list, label: object) -> float:
    return votes.count(label) / len(votes)


def out_of_bag_share(sample: list[int], m: int) -> float:
    missed = [row for row in range(m) if row not in sample]
    return len(missed) / m


def out_of_bag_vote(row: int, samples: list[list[int]], votes: list[str]) -> str:
    fair = [vote for sample, vote in zip(samples, votes, strict=True) if row not in sample]
    return max(fair, key=fair.count) if fair else "?"


def bias_variance(predictions: list[float], truth: float) -> list[float]:
    mean = sum(predictions) / len(predictions)
    variance = sum((p - mean) ** 2 for p in predictions) / len(predictions)
    return [(mean - truth) ** 2, variance]


def one_hot(values: list[str]) -> list[list[int]]:
    levels = sorted(set(values))
    return [[int(value == level) for level in levels] for value in values]


def weka_threshold(low: float, high: float, values: list[float]) -> float:
    midpoint = (low + high) / 2
    return max(value for value in values if value <= midpoint)


def baseline_accuracy(train_labels: list, test_labels: list) -> float:
    guess = max(train_labels, key=train_labels.count)
    return test_labels.count(guess) / len(test_labels)


def count_confusions(truth: list, predicted: list, classes: list) -> list[list[int]]:
    matrix = [[0] * len(classes) for _ in classes]
    for true, guess in zip(truth, predicted, strict=True):
        matrix[classes.index(true)][classes.index(guess)] += 1
    return matrix
