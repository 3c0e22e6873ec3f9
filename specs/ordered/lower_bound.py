"""Theorem 1.10: the Long Game Strategy lasts at least n²/2 − n·log_φ n + O(n) moves.

Turning the ones into twos takes about n²/4 moves. After that each new 1 has to be switched past the twos, and by
Lemma 1.9 nearly all terms are twos; that takes about n²/4 more.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from zeckproof.prelude import *

from .decomposition import largest_term
from .game import LGS, F, game
from .logarithm import at, is_floor_log, log_phi
from .notation import G, ell, lgs, lgs_ends, logic, m, n
from .repetition import lgs_game, reached, settled, settled_states

Equations = Iterator[tuple[str, Any, Any]]

OPENING = n**2 // 4
TWOS = append(ones(n % 2), copies(n // 2, 2))


def opens_as_stated(size: int) -> bool:
    moves, _ = next(settled_states(size))
    return bool((moves, lgs_game(size)[moves - 1].next) == (evaluate(OPENING, {n: size}), evaluate(TWOS, {n: size})))


(h,) = variables("h", INT)
OPENINGS = [substitute(OPENING, {n: 2 * h + parity}) for parity in (0, 1)]  # for n = 2h, and for n = 2h + 1


def sums_by_parity(even: Any, odd: Any, h: Any) -> Equations:
    """With k ones left, a merge and k − 2 switches leave k − 2 of them."""
    import sympy

    j = sympy.Symbol("j", integer=True, nonnegative=True)
    for parity, name, opening in ((0, "even", even), (1, "odd", odd)):
        k = 2 * j + parity
        yield f"the sum for {name} n", sympy.Sum(1 + (k - 2), (j, 1, h)), opening.expand()


lgs_opening = lemma(
    "lgs-opening",
    implies(
        (n >= 1) & lgs.plays(ones(n), G) & (length(G) <= OPENING),
        if_(length(G) < OPENING, ~settled(reached) & lgs.can_move(reached), settled(reached) & (reached == TWOS)),
    ),
)


def lgs_lasts(moves: Term) -> Term:
    """The LGS finishes, and however it switches it takes at least so many moves."""
    long_enough = logic.finishes(ones(n), G) & (length(G) >= moves)
    return lgs_ends(ones(n)) & implies(lgs.finishes(ones(n), G), long_enough)


LOWER = n**2 / 2 - m * n  # for F(m) ≤ n < F(m + 1)
LOWER_BY_LOG = substitute(LOWER, {m: ell}) - n  # for ℓ = ⌊log_φ n⌋

lower_bound = lemma(
    "the LGS finishes, and takes at least n²/2 − mn moves", implies(largest_term(m, n), lgs_lasts(LOWER))
)
lower_bound_by_log = lemma(
    "the LGS finishes, and takes at least n²/2 − ℓn − n moves", implies(is_floor_log(ell, n), lgs_lasts(LOWER_BY_LOG))
)
lower_form = asymptotic(lower_bound, implies(lgs.finishes(ones(n), G), length(G) >= n**2 / 2 - m * n), n=n, log=log_phi)


def _most_terms(size: Any) -> Any:
    """The bound on m that F(m) ≤ size gives."""
    import sympy

    root = sympy.sqrt(5)
    return sympy.log(root * size + sympy.Rational(1, 2)) / sympy.log((1 + root) / 2) - 1


def _moves_counted(size: Any, s: Any, parity: int) -> Any:
    """If s is log_φ n + O(1), this is n²/2 − n·log_φ n + O(n)."""
    rest = (1 + parity) * size / 2 + s * (s - 1 - parity) + Fraction(parity, 2)
    return size**2 / 2 - s * size + rest


def by_binets_formula() -> Equations:
    """The paper bounds the higher terms by Binet's formula."""
    import sympy

    phi, root = (1 + sympy.sqrt(5)) / 2, sympy.sqrt(5)
    for place in (1, 2):
        binet = (phi ** (place + 1) - (1 - phi) ** (place + 1)) / root
        yield f"Binet's formula gives F({place})", binet, F(place)
    for base in (phi, 1 - phi):
        yield f"the powers of {base} obey the recurrence", base**2, base + 1
    yield "the second power in Binet's formula is below 1/2", sympy.sign(sympy.Rational(1, 2) - (1 - phi) ** 2), 1


def the_bound_on_m(x: Any) -> Equations:
    import sympy

    phi, root = (1 + sympy.sqrt(5)) / 2, sympy.sqrt(5)
    least_term = (sympy.exp(sympy.log(phi) * (_most_terms(x) + 1)) - sympy.Rational(1, 2)) / root
    yield "F(m) ≤ x gives m ≤ log_φ(x√5 + 1/2) − 1", least_term, x


(s, t) = variables("s t", INT)
SHRINKING = [substitute(opening, {h: s + t}) for opening in OPENINGS]


def the_moves_counted(even: Any, odd: Any, s: Any, t: Any) -> Equations:
    """Going from k terms to k − 1 takes two new ones past k − s twos. Here s is the bound on m, plus a constant."""
    import sympy

    half, k = s + t, sympy.Symbol("k", integer=True)
    for parity, name, opening in ((0, "even", even), (1, "odd", odd)):
        moves = opening + sympy.Sum(2 * (k - s), (k, s, half + parity))
        yield f"the moves counted for {name} n", moves, _moves_counted(2 * half + parity, s, parity)


def the_limits() -> Equations:
    import sympy

    x = sympy.Symbol("x", positive=True)
    log_x = sympy.log(x) / sympy.log((1 + sympy.sqrt(5)) / 2)
    yield "the bound on m is about log_φ x", sympy.Limit(_most_terms(x) / log_x, x, sympy.oo), 1
    for parity, name in enumerate(("even", "odd")):
        ratio = sympy.Limit((x**2 / 2 - _moves_counted(x, _most_terms(x), parity)) / (x * log_x), x, sympy.oo)
        yield f"(n²/2 − the moves counted)/(n·log_φ n) tends to 1 for {name} n", ratio, 1


def exact_length_is_above(size: int) -> bool:
    return bool(game.count_moves(size, LGS) >= at(LOWER, size) >= at(LOWER_BY_LOG, size))


def claims(spec: Game) -> None:
    spec.state(
        "lgs-opening",
        """Turning the ones into twos takes ⌊n²/4⌋ moves. Before that an LGS game is not settled and goes on, in
        whatever order it switches. After just so many moves it holds ⌊n/2⌋ twos, with a 1 in front if n is odd.""",
        by=lgs_opening,
        source="proof of Theorem 1.10",
        support=[
            algebra(sums_by_parity, of=OPENINGS, h="nonnegative integer"),
            exhaustive(lambda n: opens_as_stated(n), n=range(2, 31), deep=range(2, 101)),
        ],
        latex=r"(n - 1) + (n - 3) + \cdots = \lfloor n^2/4 \rfloor",
    )
    spec.state(
        "lgs-lower-bound",
        """The LGS lasts at least n²/2 − n·log_φ n + O(n) moves, and so M(n) is at least that. Explicitly, some LGS game
        on n is finished; each that is, in whatever order it switches, is a finished game of at least n²/2 − ℓn − n
        moves, where ℓ = ⌊log_φ n⌋. It has at least n²/2 − mn, where F(m) ≤ n < F(m + 1). The paper has o(n log n) for
        O(n).""",
        by=[lower_bound_by_log, lower_bound],
        source="Theorem 1.10",
        depends_on="index-is-logarithm",
        support=[
            lower_form,
            algebra(by_binets_formula),
            algebra(the_bound_on_m, x="positive"),
            algebra(the_limits),
            algebra(the_moves_counted, of=SHRINKING, s="positive integer", t="positive integer"),
            exhaustive(lambda n: exact_length_is_above(n), n=range(1, 101), deep=range(1, 1001)),
        ],
        latex=r"\mathrm{LGS}(n) \geq \frac{n^2}{2} - n \log_\varphi n + O(n)",
    )
