"""The rules of docs/conventions.md, slowly and recursively, sharing no code with the engine.

A row is a dict with its target under "y"; `rows` is a list of (row, weight).
"""

import math
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

TIE = 1e-10


def records(table):
    rows = table.to_dict("records")
    return [({k: None if pd.isna(v) else v for k, v in row.items()}, 1.0) for row in rows]


def weight(rows):
    return math.fsum(w for _, w in rows)


def bits(shares):
    return -sum(p * math.log2(p) for p in shares if p)


def first_best(items, score, noise):
    best = max(map(score, items))
    return [item for item in items if score(item) >= best - noise]


@dataclass(eq=False)
class Node:
    value: np.ndarray
    weight: float
    cost: float
    path: tuple
    column: str | None = None
    tests: list | None = None  # for each branch: a set of levels, or (low, high]
    gains: dict = field(default_factory=dict)
    ties: list = field(default_factory=list)
    shares: list = field(default_factory=list)
    children: list = field(default_factory=list)

    def walk(self, cut=()):
        yield self
        for child in [] if self in cut else self.children:
            yield from child.walk(cut)

    def splits(self, cut=()):
        return [node for node in self.walk(cut) if node.children and node not in cut]

    def leaves(self, cut=()):
        return [node for node in self.walk(cut) if not node.children or node in cut]

    def output(self, row, cut=()):
        if not self.children or self in cut:
            return self.value
        return sum(share * child.output(row, cut) for child, share in self.ways(row))

    def ways(self, row):
        for child, test in zip(self.children, self.tests, strict=True):
            if passes(row[self.column], test):
                return [(child, 1.0)]
        return [pair for pair in zip(self.children, self.shares, strict=True) if pair[1]]

    def reach(self, rows, cut):
        """The rows at each leaf."""
        if not self.children or self in cut:
            yield rows
            return
        for child in self.children:
            ways = [(row, w * dict(self.ways(row)).get(child, 0)) for row, w in rows]
            yield from child.reach([(row, w) for row, w in ways if w], cut)


def passes(cell, test):
    if cell is None:
        return False
    return cell in test if isinstance(test, set) else test[0] < cell <= test[1]


class Naive:
    def __init__(self, table, method, criterion, max_depth=None, min_leaf=0):
        self.method, self.criterion = method, criterion
        self.max_depth, self.min_leaf = max_depth, min_leaf
        self.columns = [name for name in table if name != "y"]
        self.levels = {
            n: list(table[n].dropna().unique()) for n in table if table[n].dtype != float
        }
        self.classes = self.levels.get("y")

    def value(self, rows):
        if not self.classes:
            return np.array([math.fsum(row["y"] * w for row, w in rows) / weight(rows)])
        return np.array([sum(w for r, w in rows if r["y"] == k) for k in self.classes]) / weight(
            rows
        )

    def impurity(self, rows):
        if not rows:
            return 0.0
        if not self.classes:
            rows = [({"y": row["y"] - rows[0][0]["y"]}, w) for row, w in rows]
            mean = self.value(rows)[0]
            return math.fsum(w * (row["y"] - mean) ** 2 for row, w in rows) / weight(rows)
        p = self.value(rows)
        return bits(p) if self.criterion == "entropy" else 1 - sum(p * p)

    def divisions(self, known, column):
        present = {row[column] for row, _ in known}
        if len(present) < 2:
            return []
        if column not in self.levels:
            ranked = sorted(present)
            points = [(a + b) / 2 for a, b in zip(ranked, ranked[1:], strict=False)]  # noqa: RUF007
            return [[(-math.inf, t), (t, math.inf)] for t in points]
        if self.method != "cart":
            return [[{level} for level in self.levels[column]]]
        line = [level for level in self.levels[column] if level in present]
        if self.classes and len(self.classes) > 2:
            masks = range(1, 2 ** (len(line) - 1))
            lefts = [{x for i, x in enumerate(line) if mask >> i & 1} for mask in masks]
        else:
            if not self.classes:
                spread, zero = self.impurity(known) ** 0.5 or 1, known[0][0]["y"]
                known = [({**row, "y": (row["y"] - zero) / spread}, w) for row, w in known]
            line.sort(
                key=lambda x: round(self.value([p for p in known if p[0][column] == x])[0], 11)
            )
            lefts = [set(line[:n]) for n in range(1, len(line))]
        return [[left, present - left] for left in lefts]

    def candidate(self, rows, column, noise):
        known, found = [(row, w) for row, w in rows if row[column] is not None], []
        for tests in self.divisions(known, column):
            parts = [[(row, w) for row, w in known if passes(row[column], t)] for t in tests]
            shares = [weight(part) / weight(known) for part in parts]
            if all(r * weight(rows) >= self.min_leaf - 1e-9 for r in shares if r):
                after = sum(r * self.impurity(part) for r, part in zip(shares, parts, strict=True))
                gain = weight(known) / weight(rows) * (self.impurity(known) - after)
                found.append({"column": column, "tests": tests, "shares": shares, "gain": gain})
        return first_best(found, lambda c: c["gain"], noise)[:1] if found else []

    def grow(self, rows, path=(), parent=None):
        if not rows:
            return Node(parent.value, 0.0, 0.0, path)
        node = Node(self.value(rows), weight(rows), weight(rows) * self.impurity(rows), path)
        pure = len({row["y"] for row, _ in rows}) == 1
        if pure or node.weight <= 1 + TIE or len(path) == self.max_depth:
            return node
        noise = TIE * self.impurity(rows)
        found = [c for column in self.columns for c in self.candidate(rows, column, noise)]
        if not found:
            return node
        node.gains = {c["column"]: c["gain"] for c in found}
        if all(len({r["y"] for r, _ in rows if r[c["column"]] is not None}) == 1 for c in found):
            return node
        if self.method == "c4.5":
            good = [c for c in found if c["gain"] >= np.mean([*node.gains.values()]) - noise]
            best = first_best(good, lambda c: c["gain"] / bits(c["shares"]), noise)
        else:
            best = first_best(found, lambda c: c["gain"], noise)
        node.ties = [c["column"] for c in best]
        node.column, node.tests, node.shares = (best[0][k] for k in ("column", "tests", "shares"))
        for branch, (test, share) in enumerate(zip(node.tests, node.shares, strict=True)):
            part = [(row, w) for row, w in rows if passes(row[node.column], test)]
            part += [(row, w * share) for row, w in rows if row[node.column] is None and share]
            node.children.append(self.grow(part, (*path, branch), node))
        return node

    def guess(self, output):
        if not self.classes:
            return output[0]
        return self.classes[first_best(range(len(output)), output.item, TIE)[0]]

    def loss(self, root, rows, cut=()):
        pairs = [(self.guess(root.output(row, cut)), row["y"]) for row, _ in rows]
        return sum(guess != y if self.classes else (guess - y) ** 2 for guess, y in pairs)

    def score(self, root, rows, cut=()):
        return 1 - self.loss(root, rows, cut) / self.worst(rows)

    def worst(self, rows):
        return len(rows) * (1 if self.classes else self.impurity(rows))

    def pre_prune(self, root, rows):
        cut, steps, queue = {root}, [], [root]
        for node in queue:
            if node.children:
                opened = cut - {node} | set(node.children)
                before, after = self.score(root, rows, cut), self.score(root, rows, opened)
                steps.append((node.path, before, after, after <= before + 1e-12))
                if not steps[-1][-1]:
                    cut = opened
                    queue += node.children
        return steps, cut

    def reduced_error(self, root, rows, prune_ties):
        cut, steps = set(), []
        for node in sorted(root.splits(), key=lambda node: (-len(node.path), node.path)):
            before, after = self.score(root, rows, cut), self.score(root, rows, cut | {node})
            steps.append(
                (node.path, before, after, after > before + (-1e-12 if prune_ties else 1e-12))
            )
            if steps[-1][-1]:
                cut.add(node)
        return steps, cut


def subtrees(root):
    """Each subtree of the cost-complexity sequence: its alpha, and the nodes that are cut."""
    sequence, cut = [(0.0, set())], set()
    while splits := root.splits(cut):
        alphas = {}
        for node in splits:
            saving = node.cost - sum(leaf.cost for leaf in node.leaves(cut))
            alphas[node] = (saving > TIE * node.cost) * saving / (len(node.leaves(cut)) - 1)
        lowest = min(alphas.values())
        cut = cut | {node for node in splits if alphas[node] <= lowest * (1 + 1e-9)}
        sequence.append((lowest, cut))
    return sequence


def random_table(seed, regression, n=None):
    """Mixed columns with few values, so that ties are common; odd seeds have missing cells."""
    random = np.random.default_rng(seed)
    n = n or random.integers(8, 40)
    table = pd.DataFrame(index=range(n))
    for place in range(random.integers(2, 6)):
        codes = random.integers(0, random.integers(2, 6), n)
        is_text = random.random() < 0.55
        table[f"x{place}"] = np.array(list("abcde"))[codes] if is_text else codes * 0.25
    y = random.integers(0, 2 + seed // 2 % 4, n)
    y = np.where(random.random(n) < 0.5, pd.factorize(table["x0"])[0] % (y.max() + 1), y)
    if seed % 3 == 0:
        table["twin"] = table["x0"]
    if seed % 2:
        table = table.mask(random.random(table.shape) < 0.2)
    return table.assign(y=y.astype(float) if regression else np.array(list("PQRST"))[y])
