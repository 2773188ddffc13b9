"""The keys of the messages that the source can ask for, found by reading it.

A key is a string such as "errors.no_column", or an f-string such as f"gain.{case}", whose blank is
traced back through assignments, loops, returns and calls to the words that fill it. Where the
trail is lost, the key keeps a `*`, which may be any word that the source spells out.
"""

import ast
import re
from collections import defaultdict
from functools import cache
from itertools import product
from pathlib import Path

from dtviz import text

PACKAGE = Path(text.__file__).parents[1]
MODULES = {path: ast.parse(path.read_bytes()) for path in sorted(PACKAGE.rglob("*.py"))}
NODES = [node for module in MODULES.values() for node in ast.walk(module)]
PARENT = {child: node for node in NODES for child in ast.iter_child_nodes(node)}
FILE_ENDINGS = {"toml", "py", "js", "css", "html", "csv", "svg", "png", "pdf", "json", "ipynb"}
WORDS = {node.value for node in NODES if isinstance(node, ast.Constant)} | {""}

CALLS = defaultdict(list)
for call in NODES:
    if isinstance(call, ast.Call):
        CALLS[getattr(call.func, "id", None) or getattr(call.func, "attr", None)].append(call)


def around(node):
    """The nodes that hold a node, from the nearest to its module."""
    while node := PARENT.get(node):
        yield node


def module_of(node):
    return list(around(node))[-1]


def sources(node, seen=()):
    """The expressions whose value `node` can have; None stands for one that cannot be told."""
    if node in seen:
        return []
    match node:
        case ast.IfExp():
            nearer = [node.body, node.orelse]
        case ast.BoolOp(op=ast.Or()):
            nearer = node.values
        case ast.Name():
            nearer = bound_to(node, (*seen, node))
        case ast.Subscript(slice=ast.Constant() | ast.Slice()):
            return [None]
        case ast.Subscript():
            holders = sources(node.value, (*seen, node))
            nearer = [item for holder in holders for item in inside(holder, "values")]
        case ast.Call(func=ast.Name(name)) if function := defined(node, name):
            nearer = [end.value for end in ast.walk(function) if isinstance(end, ast.Return)]
        case _:
            return [node]
    return [found for near in nearer for found in sources(near, (*seen, node))]


def defined(node, name):
    functions = (item for item in module_of(node).body if isinstance(item, ast.FunctionDef))
    return next((function for function in functions if function.name == name), None)


def inside(holder, part="keys"):
    """The items of a written tuple or list, or the keys or the values of a written dict."""
    return getattr(holder, part if isinstance(holder, ast.Dict) else "elts", [None])


def looped_over(node, seen):
    """What a loop over `node` takes in turn."""
    match node:
        case ast.Call(func=ast.Name("enumerate")):
            return [ast.Tuple([None, item]) for item in looped_over(node.args[0], seen)]
        case ast.Call(func=ast.Attribute(attr="items")):
            return [ast.Tuple([key, None]) for key in looped_over(node.func.value, seen)]
    return [item for holder in sources(node, seen) for item in inside(holder)]


def bound_to(name, seen):
    """What the nearest scope that knows a name gives to it."""
    for scope in around(name):
        if hasattr(scope, "generators"):
            statements = scope.generators
        elif isinstance(scope, ast.For):
            statements = [scope]
        elif isinstance(scope, ast.FunctionDef | ast.Lambda):
            statements = ast.walk(scope)
        else:
            statements = scope.body if isinstance(scope, ast.Module) else []
        if found := [value for one in statements for value in given(one, name.id, seen)]:
            return found
    return [None]


def given(statement, name, seen):
    match statement:
        case ast.Assign([target]) | ast.AnnAssign(target) if holds(target, name):
            return unpacked(target, name, [statement.value], seen)
        case ast.AugAssign(target) if holds(target, name):
            return [None]
        case ast.For(target) | ast.comprehension(target) if holds(target, name):
            return unpacked(target, name, looped_over(statement.iter, seen), seen)
        case ast.arg(arg) if arg == name:
            return passed(PARENT[PARENT[statement]], name)
    return []


def holds(target, name):
    return any(getattr(one, "id", None) == name for one in getattr(target, "elts", [target]))


def unpacked(target, name, values, seen):
    if isinstance(target, ast.Name):
        return values
    place = [getattr(one, "id", None) for one in target.elts].index(name)
    rows = [inside(row) for value in values for row in sources(value, seen)]
    return [row[place] if len(row) == len(target.elts) else None for row in rows]


def passed(function, name):
    """What the calls of a function pass for one parameter."""
    title = getattr(function, "name", "")
    order = [arg.arg for arg in function.args.posonlyargs + function.args.args if arg.arg != "self"]
    public = isinstance(PARENT[function], ast.Module) and not title.startswith("_")
    found = []
    for call in CALLS[title]:
        if module_of(call) is module_of(function) or (public and not defined(call, title)):
            arguments = dict(zip(order, call.args, strict=False))
            found.append((arguments | {k.arg: k.value for k in call.keywords}).get(name))
    return found or [None]


def spellings(node):
    """The strings that an expression can be, with `*` for what cannot be told."""
    match node:
        case ast.Constant(value):
            return set() if value is None else {str(value)}
        case ast.FormattedValue(value):
            return set().union(*map(spellings, sources(value)))
        case ast.JoinedStr(values):
            parts = [spellings(part) for part in values]
            if sum(len(part) > 1 for part in parts) > 1:  # not every pair need go together
                parts = [part if len(part) == 1 else {"*"} for part in parts]
            return set(map("".join, product(*parts)))
    return {"*"}


def asked_for():
    """Every key in the source."""
    start, keys = tuple(f"{area}." for area in text.catalogues()), set()
    for node in NODES:
        first = node.values[0] if isinstance(node, ast.JoinedStr) and node.values else node
        is_key = isinstance(first, ast.Constant) and str(first.value).startswith(start)
        if is_key and not isinstance(PARENT[node], ast.JoinedStr):
            keys |= {key for key in spellings(node) if re.fullmatch(r"\w+\.[\w*-]+", key)}
    return {key for key in keys if key.split(".")[1] not in FILE_ENDINGS}


def is_spelt(word):
    """Whether the source has a word as a string, or as two, such as "node" and "_deep"."""
    joints = [0, *(k for k, sign in enumerate(word) if sign == "_")]
    return word.isdecimal() or any({word[:k], word[k:]} <= WORDS for k in joints)


@cache
def fits(key, asked):
    found = re.fullmatch(asked.replace(".", r"\.").replace("*", "(.*?)"), key)
    return bool(found) and all(not word or is_spelt(word) for word in found.groups())
