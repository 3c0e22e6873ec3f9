"""The classical game: its values, and proofs that fail on what is false."""

from fractions import Fraction

import pytest
from zeckproof.specs.classical import decomposition, spec, termination, winners
from zeckproof.specs.classical.decomposition import can_last
from zeckproof.specs.classical.game import game
from zeckproof.specs.classical.notation import G, P, Q, can_move, logic, move, n, plays, value
from zeckproof.specs.classical.termination import index_sum, phi, power, root_sum, weight
from zeckproof.specs.ordered.decomposition import Z, zeckendorf

from zeckproof.logic import NotProved, evaluate, implies, length, ones, valid


def searched(name):
    return next(claim for claim in spec.build().claims if claim.id == f"classical/{name}").by[0].holds


FALSE_VARIANTS = {
    "terminates": (termination.terminates, implies(valid(P) & plays(P, G), length(G) < weight(P))),
    "the index sum falls": (termination.never_rises, implies(move(P, Q), index_sum(Q) < index_sum(P))),
    "the root sum falls by 1": (termination.root_sum_decreases, implies(move(P, Q), root_sum(Q) < root_sum(P) - 1)),
    "linear bound": (termination.linear_bound, implies((n >= 1) & plays(ones(n), G), length(G) < 3 * (n - 1))),
    "logarithmic bound": (
        termination.length_bound,
        implies((n >= 1) & plays(ones(n), G), power(phi, length(G)) <= power(1, n)),
    ),
    "order does not matter": (
        decomposition.only_final_position,
        implies(valid(P), ~can_move(P) == (P == zeckendorf(value(P)))),
    ),
    "none is that short": (
        decomposition.none_is_shorter,
        implies((n >= 1) & logic.finishes(ones(n), G), length(G) > n - Z(n)),
    ),
    "one is shorter": (decomposition.one_is_that_short, implies(n >= 1, can_last(n, n - Z(n) - 1))),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", FALSE_VARIANTS)
def test_a_false_variant_is_not_proved(name):
    true, false = FALSE_VARIANTS[name]
    with pytest.raises(NotProved, match="a variant"):
        true.variant(false).theorem()


def test_lengths_from_an_independent_brute_force():
    sizes = range(1, 19)
    assert [game.shortest(size) for size in sizes] == [0, 1, 2, 2, 4, 4, 5, 7, 7, 8, 9, 9, 12, 12, 13, 14, 14, 16]
    assert [game.longest(size) for size in sizes] == [0, 1, 2, 3, 5, 6, 8, 10, 11, 13, 15, 17, 20, 21, 23, 25, 26, 29]


def test_power_is_the_power():
    assert evaluate(power(Fraction(3, 2), 4)) == Fraction(81, 16)


def test_only_the_second_printed_inequality_is_true():
    assert [bool(searched("root-sum-as-printed")(k)) for k in (1, 2, 3, 4)] == [False, True, False, False]


def test_largest_first_follows_every_tie():
    # From 1 2 2, merging 1 and 2 and splitting the twos both take the largest summand.
    assert decomposition.largest_first((1, 2, 2)) == {2, 3}


def test_a_sample_game_with_two_positions_exchanged_is_caught(monkeypatch):
    played = list(winners.SAMPLE_GAMES[10])
    played[7], played[8] = played[8], played[7]
    monkeypatch.setitem(winners.SAMPLE_GAMES, 10, played)
    assert searched("sample-games")(9) and not searched("sample-games")(10)


def test_below_five_one_of_three_players_wins():
    assert not searched("no-winner-among-three")(4, 3)
