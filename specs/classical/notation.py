"""The variables and words that the statements use. Each statement holds for all values of its variables.

A position is the ascending list of its indices. A game from P is the list G of the positions after each move.
"""

from zeckproof.prelude import *

from .game import game

C, P, Q = variables("C P Q", LIST)
(G,) = variables("G", LISTS)
m, n = variables("m n", INT)
x, y = variables("x y", REAL)

logic = game.logic
value = logic.value  # value(P): the sum of F(i) over the indices of P
move = logic.move  # move(P, Q): one of the four moves leads from P to Q
can_move = logic.can_move
plays = logic.plays  # plays(P, G): G is a game from P, finished or not
