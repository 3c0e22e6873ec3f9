"""The variables that the statements use. Each statement holds for all values of its variables."""

from zeckproof.prelude import *

B, P, Q = variables("B P Q", LIST)
(G,) = variables("G", LISTS)
a, j, n, x = variables("a j n x", INT)
