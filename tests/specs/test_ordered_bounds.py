"""The upper bounds, and the step from an explicit bound to its asymptotic form."""

from fractions import Fraction

import pytest
from zeckproof.specs.ordered import (
    asymptotics,
    logarithm,
    spec,  # noqa: F401 (with the proofs)
)
from zeckproof.specs.ordered import upper_bounds as upper
from zeckproof.specs.ordered.decomposition import largest_term
from zeckproof.specs.ordered.game import LGS, F, game, split_twos
from zeckproof.specs.ordered.logarithm import phi_to
from zeckproof.specs.ordered.notation import A, B, G, P, Q, f, m, move, n, plays
from zeckproof.specs.ordered.upper_bounds import by_stones, height, merges_and_splits, no_game_exceeds, weight

from zeckproof.logic import NotProved, append, cons, evaluate, implies, ones, valid

pytestmark = pytest.mark.slow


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
