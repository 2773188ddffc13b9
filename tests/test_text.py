"""Every message has both languages and a use, and imports point down the layers."""

import ast
import re
from functools import cache, partial
from itertools import islice
from random import Random
from string import Formatter

import pytest
from message_keys import MODULES, PACKAGE, asked_for, fits

import dtviz as dt
from dtviz import text
from dtviz.classroom.exercises import ASSIGNMENTS, TOPICS, WHOLE
from dtviz.classroom.exercises.paper.drafts import topic_id
from dtviz.classroom.exercises.paper.stories import OUTCOME, STORIES, Story
from dtviz.classroom.exercises.whole.script import ways
from dtviz.classroom.homework.marks import HELD, KINDS, UNREADABLE
from dtviz.core.criteria import ENTROPY, GINI, SQUARED_ERROR
from dtviz.core.methods import C45, CART, ID3
from dtviz.data import NAMES
from dtviz.data.reading.dates import ORDERS
from dtviz.peers.weka.record import Outcome

AREAS = sorted(text.catalogues())
KEYS = {f"{area}.{name}" for area in AREAS for name in text.catalogue(area)}
LAYERS = "cli classroom scenes estimators peers widgets views api data models core text".split()  # noqa: SIM905
VARIANTS = ("en_one", "zh_one", "en_command", "zh_command")


def blanks(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name is not None}


def has_words(message):
    """Whether there is anything to translate, besides blanks, formulas and symbols."""
    prose = "".join(words for words, *_ in Formatter().parse(message))
    return re.search(r"(?<![\\\w.])[A-Za-z][a-z]{3,}(?![\w(])", re.sub(r"\$.*?\$", "", prose))


@pytest.mark.parametrize("area", AREAS)
def test_every_message_has_both_languages(area):
    for name, message in text.catalogue(area).items():
        assert {"en", "zh"} <= message.keys() <= {"en", "zh", *VARIANTS}, name
        assert ("en_command" in message) == ("zh_command" in message), name
        assert all(message.values()), name
        assert blanks(message["en"]) == blanks(message["zh"]), name
        for variant in VARIANTS:
            assert blanks(message.get(variant, "")) <= blanks(message["en"]) | {"n"}, name
        assert not has_words(message["en"]) or re.search("[一-鿿]", message["zh"]), name


def drawn(topic, n):
    return islice(topic.draw(Random(0), Story(STORIES[0])), n)


def listed():
    """The words for each `*` whose trail is lost, where the package has a list of them."""
    drafts = [topic.draft(given) for topic in TOPICS.values() for given in drawn(topic, 12)]
    on_paper = {slip for draft in drafts for slip in draft.slips}
    scripts = [partial(one.script, given) for one in WHOLE.values() for given in drawn(one, 12)]
    asks = [step.ask for script in scripts for step in next(ways(script)).steps]
    on_paper |= {slip for ask in asks for slip in (*ask.slips, *ask.options.values()) if slip}
    in_code = {slip for one in ASSIGNMENTS.values() for slip in (*one.slips, *one.edges)}
    topics = [topic.replace("-", "_") for topic in TOPICS]
    golf = dt.load("golf")
    pruning, forest = dt.prune(dt.grow(golf), "cost-complexity", golf), dt.forest(golf, trees=3)
    return {
        "exercises.ask_* exercises.hint_* exercises.title_*": topics,
        "exercises_slips.*": on_paper | in_code,
        "exercises_stories.*": STORIES,
        "exercises_stories.*_*": [(story, str(k)) for story in STORIES for k in range(OUTCOME + 1)],
        "exercises_whole.ask_* exercises_whole.title_*": list(map(topic_id, WHOLE)),
        "exercises_whole.how_to_choose_*": [method.rule for method in (ID3, C45, CART)],
        "exercises_writing.ask_*": [one.reference.__name__ for one in ASSIGNMENTS.values()],
        "headings.*": [*dt.scores(golf), *pruning.path, *forest.importances, *dt.tables()],
        "homework_slips.*": on_paper,
        "homework.held_* homework.outcome_*": HELD,
        "homework.kind_*": KINDS,
        "homework.why_*": UNREADABLE,
        "playground.table_*": [name.replace(".", "") for name in NAMES],
        "ranking.by_* ranking.largest_*": [one.words for one in (ENTROPY, GINI, SQUARED_ERROR)],
        "reading.order_*": ORDERS,
        "weka.* weka.option_* weka.so_*": list(Outcome),
    }


@cache
def asked():
    keys = asked_for()
    for patterns, words in listed().items():
        for pattern in patterns.split():
            keys = keys - {pattern} | {pattern.replace("*", "%s") % word for word in words}
    return keys


def missing(keys):
    """What the source asks for in vain."""
    return {one for one in asked() - keys if "*" not in one or not any(fits(k, one) for k in keys)}


def unused(keys):
    patterns = [one for one in asked() if "*" in one]
    return {key for key in keys - asked() if not any(fits(key, one) for one in patterns)}


def test_every_key_in_the_source_exists():
    assert missing(KEYS) == set()


def test_every_message_is_used():
    assert unused(KEYS) == set()


@pytest.mark.parametrize("area", AREAS)
def test_the_checks_notice_a_planted_message_and_a_removed_one(area):
    """One is planted beside each message, so that no f-string's first words can shelter it."""
    own = {key for key in KEYS if key.startswith(f"{area}.")}
    planted = {re.sub(r"[^._]+$", "planted-here", key) for key in own}
    assert unused(planted) == planted
    removed = min(own & asked())
    assert removed in missing(KEYS - {removed})


def test_a_key_is_traced_through_a_condition_a_loop_and_a_call():
    built = {"exercises_writing.it_raised", "homework.column_given", "kinds.table", "data.iris"}
    assert built <= asked_for()


def imports(path):
    """The names after `dtviz.` that a module imports."""
    for node in ast.walk(MODULES[path]):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), f"{path.name} has a relative import"
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for name in (prefix + alias.name for alias in node.names):
                if name.split(".")[0] == "dtviz":
                    yield name.removeprefix("dtviz.")


def test_imports_point_down():
    upward = []
    for path in MODULES:
        place = path.relative_to(PACKAGE)
        layer = place.parts[0].removesuffix(".py")
        if layer not in ("__init__", "__main__"):
            allowed = LAYERS[LAYERS.index(layer) :]
            above = [name for name in imports(path) if name.split(".")[0] not in allowed]
            upward += [(place.as_posix(), name.split(".")[0]) for name in above]
    assert upward == [("api/pruning.py", "peers"), ("core/tree.py", "views")]  # both are late
