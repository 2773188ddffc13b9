"""A student who works a whole problem in plain Python, from its tables and its tree alone.

Each solver yields a `Turn` for each part that it expects, and is sent the answer that was given.
"""

import math
import re
from collections import Counter
from copy import deepcopy
from functools import partial
from itertools import combinations, compress, count, pairwise
from statistics import mean
from string import ascii_uppercase
from typing import NamedTuple

import pytest


class Turn(NamedTuple):
    words: str  # a pattern that the part's wording must have
    right: object  # a number, or the list of the right choices
    slips: dict = {}  # noqa: RUF012


def solve(task, pick=min, digits=15):
    """Answer every part, taking `pick` of tied choices. Yields each part with its turn."""
    student = Student(task, digits)
    solver = {
        "pre-prune": student.pre_prune,
        "post-prune": student.post_prune,
        "weakest-links": student.weakest_links,
        "adaboost": student.adaboost,
        "gradient-boosting": student.gradient_boosting,
    }.get(task.topic, student.grow)()
    answer = None
    for part in task.parts:
        turn = solver.send(answer)
        assert re.search(turn.words, part.ask), (task.seed, turn, part)
        yield part, turn
        answer = pick(turn.right) if part.options else round(turn.right, digits)
        assert part.check(answer).correct, (task.seed, turn, part, part.answer)
    with pytest.raises(StopIteration):
        solver.send(answer)


def best(scores):
    return [name for name, score in scores.items() if score > max(scores.values()) - 1e-9]


class Student:
    """`digits` rounds every intermediate of the scores that are typed in."""

    def __init__(self, task, digits):
        self.task, self.digits, self.letters = task, digits, iter(ascii_uppercase)
        *self.columns, self.target = task.table.columns
        self.rows = task.table.to_dict("records")
        self.held_out = [] if task.validation is None else task.validation.to_dict("records")

    def counts(self, rows):
        return Counter(row[self.target] for row in rows)

    def groups(self, rows, column):
        values = dict.fromkeys(row[column] for row in self.rows)
        return [[row for row in rows if row[column] == value] for value in values]

    def entropy(self, sizes, digits=15, log=math.log2):
        shares = [round(n / sum(sizes), digits) for n in sizes if n]
        return -sum(round(p * round(log(p), digits), digits) for p in shares)

    def impurity(self, rows, digits=15, log=math.log2):
        sizes = list(self.counts(rows).values())
        if self.task.topic in ("grow-id3", "grow-c4.5"):
            return self.entropy(sizes, digits, log)
        return 1 - sum(round((n / len(rows)) ** 2, digits) for n in sizes)

    def left(self, groups, digits=15, out_of=None):
        n = out_of or sum(map(len, groups))
        return sum(round(len(g) / n * self.impurity(g, digits), digits) for g in groups if g)

    def accuracy(self, tree, rows):
        def predict(node, row):
            return predict(node["below"](row), row) if "below" in node else node["label"]

        return sum(predict(tree, row) == row[self.target] for row in rows) / len(rows)

    # Growing

    def grow(self):
        wrong = yield from self.grow_node(next(self.letters), self.rows, None)
        yield Turn("training rows", 1 - wrong / len(self.rows))

    def grow_node(self, name, rows, parent):
        """Returns how many rows its leaves get wrong."""
        counts = self.counts(rows or parent)
        is_pure = len(self.counts(rows)) < 2
        is_leaf = is_pure or all(len({row[c] for row in rows}) == 1 for c in self.columns)
        if is_leaf:
            slip = "split_empty" if not rows else "split_pure" if is_pure else "split_alike"
            other = next(x for x in self.counts(self.rows) if x != best(counts)[0])
            slips = {slip: "split", "minority" if rows else "empty_label": other}
            label = yield Turn(f"becomes of node {name}", best(counts), slips)
            return sum(row[self.target] != label for row in rows)
        if parent:
            yield Turn(f"becomes of node {name}", ["split"], {"stopped_early": best(counts)[0]})
        branches = yield from self.choose(name, rows)
        wrong = 0
        for letter, part in [(next(self.letters), part) for part in branches]:
            wrong += yield from self.grow_node(letter, part, rows)
        return wrong

    def questions(self, name, rows):
        found = {}
        for column in self.columns:
            groups = self.groups(rows, column)
            values = [group[0][column] for group in groups if group]
            if len(values) < 2:
                continue
            if not isinstance(values[0], str):
                cuts = {
                    f"{column} ≤ {(a + b) / 2:.10g}": [
                        [row for row in rows if (row[column] > a) == side] for side in (0, 1)
                    ]
                    for a, b in pairwise(sorted(values))
                }
                tied = best({words: -self.left(sides) for words, sides in cuts.items()})
                words = (yield Turn("threshold", tied)) if len(cuts) > 1 else tied[0]
                found[words] = cuts[words]
            elif self.task.topic != "grow-cart":
                found[column] = groups
            else:
                assert len(values) <= 3
                for (value,) in combinations(values[: 1 if len(values) == 2 else 3], 1):
                    sides = [[r for r in rows if (r[column] == value) == x] for x in (1, 0)]
                    found[f"{column} = {value}"] = sides
        return found

    def choose(self, name, rows):
        found, digits = (yield from self.questions(name, rows)), self.digits
        before, topic = self.impurity(rows), self.task.topic
        gains = {words: before - self.left(groups) for words, groups in found.items()}
        if len(found) > 1 and topic != "grow-cart":
            slips = {"natural_log": self.impurity(rows, log=math.log)}
            yield Turn(f"entropy at node {name}", self.impurity(rows, digits), slips)
        rough = {}
        for words, groups in found.items() if len(found) > 1 else ():
            plain = [self.impurity(group) for group in groups if group]
            after, of_table = self.left(groups, digits), self.left(groups, out_of=len(self.rows))
            slips = {"unweighted": sum(plain) / len(plain), "shares_of_table": of_table}
            rough[words] = round(self.impurity(rows, digits) - after, digits)
            if topic == "grow-cart":
                yield Turn(f"node {name}.*Gini index.*“{words}”", after, slips)
            else:
                slips = {id: before - value for id, value in slips.items()}
                slips["root_entropy"] = self.impurity(self.rows) - after
                yield Turn(f"node {name}.*gain of “{words}”", rough[words], slips)

        worst = best({words: -gain for words, gain in gains.items()})[0]
        scores, slips = gains, {"highest_index" if topic == "grow-cart" else "lowest_gain": worst}
        if topic == "grow-c4.5":
            scores, slips = yield from self.ratios(found, gains, rough)
        if topic != "grow-cart" and (
            idle := [c for c in self.columns if c not in str(found.keys())]
        ):
            slips["divides_nothing"] = idle[0]
        if topic == "grow-cart" and len(found) == 1:
            words = next(iter(found))
        else:
            words = yield Turn(f"question does node {name}", best(scores), slips)
        return self.as_drawn(found[words], words)

    def as_drawn(self, branches, words):
        """Either side of CART's question may be drawn on the left, so look at the picture."""
        if self.task.topic != "grow-cart" or "≤" in words:
            return branches
        return branches if self.look(words, branches) else branches[::-1]

    def look(self, words, branches):
        self.seen = getattr(self, "seen", 0) + 2
        letter = ascii_uppercase[self.seen - 1]
        part = next(p for p in self.task.parts if f"becomes of node {letter}" in p.ask)
        nodes = self.task.figures[part.figure].split('class="dt-node"')
        return f"<title>{words} ·" in next(node for node in nodes if f">{letter}:</text>" in node)

    def ratios(self, found, gains, rough):
        average = sum(gains.values()) / len(gains)
        listed = [words for words in gains if gains[words] > average - 1e-9]
        sizes = {words: list(map(len, groups)) for words, groups in found.items()}
        ratios = {words: gains[words] / self.entropy(sizes[words]) for words in found}
        if len(found) > 2:
            total = sum(rough.values())
            yield Turn("average gain", total / len(rough), {"total_for_average": total})
        for words in found if len(listed) > 1 else ():
            ratio = rough[words] / self.entropy(sizes[words], self.digits)
            yield Turn(f"gain ratio of “{words}”", ratio, {"gain_for_ratio": gains[words]})
        slips = {"gain_decided": best(gains)[0]}
        if best(ratios)[0] not in listed:
            slips["not_shortlisted"] = best(ratios)[0]
        return {words: ratios[words] for words in listed}, slips

    # Pruning

    def given_tree(self):
        """The given tree's nodes, level by level, each with its training rows."""
        nodes = [{"spec": deepcopy(self.task.tree), "rows": self.rows, "depth": 0}]
        for node in nodes:
            spec, node["children"] = node["spec"], []
            node["label"] = spec.get("leaf")

            def branch(row, spec=spec):
                cell = row[spec["split"]]
                if "threshold" in spec:
                    return int(cell > spec["threshold"])
                sides = spec["subsets"].values() if "subsets" in spec else zip(spec["branches"])
                return next(k for k, side in enumerate(sides) if cell in side)

            for k, below in enumerate(spec.get("branches", {}).values()):
                rows = [row for row in node["rows"] if branch(row) == k]
                child = {"spec": below, "rows": rows, "depth": node["depth"] + 1, "parent": node}
                node["children"].append(child)
                nodes.append(child)
            if node["children"]:
                node["below"] = lambda row, node=node, branch=branch: node["children"][branch(row)]
        return nodes

    def label(self, node):
        counts = self.counts(node["rows"] or node["parent"]["rows"])
        node["label"] = yield Turn(f"class would node {node['name']}", best(counts))

    def score(self, words, root, **slips):
        share = self.accuracy(root, self.held_out)
        slips |= {"training_accuracy": self.accuracy(root, self.rows)}
        return Turn(words, share, slips | {"count_for_accuracy": share * len(self.held_out)})

    def trial(self, root, node, before, make, leave, on_tie):
        yield (turn := self.score(f"node {node['name']}, what would", root, unchanged=before))
        rises, falls = turn.right > before, turn.right < before
        slips = (
            {"accuracy_rises": leave} if rises else {"accuracy_falls" if falls else on_tie: make}
        )
        yield Turn(f"Should .*node {node['name']}", [make if rises else leave], slips)
        return rises

    def pre_prune(self):
        nodes = self.given_tree()
        splits = {id(node): node.pop("below") for node in nodes if node["children"]}
        root = nodes[0]
        root["name"], waiting = next(self.letters), [root]
        yield from self.label(root)
        yield self.score("To begin with", root)
        for node in (node for node in waiting if node["children"]):
            before, node["below"] = self.accuracy(root, self.held_out), splits[id(node)]
            for child in node["children"]:
                child["name"] = next(self.letters)
                yield from self.label(child)
            if (yield from self.trial(root, node, before, "split", "do not split", "splits_ties")):
                waiting += node["children"]
            else:
                del node["below"]
        yield self.score("finished", root)

    def named_splits(self):
        splits = [node for node in self.given_tree() if node["children"]]
        for node in splits:
            node["name"] = next(self.letters)
        return splits

    def post_prune(self):
        splits = self.named_splits()
        root = splits[0]
        yield self.score("To begin with", root)
        for node in sorted(splits, key=lambda node: -node["depth"]):
            yield from self.label(node)
            before, below = self.accuracy(root, self.held_out), node.pop("below")
            if not (yield from self.trial(root, node, before, "cut", "keep", "prunes_ties")):
                node["below"] = below
        yield self.score("finished", root)

    def weakest_links(self):
        def cost(node, digits=15):
            return len(node["rows"]) * self.impurity(node["rows"], digits)

        def walk(node):
            return [node, *(x for child in node["children"] for x in walk(child))]

        splits, known = self.named_splits(), {}
        for node in splits:
            slips = {"no_sizes": self.impurity(node["rows"])}
            yield Turn(f"node {node['name']} cost", cost(node, self.digits), slips)
        for k in count(1):
            standing = {id(node) for node in walk(splits[0]) if node["children"]}
            alphas, nodes = {}, {n["name"]: n for n in splits if id(n) in standing}
            for name, node in nodes.items():
                leaves = [x for x in walk(node) if not x["children"]]
                exact, saving = (
                    cost(node, d) - sum(cost(x, d) for x in leaves) for d in (15, self.digits)
                )
                alphas[name], n = exact / (len(leaves) - 1), len(leaves)
                slips = {"over_leaves": exact / n, "not_divided": exact}
                if name in known:
                    slips["stale_alpha"] = known[name][1]
                if known.get(name, [0])[0] != n:
                    yield Turn(f"α of node {name}", saving / (n - 1), slips)
                known[name] = n, alphas[name]
            if len(alphas) < 2:  # the root alone is left to cut, or nothing is
                return
            lowest = best({name: -alpha for name, alpha in alphas.items()})
            cut = yield Turn(f"Cut {k}:", lowest)
            nodes[cut]["children"] = []

    def stumps(self):
        """Each question, with whether each row answers yes."""
        return {
            f"{column} ≤ {(low + high) / 2:g}": [row[column] <= low for row in self.rows]
            for column in self.columns
            for low, high in pairwise(sorted({row[column] for row in self.rows}))
        }

    def asked_row(self, k):
        """The place of the row that the k-th part names; the tables here count from 1."""
        return int(re.search(r"of row (\d+)", self.task.parts[k].ask)[1]) - 1

    def adaboost(self):
        plus = max(row[self.target] for row in self.rows)
        ys, m = [1 if row[self.target] == plus else -1 for row in self.rows], len(self.rows)
        exact, rough, votes = [1 / m] * m, [round(1 / m, self.digits)] * m, []

        def error(weights, says):
            return sum(weights[i] for i in range(m) if says[i] != ys[i])

        def moved(weights, says, alpha):
            return [weights[i] * math.exp(-alpha * says[i] * ys[i]) for i in range(m)]

        for k in (1, 2, 3):
            signs = [(1, -1), (-1, 1), (1, 1), (-1, -1)]
            stumps = {
                name: min(
                    ([a if yes else b for yes in left] for a, b in signs), key=partial(error, exact)
                )
                for name, left in (self.stumps() | {"no cut": [True] * m}).items()
            }
            right = best({name: -error(exact, says) for name, says in stumps.items()})
            says = stumps[
                (yield Turn(f"Round {k}: where", ["no cut"] if "no cut" in right else right))
            ]
            e = error(rough, says)
            yield Turn("weighted error", e, {"rows_counted": error([1 / m] * m, says)})
            alpha = round(math.log((1 - e) / e) / 2, self.digits)
            yield Turn("vote α", alpha, {"half_forgotten": 2 * alpha})
            votes.append([alpha * answer for answer in says])
            new, backwards = moved(rough, says, alpha), moved(rough, says, -alpha)
            rough = [round(w / sum(new), self.digits) for w in new]
            e = error(exact, says)
            exact = [exact[i] / 2 / (1 - e if says[i] == ys[i] else e) for i in range(m)]
            for part in (5 * k - 2, 5 * k - 1) if k < 3 else ():
                i = self.asked_row(part)
                slips = {
                    "not_normalised": new[i],
                    "weights_reversed": backwards[i] / sum(backwards),
                }
                yield Turn(f"After round {k}", rough[i], slips)
        terms = [vote[self.asked_row(-1)] for vote in votes]
        slips = {"equal_votes": sum(math.copysign(1, term) for term in terms)}
        yield Turn(f"“{plus}” as .1", sum(terms), slips)

    def gradient_boosting(self):
        def sides(values, left):
            return [list(compress(values, left)), list(compress(values, [not x for x in left]))]

        ys = [row[self.target] for row in self.rows]
        last = [round(mean(ys), self.digits)] * len(ys)
        yield Turn("start", last[0])
        residuals = [y - last[0] for y in ys]
        for k in (1, 2, 3):
            i = self.asked_row(4 * k - 3)
            slips = {"residual_sign": -residuals[i], "last_tree_only": ys[i] - last[i]}
            yield Turn(f"round {k} begins", residuals[i], slips)
            falls = {
                name: sum(sum(side) ** 2 / len(side) for side in sides(residuals, left))
                for name, left in self.stumps().items()
            }
            left, leaves = self.stumps()[(yield Turn(f"Round {k}: where", best(falls)))], []
            for word, own, targets in zip(
                ("below", "above"), sides(residuals, left), sides(ys, left), strict=True
            ):
                leaves.append(round(mean(own), self.digits))
                yield Turn(
                    word, leaves[-1], {"targets_fitted": mean(targets), "leaf_undivided": sum(own)}
                )
            last = [leaves[not yes] for yes in left]
            residuals = [r - c for r, c in zip(residuals, last, strict=True)]
        total = sum(round(r * r, self.digits) for r in residuals)
        yield Turn("squared error", total, {"mean_for_sum": total / len(ys)})
