"""Theorem 1.11 and Remark 3.1, and a sharper bound by the same idea.

Think of F(i) as a pile of stones, each at height i. Merges and splits lift the stones, and f pays for the lifting
as well as for the moves. In each bound F(m) is the largest term that is at most n.
"""

from collections.abc import Callable
from typing import Any

from zeckproof.prelude import *

from .decomposition import largest_term
from .game import F, game, merge, merge_ones, split, split_twos, switch
from .logarithm import log_phi, phi
from .notation import A, B, G, P, Q, f, logic, m, move, n, plays, value


@define
def pile(i: Int) -> Int:
    """The heights of the stones in F(i), added up."""
    return i * F(i)


height = total("height", pile)
weight = total("weight", lambda i: if_(i == 2, 9, 2 * i + 4))


def no_game_exceeds(name: str, bound: Term, least: int = 1) -> Lemma:
    """M(n) ≤ bound, for all n from `least` up."""
    return lemma(name, implies((n >= least) & largest_term(m, n) & logic.finishes(ones(n), G), length(G) <= bound))


def up_to_linear(proved: Lemma, form: Term) -> Any:
    """M(n) ≤ form + O(n), with log_φ n for m."""
    return asymptotic(proved, implies(logic.finishes(ones(n), G), length(G) <= form), n=n, log=log_phi)


def at(bound: Term, size: int) -> Any:
    """The value of a bound for n = size."""
    return evaluate(bound, {n: size, m: F.greedy(size)[-1]})


def against_exact_lengths(holds: Callable[[int, int], bool]) -> Any:
    """Call `holds(n, M(n))`. This would catch a true proof of the wrong statement."""
    return exhaustive(lambda n: holds(n, game.longest(n, engine="counts")), n=range(2, 81), deep=range(2, 201))


def potential(P: Term) -> Term:
    return f(P) + height(P) / 4 + weight(P)


QUARTER = n**2 / 2 - m * n / 4 + 13 * n / 2

potential_falls = lemma(
    "every move lowers the potential by at least 1", implies(valid(P) & move(P, Q), potential(Q) <= potential(P) - 1)
)
quarter_bound = no_game_exceeds("M(n) ≤ n²/2 − mn/4 + 13n/2", QUARTER)


def handles_stones(rule: Rule) -> Term:
    """The paper's two steps for a move on s stones, and a third that it lacks."""
    before, after, s = append(A, cons(*rule.left, B)), append(A, cons(*rule.right, B)), value(list(rule.left))
    f_falls = 4 * (f(before) - f(after)) >= s
    stones_rise_two_at_most = height(after) - height(before) <= 2 * s
    weight_falls = weight(after) <= weight(before) - 1
    return implies(valid(A) & rule.condition, f_falls & stones_rise_two_at_most & weight_falls)


stone_steps = {
    rule: lemma(f"what {rule.name} does to the stones", handles_stones(rule))
    for rule in (merge, merge_ones, split, split_twos)
}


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


def by_stones(stones: Term, times: Term) -> Term:
    """The bound if so many stones are each handled so many times."""
    return n**2 / 2 - stones * times / 4 + 11 * n / 2


STONES = by_stones(F(m), (m - 1) / 2)
THEOREM = by_stones(n / 2, m / 4)
REMARK = by_stones((phi - 1) * n, (m - 1) / 2)  # φ − 1 = 1/φ

stones_bound = no_game_exceeds("the F(m) stones of the largest pile are handled (m − 1)/2 times", STONES)
theorem_bound = no_game_exceeds("at least n/2 stones are handled m/4 times", THEOREM, least=2)
remark_bound = no_game_exceeds("at least n/φ stones are handled (m − 1)/2 times", REMARK)


def refined_bounds_hold(size: int, longest: int) -> bool:
    # 1/φ cannot be evaluated exactly. 13/21 is just above it, which asks for more.
    return all(longest <= at(b, size) for b in (STONES, THEOREM, by_stones(13 * n / 21, (m - 1) / 2)))


def claims(spec: Game) -> None:
    spec.state(
        "quarter-upper-bound",
        """M(n) ≤ n²/2 − (1/4)·n·log_φ n + O(n). Every move lowers f + (1/4)·Σ i·F(i) + Σ w(i) by at least 1, where
        w(i) = 2i + 4 but w(2) = 9. So with F(m) ≤ n < F(m + 1), M(n) ≤ n²/2 − mn/4 + 13n/2.""",
        source="beyond the paper",
        new=True,
        latex=r"M(n) \leq \frac{n^2}{2} - \frac{1}{4}\, n \log_\varphi n + O(n)",
        by=[potential_falls, quarter_bound, up_to_linear(quarter_bound, n**2 / 2 - m * n / 4)],
        depends_on="index-is-logarithm",
        support=against_exact_lengths(lambda size, longest: longest <= at(QUARTER, size)),
    )
    spec.state(
        "refined-upper-bound",
        """M(n) ≤ n²/2 − (1/32)·n·log_φ n + o(n log n), and the same with 1/(8φ) for 1/32. A merge or split of s stones
        lowers f by at least s/4, as the paper shows. A game has at most 6n of them, which the paper's
        proof needs and does not show.""",
        source="Theorem 1.11, Remark 3.1",
        latex=r"M(n) \leq \frac{n^2}{2} - \frac{1}{8\varphi}\, n \log_\varphi n + o(n \log n)",
        by=[
            *stone_steps.values(),
            few_handle_stones,
            stones_bound,
            theorem_bound,
            remark_bound,
            up_to_linear(theorem_bound, n**2 / 2 - m * n / 32),
            up_to_linear(remark_bound, n**2 / 2 - (phi - 1) / 8 * m * n),
        ],
        depends_on="index-is-logarithm",
        support=against_exact_lengths(refined_bounds_hold),
    )
