"""After Run All, a cell that is run again must find the values that it found the first time."""

import symtable

import pytest

from builder import lessons


def used(scope):
    """The notebook's names that are read here, or in a function or comprehension inside."""
    own = {name.get_name() for name in scope.get_symbols() if name.is_global()}
    return own.union(*map(used, scope.get_children()))


def bound(scope):
    return {n.get_name() for n in scope.get_symbols() if n.is_assigned() or n.is_imported()}


def unsteady(cells):
    """The names that a cell takes from elsewhere, and that two cells or a later cell bind."""
    scopes, found = [symtable.symtable(cell, "<cell>", "exec") for cell in cells], set()
    for at, scope in enumerate(scopes):
        for name in used(scope) - bound(scope):
            binders = [place for place, other in enumerate(scopes) if name in bound(other)]
            if len(binders) > 1 or any(place > at for place in binders):
                found.add(name)
    return found


def test_a_rebound_name_is_found():
    assert unsteady(["task = f(1)\ntask", "task.check()", "task = f(2)\ntask"]) == {"task"}
    assert unsteady(["n = 1", "def f(): return n", "for n in []: pass"]) == {"n"}
    assert unsteady(["sum([])", "sum = 0"]) == {"sum"}
    assert unsteady(["for n in []: f(n)", "for n in []: f(n)"]) == set()


@pytest.mark.parametrize("source", lessons.sources(), ids=lambda path: path.stem)
def test_no_lesson_rebinds_a_name_that_another_cell_reads(source):
    cells = lessons.for_students(lessons.edition(source, "en")).cells
    assert unsteady([cell.source for cell in cells if cell.cell_type == "code"]) == set()
