"""Which indices the left side of a merge holds."""

from zeckproof.prelude import *

from ..general import stairs
from ..notation import c, i, m, n

count_stairs = lemma(
    "counting in stairs", implies(c >= 0, count(n, stairs(m, i, c)) == if_((i <= n) & (n < i + m), c, 0))
).by(
    unfold(stairs(m, i, c), count(n, [])),
    [count_append(x=n, A=copies(c, i), B=stairs(m - 1, i + 1, c)), count_copies(n=c, x=i, y=n)],
    induct=m,
    cases=[{m: m - 1, i: i + 1}],
    depth=0,
)
