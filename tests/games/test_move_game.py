from fractions import Fraction

import pytest

from zeckproof import MoveGame, ZeckproofError
from zeckproof.games import protocol


def take_one_or_two():
    return MoveGame(lambda n: [n - k for k in (1, 2) if k <= n])


def test_winners_in_normal_and_misere_play():
    game = take_one_or_two()
    assert [n for n in range(10) if game.winner(n) == 2] == [0, 3, 6, 9]
    assert [n for n in range(10) if game.winner(n, misere=True) == 2] == [1, 4, 7]


def test_lengths_and_positions():
    assert take_one_or_two().lengths(7) == (4, 7)
    assert sorted(take_one_or_two().positions(3)) == [0, 1, 2, 3]


def test_a_long_game_needs_no_deep_recursion():
    assert take_one_or_two().lengths(5000) == (2500, 5000)


def test_player_one_raises_the_score_and_player_two_lowers_it():
    tree = {"": ["a", "b"], "a": [3, 9], "b": [1, 20]}
    game = MoveGame(lambda position: tree.get(position, []))
    assert game.best_score("", int) == 3
    assert game.best_score("b", int) == 20


def test_a_position_may_be_reached_with_either_player_to_move():
    tree = {"": ["a", "b"], "a": ["b"], "b": [0, 5]}
    assert MoveGame(lambda position: tree.get(position, [])).best_score("", int) == 5


def test_equal_positions_are_one_move():
    tree = {"": [0, 0, "a"], "a": [0, 1, 4]}
    assert MoveGame(lambda position: iter(tree.get(position, []))).mean_score("", int) == Fraction(5, 6)


def test_a_cycle_is_refused():
    with pytest.raises(ZeckproofError, match="cycle"):
        MoveGame(lambda n: [(n + 1) % 3]).winner(0)


def test_an_endless_game_is_refused(monkeypatch):
    monkeypatch.setattr(protocol, "MOST_POSITIONS", 100)
    with pytest.raises(ZeckproofError, match="at most 100 positions"):
        MoveGame(lambda n: [n + 1]).winner(0)


@pytest.mark.parametrize(
    ("moves", "start", "advice"),
    [(lambda _: [], [1], "tuples"), (lambda _: [[2]], (1,), "tuples"), (lambda _: None, 0, "empty list")],
)
def test_mistakes_in_a_move_function_are_named(moves, start, advice):
    with pytest.raises(ZeckproofError, match=advice):
        MoveGame(moves).winner(start)
