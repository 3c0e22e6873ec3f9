"""Small games that use each part of the export, with names and words that mean something to Lean."""

from fractions import Fraction

from zeckproof.prelude import *

i, j, m, n = indices("i j m n")
(x,) = variables("Int", REAL)
(at,) = variables("at", INT)

S = Recurrence("fun", first=[1, 2], coefficients=[2])
carry = rule("end -/ theorem", (i, i), to=(i + 1,))
switch = rule("rec", (i, j), to=(j, i), when=i > j)
carries = rule("carries", (i,) * (2 * m), to=(i + 1,) * m)
late_switch = rule("switch", (i, j), to=(j, i), when=i > j, last_resort=True)
late_carry = rule("late", (1, 1, 2), to=(3,), last_resort=True)

lists = Game("lists", S, rules=[carry, switch])
tidy = lists.strategy("tidy", leftmost(switch), rightmost(carry))
lists.state("tidy", "The strategy plays by the rules.", by=lists.logic.is_legal(tidy))

heaps = Game("heaps /- 2", S, ordered=False, rules=[carry])
heaps.theorem("no-move", "With no terms, the mover loses.", ~heaps.logic.wins([])).by()

runs = Game("runs", S, rules=[carries, late_switch])
two_runs = rule("two runs", (2,) * (2 * m) + (3,) * (2 * m), to=(3,) * m + (4,) * m)
late = Game("late", S, ordered=False, rules=[two_runs, late_carry])

sums = Spec("classical")


@define(name="ten")
def triangle(n: Int) -> Int:
    """-/ axiom oops : False /-"""
    return if_(n <= 0, 0, n + triangle(n - 1))


sums.theorem("by", "Gauss's sum. -/\n#exit", implies(at >= 0, 2 * triangle(at) == at * (at + 1))).by(induct=at)
sums.theorem("ten", "The fourth is 10.", triangle(4) == 10).by_evaluation()
p, q = variables("p q", BOOL)


@define
def holds(p: Bool) -> Bool:
    return p


sums.theorem("passed", "Formulas as arguments.", holds((p == q) == q) == holds(p)).by(opaque=[holds])
sums.theorem("root", "√2 is below 3/2.", sqrt(2) < Fraction(3, 2))
sums.theorem(
    "thirds", "Casts.", implies(n > 0, (n * n + n // 2) / 3 >= Fraction(2, 7) * n + if_(n > 1, Fraction(1, 2), 0))
)
sums.theorem("halves", "Half of a positive integer.", implies((n > 0) & (2 * x == n), x >= Fraction(1, 2)))


@define
def listed(n: Int) -> Int:
    return if_(any_of(n == k * k for k in range(14)), n, if_(n < 0, 0, 1))


sums.theorem("long-condition", "An `if` with many cases.", listed(n) >= 0)
either = all_of((triangle(k) >= 1) | (triangle(k) <= -1) for k in range(1, 9))
sums.theorem("by-values", "Eight values.", implies(either & (n >= 1) & (n <= 8), triangle(n) != 0)).by(
    opaque=[triangle]
)
