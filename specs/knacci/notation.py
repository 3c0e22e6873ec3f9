"""The variables that the statements use. Each statement holds for all values of its variables."""

from zeckproof.prelude import *

A, B, L, P, Q, R = variables("A B L P Q R", LIST)
(G,) = variables("G", LISTS)
a, b, c, i, j, k, m, n, p, s, t, u = variables("a b c i j k m n p s t u", INT)
