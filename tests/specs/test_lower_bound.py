"""Theorem 1.10: the bound against known lengths, and false variants that do not prove."""

import random

import pytest
from zeckproof.specs.ordered import lower_bound as stated
from zeckproof.specs.ordered import spec  # noqa: F401 (with the proofs)
from zeckproof.specs.ordered.decomposition import largest_term
from zeckproof.specs.ordered.game import LGS, F, game
from zeckproof.specs.ordered.logarithm import at, is_floor_log
from zeckproof.specs.ordered.lower_bound import LOWER, LOWER_BY_LOG, OPENING, TWOS
from zeckproof.specs.ordered.notation import G, P, ell, lgs, logic, m, n, plays
from zeckproof.specs.ordered.proofs.lower_bound import owed
from zeckproof.specs.ordered.repetition import reached, settled

from zeckproof.checks import algebra
from zeckproof.logic import NotProved, copies, evaluate, implies, length, ones

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("size", "bound", "moves"),
    [(100, 4_000, 4_680), (1000, 485_000, 493_677), (10**8, 4_999_996_200_000_000, 4_999_997_645_879_370)],
)
def test_the_bound_at_known_lengths(size, bound, moves):
    assert evaluate(LOWER, {n: size, m: F.greedy(size)[-1]}) == bound <= moves


def test_the_bound_in_the_logarithm():
    assert at(LOWER_BY_LOG, 100) == 4_000  # ℓ = 9 and m = 10
    assert at(LOWER_BY_LOG, 130) == at(LOWER, 130) - 130 == 7_020  # ℓ = m = 10


@pytest.mark.parametrize("size", [1, 2, 7, 20, 25])
def test_a_game_that_switches_at_random_opens_alike_and_pays_what_it_owes(size):
    rng, positions = random.Random(size), [(1,) * size]
    while options := LGS.successors(positions[-1]):
        positions.append(rng.choice(options))
    opening = next(moves for moves, position in enumerate(positions) if evaluate(settled(P), {P: position}))
    assert opening == evaluate(OPENING, {n: size}) == size * size // 4
    assert positions[opening] == evaluate(TWOS, {n: size}) == (1,) * (size % 2) + (2,) * (size // 2)
    for left, position in enumerate(reversed(positions)):
        assert left >= evaluate(owed(P), {P: position, m: F.greedy(size)[-1]})
    assert len(positions) - 1 == game.count_moves(size, LGS)


def test_exact_lengths_catch_a_wrong_statement(monkeypatch):
    assert stated.exact_length_is_above(100) and stated.opens_as_stated(7)
    monkeypatch.setattr(stated, "LOWER", n**2 / 2 - m * n / 4)
    monkeypatch.setattr(stated, "OPENING", (n**2 + 3) // 4)
    assert not stated.exact_length_is_above(100)
    assert not stated.opens_as_stated(7)


def test_the_algebra_comes_from_the_terms():
    sums = algebra(stated.sums_by_parity, of=[term + 1 for term in stated.OPENINGS], h="nonnegative integer")
    positive = dict.fromkeys("st", "positive integer")
    moves = algebra(stated.the_moves_counted, of=[2 * term for term in stated.SHRINKING], **positive)
    assert [check.run(deep=False).verdict for check in (sums, moves)] == ["refuted", "refuted"]


def after(moves, conclusion, games=lgs.plays):
    return implies((n >= 1) & games(ones(n), G) & (length(G) == moves), conclusion)


def at_least(bound, finished=lgs.finishes):
    return implies(largest_term(m, n) & finished(ones(n), G), length(G) >= bound)


def by_log(bound):
    return implies(is_floor_log(ell, n), stated.lgs_lasts(bound))


FALSE_VARIANTS = {
    "settled a move sooner": (stated.lgs_opening, after(OPENING - 1, settled(reached))),
    "not yet settled": (stated.lgs_opening, after(OPENING, ~settled(reached))),
    "no 1 left over": (stated.lgs_opening, after(OPENING, reached == copies(n // 2, 2))),
    "any game opens so": (stated.lgs_opening, after(OPENING, reached == TWOS, plays)),
    "the constant 1/2": (stated.lower_bound, at_least(n**2 / 2 - m * n / 2)),
    "the constant 1/2 before ℓ": (stated.lower_bound_by_log, by_log(n**2 / 2 - ell * n / 2 - n)),
    "n moves more": (stated.lower_bound_by_log, by_log(n**2 / 2 - ell * n + n)),
    "an unfinished game": (stated.lower_bound, at_least(LOWER, lgs.plays)),
    "any finished game": (stated.lower_bound, at_least(LOWER, logic.finishes)),
}


@pytest.mark.parametrize("name", FALSE_VARIANTS)
def test_a_false_variant_does_not_prove(name):
    true, false = FALSE_VARIANTS[name]
    true.theorem()
    with pytest.raises(NotProved, match="a variant of"):
        true.variant(false).theorem()
