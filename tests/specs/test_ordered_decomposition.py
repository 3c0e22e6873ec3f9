"""Zeckendorf's theorem, the final position, the rank and the shortest game."""

from itertools import combinations

import pytest
from zeckproof.specs.ordered import (
    decomposition,
    rank,
    shortest,
    spec,  # noqa: F401 (with the proofs)
)
from zeckproof.specs.ordered.decomposition import Z, spaced, zeckendorf
from zeckproof.specs.ordered.game import GREEDY, F, game
from zeckproof.specs.ordered.notation import G, P, Q, can_move, logic, move, n, plays, value
from zeckproof.specs.ordered.rank import backwards, precedes
from zeckproof.specs.ordered.shortest import greedy_game

from zeckproof.logic import NotProved, end, evaluate, implies, length, ones, valid

SHORTEST = [0, 1, 2, 2, 4, 4, 5, 7, 7, 8, 9, 9, 12, 12, 13, 14, 14, 16, 16, 17]


def test_the_decomposition_of_2018():
    assert evaluate(zeckendorf(2018)) == (2, 5, 8, 13, 16)
    assert (evaluate(Z(2018)), evaluate(F.largest(2018))) == (5, 16)


def test_spaced_means_non_consecutive():
    subsets = [s for size in range(1, 9) for s in combinations(range(1, 9), size)]
    assert sorted(sum(map(F, s)) for s in subsets if evaluate(spaced(s))) == list(range(1, F(9)))
    assert not evaluate(spaced([3, 3]) | spaced([5, 1]))


def test_the_greedy_game_of_the_statement_is_the_one_played():
    for size, moves in enumerate(SHORTEST, 1):
        played = tuple(made.next for made in game.play(size, GREEDY))
        assert evaluate(greedy_game(ones(size))) == played
        assert len(played) == moves == size - evaluate(Z(size))


def test_the_support_of_final_position_rejects_an_unfinished_game():
    moves = game.play(12, "random")
    assert decomposition.ends_at_the_decomposition(12, moves)
    assert not decomposition.ends_at_the_decomposition(12, moves[:-1])


def test_the_rank_is_read_from_the_right_and_is_strict():
    def before(first, second):
        return evaluate(precedes(backwards(first, []), backwards(second, [])))

    assert before([3, 1], [1, 3])
    assert not before([1, 3], [3, 1])
    assert not before([1, 3], [1, 3])


FALSE_VARIANTS = {
    "negative n": (decomposition.existence, value(zeckendorf(n)) == n),
    "consecutive terms allowed": (decomposition.uniqueness, implies(valid(P), P == zeckendorf(value(P)))),
    "index 0 allowed": (decomposition.uniqueness, implies(spaced(P), P == zeckendorf(value(P)))),
    "only single terms are final": (
        decomposition.only_final_position,
        implies(valid(P), ~can_move(P) == (P == [F.largest(value(P))])),
    ),
    "an unfinished game": (
        decomposition.games_end_there,
        implies(valid(P) & plays(P, G), end(P, G) == zeckendorf(value(P))),
    ),
    "rank from the left": (rank.rank_increases, implies(move(P, Q), precedes(P, Q))),
    "one move more": (
        shortest.none_is_shorter,
        implies((n >= 1) & logic.finishes(ones(n), G), length(G) >= n - Z(n) + 1),
    ),
    "one move fewer": (shortest.greedy_attains, implies(n >= 1, length(greedy_game(ones(n))) == n - Z(n) - 1)),
}


@pytest.mark.parametrize("name", FALSE_VARIANTS)
def test_a_false_variant_does_not_prove(name):
    true, false = FALSE_VARIANTS[name]
    true.theorem()
    with pytest.raises(NotProved, match="a variant of"):
        true.variant(false).theorem()
