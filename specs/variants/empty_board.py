"""The empty-board game (arXiv:2409.10981). The players place terms, each a 1 or an F(m − 1), until their value is n.
Then they play the black-hole game.

A position lists the value still to place, then the copies of F1, …, F(m − 1). A turn chooses the number of a step.
"""

from collections import Counter
from functools import cache

from zeckproof.prelude import *

from . import black_hole
from .black_hole import F


def steps(m: int) -> list[tuple[Counter[int], Counter[int]]]:
    """What each step takes and gives, with index 0 for a unit still to place: the two placings, then the moves."""
    placings = [(Counter({0: F(index)}), Counter([index])) for index in (1, m - 1)]
    moves = [move for rule in black_hole.rules(m) for move in rule.windows(range(1, m))]
    return placings + [(Counter(move.left), Counter(move.right)) for move in moves]


@cache
def definitions(m: int) -> tuple[Function, Function]:
    def at(P: Term, index: int) -> Term:
        return head(tail(P, index))

    @define
    def legal(P: List, k: Int) -> Bool:
        """P holds what step k takes. The moves wait until nothing is left to place."""
        holds = ((k == s) & all_of(at(P, x) >= takes[x] for x in range(m)) for s, (takes, _) in enumerate(steps(m)))
        return ((k < 2) | (at(P, 0) == 0)) & any_of(holds)

    @define
    def after(P: List, k: Int) -> List:
        later = P
        for s, (takes, gives) in enumerate(steps(m)):
            later = if_(k == s, [at(P, x) + (gives[x] - takes[x]) for x in range(m)], later)
        return later

    return legal, after


def new_game(m: int) -> Turns:
    choices = [(k,) for k in range(len(steps(m)))]
    return Turns(*definitions(m), start=lambda n: (n,) + (0,) * (m - 1), among=lambda P: choices)
