"""longest-by-counts and Conjecture 1.7: the definitions mean what they should, and false variants do not prove."""

import pytest
from zeckproof.specs.ordered import (
    conjecture,
    counting,
)
from zeckproof.specs.ordered.counting import after, heaviest, inversions, lasts, legal, longest, weight
from zeckproof.specs.ordered.game import game
from zeckproof.specs.ordered.notation import G, H, P, Q, lgs, move, plays
from zeckproof.specs.ordered.proofs import conjecture as conjecture_proof  # noqa: F401
from zeckproof.specs.ordered.proofs import exchange
from zeckproof.specs.ordered.proofs.counting import lgs_length
from zeckproof.specs.ordered.proofs.exchange import optimal
from zeckproof.specs.ordered.proofs.heaviest import a, b
from zeckproof.specs.ordered.proofs.potential import every_move_lowers, potential

from zeckproof import Spec, verify
from zeckproof.logic import NotProved, count, evaluate, implies, length, ones, valid

pytestmark = pytest.mark.slow


def test_the_formula_gives_the_known_longest_games():
    known = [0, 1, 3, 5, 9, 13, 18, 25, 31, 39, 48, 57, 69, 80]
    assert [evaluate(heaviest(ones(n))) for n in range(1, 15)] == known


def test_inversions_count_pairs_that_are_not_neighbours():
    assert evaluate(inversions([3, 1, 3, 2, 1])) == 6


@pytest.mark.parametrize(
    ("pair", "weighs", "leaves"),
    [
        ((1, 1), 2, [1, 2, 2, 2, 3, 3, 3, 3]),
        ((2, 2), 1, [1, 1, 1, 1, 3, 3, 3, 3, 3]),
        ((3, 3), 5, [1, 1, 1, 1, 2, 2, 3, 3, 4]),
        ((2, 3), 4, [1, 1, 1, 2, 3, 3, 3, 4]),
    ],
)
def test_moves_of_the_counting_game(pair, weighs, leaves):
    position = [3, 1, 2, 3, 1, 3, 2, 1, 3]
    assert evaluate(legal(position, *pair))
    assert evaluate(weight(position, *pair)) == weighs
    assert sorted(evaluate(after(position, *pair))) == leaves


@pytest.mark.parametrize("pair", [(2, 2), (2, 1), (1, 4), (2, 3), (0, 1)])
def test_what_is_no_move_of_the_counting_game(pair):
    assert not evaluate(legal([0, 1, 2, 4], *pair))


def test_a_split_below_the_highest_can_lose_a_move():
    assert evaluate(optimal([3, 3, 4, 4], 4, 4))
    assert not evaluate(optimal([3, 3, 4, 4], 3, 3))


def test_a_merge_can_beat_splitting_twos():
    assert evaluate(optimal([2, 2, 3, 3, 7, 8], 7, 8))
    assert not evaluate(optimal([2, 2, 3, 3, 7, 8], 2, 2))


def test_the_conjecture_is_proved_and_not_vacuous():
    spec = Spec("conjecture")
    stated = [known.variant(known.statement) for known in (conjecture.lgs_is_longest, conjecture.from_any_position)]
    spec.state("lgs-is-longest", "The LGS is longest.", by=stated)
    assert [result.verdict for result in verify(spec)] == ["proved"]


def test_the_comparison_with_the_solver_notices_a_wrong_formula(monkeypatch):
    assert counting.agrees_with_the_solver(4)
    monkeypatch.setattr(counting, "longest", heaviest(P))
    assert not counting.agrees_with_the_solver(4)


FALSE_VARIANTS = {
    "inversions left out": (counting.none_longer, implies(plays(P, G), length(G) <= heaviest(P))),
    "bound too tight": (counting.none_longer, implies(plays(P, G), length(G) < longest)),
    "a longer game": (counting.attained, implies(valid(P), lasts(P, longest + 1))),
    "unfinished games": (
        counting.any_order,
        implies(valid(P) & lgs.finishes(P, G) & lgs.plays(P, H), length(G) == length(H)),
    ),
    "no move loses": (every_move_lowers, implies(move(P, Q), potential(Q) == potential(P) - 1)),
    "every game is longest": (lgs_length, implies(valid(P) & game.logic.finishes(P, G), length(G) == longest)),
    "every split is optimal": (
        exchange.preferred_is_optimal,
        implies(legal(P, a, b) & (a == b) & (count(1, P) == 0), optimal(P, a, b)),
    ),
    "strictly longest": (
        conjecture.from_any_position,
        implies(valid(P) & lgs.finishes(P, G) & plays(P, H), length(H) < length(G)),
    ),
}


@pytest.mark.parametrize("name", FALSE_VARIANTS)
def test_a_false_variant_does_not_prove(name):
    true, false = FALSE_VARIANTS[name]
    true.theorem()
    with pytest.raises(NotProved):
        true.variant(false).theorem()
