"""The variables and words that the statements use. Each statement holds for all values of its variables.

A position is a list of indices. A game from P is the list G of the positions after each move.
"""

from zeckproof.prelude import *

from .game import LGS, F, game

A, B, P, Q = variables("A B P Q", LIST)
G, H = variables("G H", LISTS)
k, m, n = variables("k m n", INT)
(ell,) = variables("ℓ", INT)  # for ⌊log_φ n⌋
a, g, p = variables("a g p", INT)  # two players, and the number of players
(T,) = variables("T", LIST)  # a team

logic = game.logic
value = logic.value  # value(P): the sum of F(i) over the indices of P
move = logic.move  # move(P, Q): one of the five moves leads from P to Q
can_move = logic.can_move
plays = logic.plays  # plays(P, G): G is a game from P, finished or not
lgs = logic.under(LGS)  # lgs.move, lgs.plays, ...: the same, with only the moves that the LGS allows


@define
def f(P: List) -> Int:
    """The monovariant: Σ (k + 1 − j)·F(i_j) for the position (i_1, …, i_k)."""
    return if_(empty(P), 0, length(P) * F(head(P)) + f(tail(P)))


@define
def lgs_ends(P: List, *, G: Lists) -> Bool:
    """Some LGS game from P is finished."""
    return lgs.finishes(P, G)
