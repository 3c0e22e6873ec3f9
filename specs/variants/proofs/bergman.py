"""φ² = φ + 1, so the powers of φ obey the Fibonacci recurrence at every integer."""

from zeckproof.prelude import *

from ..bergman import P, after, conserves, i, j, legal, phi, power, value

g, x, y, z = variables("g x y z", REAL)

golden = lemma("φ² = φ + 1", phi * phi == phi + 1)
undone = lemma("g − 1 undoes g", implies((g * g == g + 1) & (y == (g - 1) * x), x == g * y))
twice = lemma("two steps by g", implies((g * g == g + 1) & (y == g * x) & (z == g * y), z == y + x))

rising = lemma("a power above 0", implies(i >= 0, power(i + 1) == phi * power(i))).by(unfold(power(i + 1)), depth=0)
falling = lemma("a power below 0", implies(i < 0, power(i) == (phi - 1) * power(i + 1))).by(unfold(power(i)), depth=0)
step = lemma("each power is φ times the last", power(i + 1) == phi * power(i))
step.by(rising(), falling(), golden(), undone(g=phi, x=power(i + 1), y=power(i)), depth=0)
recurrence = lemma("a power is the sum of the two before it", power(i + 2) == power(i + 1) + power(i))
recurrence.by(step(), step(i=i + 1), golden(), twice(g=phi, x=power(i), y=power(i + 1), z=power(i + 2)), depth=0)

inserted = lemma("a term put in", value(insert(i, P)) == value(P) + power(i)).by(induct=P, opaque=[power])
removed = lemma("a term taken out", implies(count(i, P) >= 1, value(remove(i, P)) == value(P) - power(i)))
removed.by(induct=P, opaque=[power])

rest = remove(j, remove(i, P))
conserves.by(
    [unfold(legal(P, i, j), after(P, i, j)), [recurrence(i=i - back) for back in range(3)]],
    [removed(), removed(i=j, P=remove(i, P))],
    [inserted(i=i + 2, P=rest), inserted(i=i + 1, P=rest), inserted(i=i - 2, P=insert(i + 1, rest))],
    depth=0,
)
