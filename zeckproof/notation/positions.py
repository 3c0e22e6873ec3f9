"""A position as users are handed it: a tuple of indices that prints as terms."""

from functools import cache
from itertools import groupby
from typing import Any

from zeckproof.notation.words import lowered, raised

SPELT_OUT = 8  # terms in a position that is written without powers


class Indices(tuple[int, ...]):
    """A tuple in all but how it prints."""

    __slots__ = ()
    letter: str
    ordered: bool

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)

    def __repr__(self) -> str:
        return self.in_terms()

    def in_terms(self, subscripts: bool = False) -> str:
        """(F1, F1, F4), or in braces for a multiset. A long position has powers, as in (F1^20, F4)."""
        if len(self) > SPELT_OUT:
            runs = [(index, len(list(run))) for index, run in groupby(self)]
        else:
            runs = [(index, 1) for index in self]
        terms = []
        for index, copies in runs:
            term = self.letter + (lowered(index) if subscripts else str(index))
            power = raised(copies) if subscripts else f"^{copies}"
            terms.append(term + power if copies > 1 else term)
        return f"({', '.join(terms)})" if self.ordered else f"{{{', '.join(terms)}}}"


@cache
def indices_of(letter: str, ordered: bool = True) -> type[Indices]:
    """For the sequence of this name."""
    return type("Indices", (Indices,), {"__slots__": (), "letter": letter, "ordered": ordered})
