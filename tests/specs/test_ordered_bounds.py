"""The upper bounds, and the step from an explicit bound to its asymptotic form."""

from fractions import Fraction

import pytest
import sympy
from zeckproof.specs.ordered import (
    asymptotics,
    logarithm,
    spec,  # noqa: F401 (with the proofs)
)
from zeckproof.specs.ordered import upper_bounds as upper
from zeckproof.specs.ordered.decomposition import largest_term
from zeckproof.specs.ordered.game import LGS, F, game, split_twos
from zeckproof.specs.ordered.logarithm import ABOVE, BELOW, leading_terms, log_phi, phi_to, shortfall
from zeckproof.specs.ordered.lower_bound import LOWER
from zeckproof.specs.ordered.notation import A, B, G, P, Q, f, m, move, n, plays
from zeckproof.specs.ordered.upper_bounds import by_stones, height, merges_and_splits, no_game_exceeds, weight

from zeckproof.checks import algebra
from zeckproof.claims.checks.symbolic import to_sympy
from zeckproof.logic import INT, NotProved, append, cons, definition, evaluate, implies, ones, valid, variables


def verdict(equations, *terms):
    return algebra(equations, of=terms).run(deep=False).verdict


def test_leading_terms_drop_exactly_what_is_linear():
    bound, size, index = to_sympy(n * n // 4 + n * n / 4 - (m + 2) * (n // 2) + m**3 + n % 2 + 7 * n, n, m)
    assert sympy.expand(leading_terms(bound, size, index) - size**2 / 2 + size * log_phi(size) / 2) == 0
    assert shortfall(bound, size, index) == sympy.Rational(1, 2)


@pytest.mark.parametrize(
    "extra", [n * n * (n % 2), m * n * (n % 2), F(m), F(n), variables("c", INT)[0], m * m * n], ids=repr
)
def test_a_term_not_known_to_be_linear_is_kept(extra):
    assert verdict(upper.quarter_form, upper.QUARTER + extra, n, m) != "proved"


def test_the_constants_come_from_the_bounds():
    assert verdict(upper.quarter_form, n**2 / 2 - m * n / 5, n, m) == "refuted"
    assert verdict(upper.refined_constants, by_stones(n / 3, m / 4), upper.REMARK, n, m) == "refuted"
    assert verdict(upper.refined_constants, upper.THEOREM, by_stones(13 * n / 21, m / 2), n, m) == "refuted"


def test_the_logarithm_is_taken_of_the_powers_that_were_proved():
    defined = definition(phi_to).statement
    assert verdict(logarithm.take_logarithms, defined, BELOW, phi_to(m + 2), m) == "refuted"
    assert verdict(logarithm.take_logarithms, phi_to(m) == 2 * phi_to(m - 1), BELOW, ABOVE, m) == "refuted"


def test_exact_lengths_catch_a_bound_that_is_too_tight():
    check = upper.against_exact_lengths(lambda size, longest: longest <= upper.at(n**2 / 2 - m * n / 2, size))
    assert check.run(deep=False).verdict == "refuted"


def test_the_bounds_at_known_lengths():
    assert upper.at(upper.QUARTER, 100) == 5400
    assert upper.at(upper.STONES, 100) == Fraction(43599, 8)
    assert upper.refined_bounds_hold(100, 4680)
    assert not upper.refined_bounds_hold(100, 5450)


def test_merges_and_splits_are_the_moves_other_than_switches():
    moves = game.play(20, LGS)
    counted = evaluate(merges_and_splits(ones(20), [made.next for made in moves]))
    assert counted == sum(made.rule.name != "switch" for made in moves) < len(moves)


def falls(potential):
    return implies(valid(P) & move(P, Q), potential(Q) <= potential(P) - 1)


TWOS, SPLIT = append(A, cons(2, 2, B)), append(A, cons(1, 3, B))
FALSE_VARIANTS = {
    "n at least φ^m": (logarithm.between_powers, implies(largest_term(m, n), phi_to(m) <= n)),
    "n below φ^m": (logarithm.between_powers, implies(largest_term(m, n), n < phi_to(m))),
    "no weight": (upper.potential_falls, falls(lambda P: f(P) + height(P) / 4)),
    "a third for a quarter": (upper.potential_falls, falls(lambda P: f(P) + height(P) / 3 + weight(P))),
    "the constant 1": (upper.quarter_bound, no_game_exceeds("", n**2 / 2 - m * n + 13 * n / 2).statement),
    "s/3 for s/4": (upper.stone_steps[split_twos], implies(valid(A), 3 * (f(TWOS) - f(SPLIT)) >= 4)),
    "n − 1 merges and splits": (
        upper.few_handle_stones,
        implies((n >= 1) & plays(ones(n), G), merges_and_splits(ones(n), G) <= n - 1),
    ),
    "5m handlings": (upper.stones_bound, no_game_exceeds("", by_stones(F(m), 5 * m)).statement),
    "4m handlings of n stones": (upper.theorem_bound, no_game_exceeds("", by_stones(n, 4 * m), 2).statement),
    "a game of n²/2 moves": (
        asymptotics.from_below,
        implies(largest_term(m, n), asymptotics.some_game_lasts(n, n**2 / 2)),
    ),
    "8n stones": (upper.remark_bound, no_game_exceeds("", by_stones(8 * n, (m - 1) / 2)).statement),
}


@pytest.mark.parametrize("name", FALSE_VARIANTS)
def test_a_false_variant_does_not_prove(name):
    true, false = FALSE_VARIANTS[name]
    true.theorem()
    with pytest.raises(NotProved, match="a variant of"):
        true.variant(false).theorem()


def test_the_corollary_needs_both_bounds_to_be_of_its_order():
    assert verdict(asymptotics.squeeze, n**2 / 4, upper.QUARTER, n, m) == "refuted"
    assert verdict(asymptotics.squeeze, LOWER, n * (n - 1) / 2, n, m) == "refuted"
