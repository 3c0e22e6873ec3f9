"""Taking an `if` with a long condition out of an atom: x = (if c then a else b) says `if c then x = a else x = b`.

A definition by cases, such as one with a case for each rule of a game, is a single atom. Left so, it would go whole
into each piece that needs it, and `grind` would work through all its cases every time.
"""

from functools import cache
from typing import NamedTuple

from zeckproof.kernel.terms import BOOL, Term, apart, subterms, variable
from zeckproof.lean.formulas import plain

FEW_CASES = 12  # an atom keeps its `if`s when their conditions have no more comparisons than this
MOST_COPIES = 4  # of an atom, for each `if` in it. A sum of k of them would make 2^k.


class Branching(NamedTuple):
    """The formula `around`, with `hole` standing for the `if` called `choice`."""

    around: Term
    hole: Term
    choice: Term

    @property
    def parts(self) -> tuple[Term, ...]:
        """The condition, and what the formula says in each branch."""
        condition, *branches = self.choice.args
        return condition, *(_replaced(self.around, self.hole, branch) for branch in branches)


def _replaced(term: Term, old: Term, new: Term) -> Term:
    changed = {old: new}
    for t in subterms(term):
        if t is not old and t.args:
            changed[t] = plain(t.op, *(changed.get(a, a) for a in t.args), like=t)
    return changed.get(term, term)


def _around(formula: Term, choice: Term) -> Branching:
    hole = apart(variable("branch", choice.sort), formula)
    return Branching(_replaced(formula, choice, hole), hole, choice)


def _cases(term: Term) -> int:
    """How many comparisons the conditions in it have."""
    conditions = (t.args[0] for t in subterms(term) if t.op == "ite")
    return sum(t.sort == BOOL and t.op not in ("and", "or", "not") for t in subterms(*conditions))


@cache
def _at_longest(atom: Term) -> Branching | None:
    if _cases(atom) <= FEW_CASES:
        return None
    choices = [t for t in reversed(subterms(atom)) if t.op == "ite"]
    inner = set(subterms(*(part for choice in choices for part in choice.args)))
    return _around(atom, max((choice for choice in choices if choice not in inner), key=_cases))


def branching(formula: Term) -> Branching | None:
    """For a formula that is an `if`, and for an atom that is better split at one."""
    if formula.op == "ite":
        return _around(formula, formula)
    most = MOST_COPIES * sum(t.op == "ite" for t in subterms(formula))
    copies, waiting = {formula}, [formula]
    while waiting:
        if found := _at_longest(waiting.pop()):
            new = [part for part in found.parts[1:] if part not in copies]
            copies.update(new)
            waiting += new
        if len(copies) > 2 * most + 1:  # about half of them are split again
            return None
    return _at_longest(formula)
