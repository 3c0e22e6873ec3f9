"""Integers that a step should be split on, value by value.

From 1 ≤ j ≤ 9 and something about each of f(1), …, f(9), something may follow about f(j). If each is known in either of
two ways, that is 2⁹ conflicts. With the cases j = 1, …, j = 9 it is 18.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from zeckproof.kernel.terms import INT, Term, split_offset, subterms

MANY_VALUES = 5


def _compared(formulas: Sequence[Term]) -> Iterator[tuple[Term, list[int]]]:
    """For each f(j + 1) that occurs with f(3), f(4), …: j, and the values 2, 3, … that make the calls equal."""
    places: dict[object, dict[Term, None]] = defaultdict(dict)
    for call in (t for t in subterms(*formulas) if t.op == "call"):
        for place, argument in enumerate(call.args):
            if argument.sort == INT:
                places[call.label, place][argument] = None
    for arguments in places.values():
        numerals = [a.label for a in arguments if a.op == "const"]
        for term, shift in (split_offset(a) for a in arguments if a.op != "const"):
            yield term, [numeral - shift for numeral in numerals]


def ranging(conflict: Sequence[Term]) -> list[Term]:
    """The integers that the atoms of a conflict seem to take through many values."""
    return [term for term, values in _compared(conflict) if len(values) >= MANY_VALUES]


def values_to_try(term: Term, formulas: Sequence[Term]) -> list[int]:
    return sorted({value for other, values in _compared(formulas) if other is term for value in values})
