"""Theorem 1.11 and Remark 3.1, and a sharper bound by the same idea.

Think of F(i) as a pile of stones, each at height i. Merges and splits lift the stones, and f pays for the lifting
as well as for the moves. In the bounds, ℓ is ⌊log_φ n⌋, and F(m) is the largest term that is at most n.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from zeckproof.prelude import *

from .decomposition import largest_term
from .game import F, game, merge, merge_ones, split, split_twos, switch
from .logarithm import at, is_floor_log, log_phi, phi
from .notation import A, B, G, P, Q, ell, f, logic, m, move, n, plays, value


@define
def pile(i: Int) -> Int:
    """The heights of the stones in F(i), added up."""
    return i * F(i)


height = total("height", pile)
weight = total("weight", lambda i: if_(i == 2, 9, 2 * i + 4))


def no_game_exceeds(name: str, bound: Term, given: Term) -> Lemma:
    """M(n) ≤ bound, where `given` says what ℓ or m is."""
    return lemma(name, implies(given & logic.finishes(ones(n), G), length(G) <= bound))


def up_to_linear(proved: Lemma, form: Term) -> Any:
    """M(n) ≤ form + O(n), with log_φ n for m."""
    return asymptotic(proved, implies(logic.finishes(ones(n), G), length(G) <= form), n=n, log=log_phi)


def against_exact_lengths(holds: Callable[[int, int], bool]) -> Any:
    """Call `holds(n, M(n))`. This would catch a true proof of the wrong statement."""
    return exhaustive(lambda n: holds(n, game.longest(n, engine="counts")), n=range(2, 81), deep=range(2, 201))


def potential(P: Term) -> Term:
    return f(P) + height(P) / 4 + weight(P)


def quarter(n_log_n: Term) -> Term:
    return n**2 / 2 - n_log_n / 4 + 13 * n / 2


QUARTER, QUARTER_BY_LOG = quarter(m * n), quarter(ell * n)

potential_falls = lemma(
    "every move lowers the potential by at least 1", implies(valid(P) & move(P, Q), potential(Q) <= potential(P) - 1)
)
quarter_bound = no_game_exceeds("M(n) ≤ n²/2 − mn/4 + 13n/2", QUARTER, largest_term(m, n))
quarter_bound_by_log = no_game_exceeds("M(n) ≤ n²/2 − ℓn/4 + 13n/2", QUARTER_BY_LOG, is_floor_log(ell, n))

quarter_form = up_to_linear(quarter_bound, n**2 / 2 - m * n / 4)

STONE_RULES = (merge, merge_ones, split, split_twos)


def around(rule: Rule) -> tuple[Term, Term]:
    """A position before a move by this rule, and after it."""
    return append(A, cons(*rule.left, B)), append(A, cons(*rule.right, B))


def f_pays(rule: Rule) -> Term:
    before, after = around(rule)
    return 4 * (f(before) - f(after)) >= value(list(rule.left))


f_pays_for_stones = lemma(
    "a merge or split of s stones lowers f by at least s/4",
    all_of(implies(valid(A) & rule.condition, f_pays(rule)) for rule in STONE_RULES),
)

switches = logic.only(anywhere(switch))


@define(measure=lambda P, G: G)
def merges_and_splits(P: List, G: Lists) -> Int:
    """How many moves of the game G from P are not switches."""
    return if_(empty(G), 0, if_(switches.move(P, head(G)), 0, 1) + merges_and_splits(head(G), tail(G)))


# The gap in the paper: a move shortens the game only by its drop less one, so the moves that handle stones must be few.
few_handle_stones = lemma(
    "a game has at most 6n merges and splits",
    implies((n >= 1) & plays(ones(n), G), merges_and_splits(ones(n), G) <= 6 * n),
)


STONES = n**2 / 2 - (m - 1) * F(m) / 8 + 11 * n / 2
stones_bound = no_game_exceeds(
    "the F(m) stones of the largest pile are handled (m − 1)/2 times", STONES, largest_term(m, n)
)


def refined(constant: Term | Fraction, n_log_n: Term) -> Term:
    return n**2 / 2 - constant * n_log_n + 6 * n


THEOREM, REMARK = Fraction(1, 32), (phi - 1) / 8  # φ − 1 = 1/φ

theorem_bound = no_game_exceeds("M(n) ≤ n²/2 − mn/32 + 6n", refined(THEOREM, m * n), largest_term(m, n))
remark_bound = no_game_exceeds("M(n) ≤ n²/2 − mn/(8φ) + 6n", refined(REMARK, m * n), largest_term(m, n))

theorem_bound_by_log = no_game_exceeds("M(n) ≤ n²/2 − ℓn/32 + 6n", refined(THEOREM, ell * n), is_floor_log(ell, n))
remark_bound_by_log = no_game_exceeds(
    "M(n) ≤ n²/2 − ℓn/(8φ) + 6n, where 1/φ is written φ − 1", refined(REMARK, ell * n), is_floor_log(ell, n)
)


def refined_bounds_hold(size: int, longest: int) -> bool:
    # 1/φ cannot be evaluated exactly. 13/21 is just above it, which asks for more.
    by_log = (refined(constant, ell * n) for constant in (THEOREM, Fraction(13, 21) / 8))
    return all(longest <= at(bound, size) for bound in (STONES, *by_log))


def claims(spec: Game) -> None:
    spec.state(
        "quarter-upper-bound",
        """M(n) ≤ n²/2 − (1/4)·n·log_φ n + O(n). Every move lowers f + (1/4)·Σ i·F(i) + Σ w(i) by at least 1, where
        w(i) = 2i + 4 but w(2) = 9. So M(n) ≤ n²/2 − ℓn/4 + 13n/2, where ℓ = ⌊log_φ n⌋. The same holds with m for ℓ,
        where F(m) ≤ n < F(m + 1).""",
        source="beyond the paper",
        new=True,
        latex=r"M(n) \leq \frac{n^2}{2} - \frac{1}{4}\, n \log_\varphi n + O(n)",
        by=[quarter_bound_by_log, quarter_bound, potential_falls],
        depends_on="index-is-logarithm",
        support=[
            quarter_form,
            against_exact_lengths(lambda size, longest: longest <= at(QUARTER, size) <= at(QUARTER_BY_LOG, size)),
        ],
    )
    spec.state(
        "refined-upper-bound",
        """M(n) ≤ n²/2 − (1/32)·n·log_φ n + o(n log n), and the same with 1/(8φ) for 1/32. Explicitly,
        M(n) ≤ n²/2 − ℓn/32 + 6n and M(n) ≤ n²/2 − ℓn/(8φ) + 6n, where ℓ = ⌊log_φ n⌋. Both come from
        M(n) ≤ n²/2 − (m − 1)·F(m)/8 + 11n/2, where F(m) ≤ n < F(m + 1). A merge or split of s stones lowers f by at
        least s/4, as the paper shows. A game has at most 6n of them, which the paper's proof needs and does not
        show.""",
        source="Theorem 1.11, Remark 3.1",
        latex=r"M(n) \leq \frac{n^2}{2} - \frac{1}{8\varphi}\, n \log_\varphi n + o(n \log n)",
        by=[theorem_bound_by_log, remark_bound_by_log, stones_bound, f_pays_for_stones, few_handle_stones],
        depends_on="index-is-logarithm",
        support=[
            up_to_linear(theorem_bound, n**2 / 2 - m * n / 32),
            up_to_linear(remark_bound, n**2 / 2 - (phi - 1) / 8 * m * n),
            against_exact_lengths(refined_bounds_hold),
        ],
    )
