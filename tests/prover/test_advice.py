"""What happens when a proof sticks, and moves made by hand."""

import pytest
from variants import fibonacci, result

from zeckproof.prelude import *

(P, Q, A), (G,), (n, k, x) = variables("P Q A", LIST), variables("G", LISTS), variables("n k x", INT)


@pytest.fixture
def game():
    return fibonacci(ordered=False)


def outcome(game, formula, *hints):
    stated = game.theorem(name := f"t{len(game.claims)}", "Words.", formula)
    if hints:
        stated.by(*hints)
    return result(game, name)


@pytest.mark.slow
def test_the_obvious_things_are_tried(game):
    logic = game.logic
    for formula, added in [
        (count(1, P) <= length(P), "induct=P"),
        (length(P) + count(x, P) >= 0, "the library's lemmas"),
        (implies(logic.move(P, Q), length(Q) <= length(P)), "each_rule"),
        (implies(valid(P) & logic.plays(P, G), valid(end(P, G))), "induct=G"),
    ]:
        found = outcome(game, formula)
        assert found.verdict == "proved" and added in found.detail


@define
def added(P: List, x: Int) -> Int:
    return if_(empty(P), x, added(tail(P), x + 2))


@define
def by_twos(n: Int) -> Int:
    return if_(n <= 0, 0, 1 + by_twos(n - 2))


def test_each_slip_gets_its_own_cure(game):
    general = lemma("general", added(A, x) == x + 2 * length(A)).by(induct=A)
    goal = added(P, 0) == 2 * length(P)
    assert "has no proof yet" in outcome(game, goal).detail
    assert "may need induct=P" in outcome(game, goal, []).detail
    assert "“general” is about A" in outcome(game, goal, general(x=0)).detail
    assert outcome(game, goal, general(A=P, x=0)).verdict == "proved"
    assert "by_twos(n − 2) may take the measure n below 0, as at n = 1" in outcome(game, by_twos(n) >= 0).detail


def test_a_false_invariant_is_refuted_by_the_least_game(game):
    game.invariant("one-eight", "No position has two eights.", lambda P, n: count(5, P) <= 1)
    found = result(game, "one-eight").counterexample
    assert (found["n"], found["next"], found["game"][0]["position"]) == (16, [8, 8], [1] * 16)


def test_a_false_bound_is_refuted_by_a_longest_game(game):
    game.length_bound("short", "Words.", length, lambda n: n + 5)
    found = result(game, "short").counterexample
    assert found["n"] == next(size for size in range(1, 30) if game.longest(size) > size + 5)


def test_a_false_winner_is_refuted_by_the_solver(game):
    assert outcome(game, implies(n >= 12, game.logic.wins(ones(n)))).verdict == "refuted"


def test_wins_means_nothing_in_a_game_that_cycles():
    game = fibonacci(rule("back", (2,), to=(1, 1)), ordered=False)
    found = outcome(game, game.logic.wins(P) | ~game.logic.wins(P))
    assert found.verdict == "unknown" and "proved to end" in found.detail


def test_a_move_made_by_hand(game):
    logic, move = game.logic, game.logic.apply("merge", P, i=k)
    given = valid(P) & (k >= 1) & (count(k, P) >= 1) & (count(k + 1, P) >= 1)
    claim = implies(given, implies(~logic.wins(move.after), logic.wins(P)) & (count(k, move.after) == count(k, P) - 1))
    assert lemma("merging", claim).by(logic.wins_by(move)).theorem()
    with pytest.raises(NotProved):
        lemma("without the terms", implies(valid(P) & (k >= 1), logic.move(P, move.after))).by(move).theorem()
    with pytest.raises(ZeckproofError, match="as in i=3"):
        logic.apply("merge", P)


def test_a_move_made_by_hand_in_a_list():
    logic = fibonacci().logic
    move = logic.apply("merge", cons(k, k + 1, P), behind=A)
    assert lemma("merging", implies(k >= 1, logic.move(move.before, append(A, cons(k + 2, P))))).by(move).theorem()
