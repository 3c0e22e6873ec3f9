"""For m = 3, whether a position is lost depends on the value to place modulo 9, and on the two counts modulo 3."""

from functools import cache
from itertools import product

from zeckproof.prelude import *

from ..empty_board import P, board, k, modulo_nine, n

MODULI = (9, 3, 3)
a, b, u, v, w = variables("a b u v w", INT)
rules = board(3)


@cache
def guess(left: int, ones: int, twos: int) -> bool:
    if not left:
        return ones % 3 + twos % 3 <= 1
    return not (guess(left - 1, ones + 1, twos) or (left >= 2 and guess(left - 2, ones, twos + 1)))


@define
def cell(u: Int, v: Int, w: Int) -> Bool:
    return any_of((u == x) & (v == y) & (w == z) for x, y, z in product(*map(range, MODULI)) if guess(x, y, z))


def lost(position: list[Term]) -> Term:
    return cell(*(count % modulus for count, modulus in zip(position, MODULI, strict=True)))


def wrapped(residue: Term, change: int, modulus: int) -> Term:
    return if_(residue + change % modulus < modulus, residue, residue - modulus) + change % modulus


@cache
def shifted(d: int, m: int) -> Lemma:
    remainder = lemma(f"a remainder modulo {m}", implies((n == m * a + u) & (u >= 0) & (u < m), n % m == u))
    later = wrapped(n % m, d, m)
    return lemma(f"adding {d} modulo {m}", (n + d) % m == later).by(
        [remainder(n=n + d, a=n // m + d // m + carry, u=later) for carry in (0, 1)]
    )


# The solvers are slow with `%`. So the table is checked on residues alone, and each shift of a residue by itself.
here, residues, real = [n, a, b], [u, v, w], (n >= 0) & (a >= 0) & (b >= 0)
changes = [[gives[index] - takes[index] for index in range(3)] for takes, gives in rules.steps]
later = [[count + d for count, d in zip(here, change, strict=True)] for change in changes]
fitting = all_of((r >= 0) & (r < m) & ((r == c) | (c >= m)) for r, c, m in zip(residues, here, MODULI, strict=True))
replies = (~rules.legal(here, step) | ~cell(*map(wrapped, residues, d, MODULI)) for step, d in enumerate(changes))
agrees = lemma("the table agrees with the moves", implies(fitting, cell(u, v, w) == all_of(replies)))
shifts = [
    shifted(d, m)(n=count)
    for index, (count, m) in enumerate(zip(here, MODULI, strict=True))
    for d in sorted({change[index] for change in changes})
]
closed = implies(real, lost(here) == all_of(~rules.legal(here, step) | ~lost(p) for step, p in enumerate(later)))
is_closed = lemma("a position is in the table if no move leads into it", closed)
is_closed.by(agrees(u=n % 9, v=a % 3, w=b % 3), shifts, depth=0)

choices = [*range(len(later)), rules.wins.witnesses[0](here)]
table = lemma("the lost positions", implies(real, ~rules.wins(here) == lost(here))).by(
    [is_closed(), unfold(rules.wins(here)), [witnessed(rules.wins).at({P: here, k: step}) for step in choices[:-1]]],
    [unfold(rules.legal(here, step), rules.after(here, step)) for step in choices],
    induct=4 * n + 3 * a + 5 * b,
    cases=[dict(zip(here, position, strict=True)) for position in later],
    depth=0,
)
modulo_nine.by(table(a=0, b=0), unfold(lost([n, lift(0), lift(0)])), depth=0)
