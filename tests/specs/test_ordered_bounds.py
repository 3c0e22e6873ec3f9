"""The upper bounds, the logarithm in them, and their asymptotic forms."""

from fractions import Fraction

import pytest
import sympy
from zeckproof.specs.ordered import (
    asymptotics,
    logarithm,
    spec,
)
from zeckproof.specs.ordered import upper_bounds as upper
from zeckproof.specs.ordered.decomposition import largest_term
from zeckproof.specs.ordered.game import LGS, F, game, split_twos
from zeckproof.specs.ordered.logarithm import floor_log, is_floor_log, phi_to
from zeckproof.specs.ordered.notation import A, B, G, P, Q, ell, f, m, move, n, plays
from zeckproof.specs.ordered.proofs import upper_bounds as proofs
from zeckproof.specs.ordered.proofs.logarithm import carry_over, ell_n, mn
from zeckproof.specs.ordered.upper_bounds import height, merges_and_splits, no_game_exceeds, refined, weight

from zeckproof import Spec, verify
from zeckproof.host.verification import Verification
from zeckproof.logic import NotProved, append, cons, evaluate, implies, lemma, length, ones, valid

pytestmark = pytest.mark.slow

FITS, LOG = largest_term(m, n), is_floor_log(ell, n)


@pytest.fixture(scope="module")
def paper():
    return Verification([spec.build()])


@pytest.mark.parametrize(
    ("proved", "form"),
    [
        (upper.quarter_bound, n**2 / 2 - m * n / 5),
        (upper.theorem_bound, n**2 / 2 - m * n / 24),
        (upper.remark_bound, n**2 / 2 - 13 * m * n / 168),
        (upper.stones_bound, n**2 / 2),
    ],
)
def test_the_constants_come_from_the_bounds(proved, form):
    assert upper.up_to_linear(proved, form).run(deep=False).verdict == "unknown"


@pytest.mark.parametrize(
    "name",
    [
        "index-is-logarithm",
        "lgs-lower-bound",
        "refined-upper-bound",
        "asymptotics",
        "quarter-upper-bound",
        "sharp-constant",
    ],
)
def test_a_bound_rests_on_the_kernel_alone_and_sympy_supports_it(paper, name):
    result = paper.result(paper.claims[f"ordered/{name}"])
    assert (result.verdict, result.trusts) == ("proved", ("kernel",))
    assert any("log_φ" in found.formula and found.verdict == "proved" for found in result.evidence.support)


def test_the_second_opinion_can_fail_a_claim_and_adds_no_trust():
    bounds = Spec("bounds")
    for name, divisor in (("right", 4), ("wrong", 5)):
        opinion = upper.up_to_linear(upper.quarter_bound, n**2 / 2 - m * n / divisor)
        bounds.state(name, "Words.", by=upper.quarter_bound_by_log, support=opinion)
    right, wrong = verify(bounds)
    assert (right.verdict, right.trusts, wrong.verdict) == ("proved", ("kernel",), "unknown")
    assert "sympy" in right.engines


def test_the_floor_of_the_logarithm_steps_at_each_power():
    assert floor_log(1) == 0
    for exponent in range(1, 120):
        below = int(sympy.N(sympy.GoldenRatio**exponent, 100))
        assert (floor_log(below), floor_log(below + 1)) == (exponent - 1, exponent)


def test_exact_lengths_catch_a_bound_that_is_too_tight():
    check = upper.against_exact_lengths(lambda size, longest: longest <= upper.at(n**2 / 2 - m * n / 2, size))
    assert check.run(deep=False).verdict == "refuted"


def test_the_bounds_at_known_lengths():
    assert upper.at(upper.QUARTER, 100) == 5400
    assert upper.at(upper.STONES, 100) == Fraction(43599, 8)
    assert upper.at(upper.QUARTER_BY_LOG, 100) == 5425
    assert upper.at(refined(upper.THEOREM, ell * n), 100) == Fraction(44575, 8)
    assert upper.refined_bounds_hold(100, 4680)
    assert not upper.refined_bounds_hold(100, 5450)


def test_merges_and_splits_are_the_moves_other_than_switches():
    moves = game.play(20, LGS)
    counted = evaluate(merges_and_splits(ones(20), [made.next for made in moves]))
    assert counted == sum(made.rule.name != "switch" for made in moves) < len(moves)


def falls(potential):
    return implies(valid(P) & move(P, Q), potential(Q) <= potential(P) - 1)


def at_most(bound, given=FITS):
    return no_game_exceeds("", bound, given).statement


TWOS, SPLIT = append(A, cons(2, 2, B)), append(A, cons(1, 3, B))
FALSE_VARIANTS = {
    "n at least φ^m": (logarithm.between_powers, implies(largest_term(m, n), phi_to(m) <= n)),
    "n below φ^m": (logarithm.between_powers, implies(largest_term(m, n), n < phi_to(m))),
    "no weight": (upper.potential_falls, falls(lambda P: f(P) + height(P) / 4)),
    "a third for a quarter": (upper.potential_falls, falls(lambda P: f(P) + height(P) / 3 + weight(P))),
    "the constant 1": (upper.quarter_bound, at_most(n**2 / 2 - m * n + 13 * n / 2)),
    "s/3 for s/4": (proofs.stone_steps[split_twos], implies(valid(A), 3 * (f(TWOS) - f(SPLIT)) >= 4)),
    "n − 1 merges and splits": (
        upper.few_handle_stones,
        implies((n >= 1) & plays(ones(n), G), merges_and_splits(ones(n), G) <= n - 1),
    ),
    "5m handlings": (upper.stones_bound, at_most(n**2 / 2 - 5 * m * F(m) / 4 + 11 * n / 2)),
    "1 for 1/32": (upper.theorem_bound, at_most(refined(1, m * n))),
    "1 for 1/(8φ)": (upper.remark_bound, at_most(refined(1, m * n))),
    "a game of n²/2 moves": (asymptotics.from_below, implies(LOG, asymptotics.some_game_lasts(n, n**2 / 2))),
    "m is always ℓ": (logarithm.index_is_near, implies(FITS & LOG, m == ell)),
    "m is always ℓ + 1": (logarithm.index_is_near, implies(FITS & LOG, m == ell + 1)),
    "the largest index is the logarithm": (logarithm.floor_log_exists, implies(n >= 1, is_floor_log(F.largest(n), n))),
    "the constant 1 before ℓ": (upper.quarter_bound_by_log, at_most(n**2 / 2 - ell * n + 13 * n / 2, LOG)),
    "1 for 1/32 before ℓ": (upper.theorem_bound_by_log, at_most(refined(1, ell * n), LOG)),
    "1 for 1/(8φ) before ℓ": (upper.remark_bound_by_log, at_most(refined(1, ell * n), LOG)),
    "−n for 13n/2": (upper.quarter_bound_by_log, at_most(n**2 / 2 - ell * n / 4 - n, LOG)),
}


@pytest.mark.parametrize("name", FALSE_VARIANTS)
def test_a_false_variant_does_not_prove(name):
    true, false = FALSE_VARIANTS[name]
    true.theorem()
    with pytest.raises(NotProved, match="a variant of"):
        true.variant(false).theorem()


def test_a_bound_in_m_gives_no_better_one_in_the_logarithm():
    better = lemma("better", at_most(upper.quarter(ell * n + n), LOG))
    carry_over(upper.quarter_bound, length(G) <= upper.quarter(mn), better, length(G) <= upper.quarter(ell_n + n))
    with pytest.raises(NotProved, match="from m to ℓ"):
        better.theorem()
