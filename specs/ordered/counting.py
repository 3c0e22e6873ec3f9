"""Beyond the paper: the longest game from a position depends only on its inversions and its counts.

The counting game forgets order. Its move (a, b) applies a merge or a split to any two terms with those indices.
The reduction to it is from the Lean work in the-omega-institute/trureturing.
"""

from collections.abc import Iterator

from zeckproof.prelude import *

from .game import game, i, j, switch
from .notation import G, H, P, lgs, lgs_ends, logic, plays

REWRITES = [rule for rule in game.rules if rule is not switch]


@define(measure=lambda x, P: P)
def below(x: Int, P: List) -> Int:
    """How many indices of P are less than x."""
    return if_(empty(P), 0, if_(head(P) < x, 1, 0) + below(x, tail(P)))


@define
def inversions(P: List) -> Int:
    """How many pairs of terms, neighbours or not, are out of order."""
    return if_(empty(P), 0, below(head(P), tail(P)) + inversions(tail(P)))


@define(measure=lambda x, P: P)
def without(x: Int, P: List) -> List:
    """P less one copy of x."""
    return if_(empty(P), P, if_(head(P) == x, tail(P), cons(head(P), without(x, tail(P)))))


@define
def legal(P: List, a: Int, b: Int) -> Bool:
    """P holds the indices a and b somewhere, and a merge or a split applies to them."""
    held = (count(a, P) >= if_(a == b, 2, 1)) & (count(b, P) >= 1)
    return held & any_of(rule.on((a, b))[0] for rule in REWRITES)


@define
def rewritten(a: Int, b: Int, P: List) -> List:
    """What the rule for (a, b) makes of them, followed by P."""
    result = P
    for rule in REWRITES:
        applies, right = rule.on((a, b))
        result = if_(applies, cons(*right, P), result)
    return result


@define
def after(P: List, a: Int, b: Int) -> List:
    """The terms after the move (a, b) of the counting game, in no particular order."""
    return rewritten(a, b, without(a, without(b, P)))


@define
def weight(P: List, a: Int, b: Int) -> Int:
    """The move (a, b) itself, and the switches that then sort a list that was sorted before."""
    return if_(a != b, count(b, P), if_(a <= 2, count(a, P) - 1, count(a - 1, P) + count(a, P) - 1))


@define
def larger(a: Int, b: Int) -> Int:
    return if_(a >= b, a, b)


mass = total("mass", lambda i: if_(i == 2, 9, if_(i >= 1, 2 * i + 4, 0)))
mass_falls = lemma(
    "the counting game ends",
    implies(legal(P, i, j), (mass(after(P, i, j)) >= 0) & (mass(after(P, i, j)) < mass(P))),
)


@define(measure=lambda P, L: (mass(P), L), because=[mass_falls])
def heaviest_with(P: List, L: List) -> Int:
    """The weight of the heaviest path from P whose first move (a, b) has a in L."""
    a, best = head(L), heaviest_with(P, tail(L))
    for b in (a, a + 1):
        rest = heaviest_with(after(P, a, b), after(P, a, b))
        best = larger(best, if_(legal(P, a, b), weight(P, a, b) + rest, 0))
    return if_(empty(L), 0, best)


@define
def heaviest(P: List) -> Int:
    """The weight of the heaviest path of the counting game from P."""
    return heaviest_with(P, P)


@define
def lasts(P: List, k: Int, *, G: Lists) -> Bool:
    """Some finished game from P has k moves."""
    return logic.finishes(P, G) & (length(G) == k)


longest = inversions(P) + heaviest(P)

none_longer = lemma("no game is longer", implies(plays(P, G), length(G) <= longest))
attained = lemma("some game is as long", implies(valid(P), lasts(P, longest)))
lgs_finishes = lemma("the LGS finishes", implies(valid(P), lgs_ends(P)))
any_order = lemma(
    "the order of switches does not matter",
    implies(valid(P) & lgs.finishes(P, G) & lgs.finishes(P, H), length(G) == length(H)),
)


def _positions(n: int) -> Iterator[tuple[int, ...]]:
    """Every position of total value n."""
    if n == 0:
        yield ()
    for first in range(1, n + 1):
        if (rest := n - game.value((first,))) >= 0:
            yield from ((first, *others) for others in _positions(rest))


def agrees_with_the_solver(n: int) -> bool:
    """In one formula, so that the positions share the paths that they have in common."""
    solved = {p: game.longest(p, engine="reference") for p in _positions(n)}
    return bool(evaluate(all_of(substitute(longest, {P: p}) == moves for p, moves in solved.items())))


def claims(spec: Game) -> None:
    spec.state(
        "longest-by-counts",
        """From any position, the longest game lasts its number of inversions plus the weight of the heaviest path of
        the counting game: none is longer, and some game is that long. With c(i) copies of index i, merging ones weighs
        c(1) − 1, splitting twos c(2) − 1, splitting i weighs c(i − 1) + c(i) − 1, and merging (i, i + 1) weighs c(i +
        1). All finished LGS games from one position are equally long, in whatever order they switch.""",
        by=[none_longer, attained, lgs_finishes, any_order],
        support=exhaustive(agrees_with_the_solver, n=range(1, 9), deep=range(1, 13)),
        source="the-omega-institute/trureturing",
        new=True,
        latex=r"M(P) = \mathrm{inv}(P) + \max_{\pi} \sum_{m \in \pi} w(m)",
    )
