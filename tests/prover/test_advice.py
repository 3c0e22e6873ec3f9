"""What happens when a proof sticks, and moves made by hand."""

import json
import re

import pytest
from variants import fibonacci, result

from zeckproof.cli import run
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


def test_a_stuck_proof_shows_its_case(game):
    general = lemma("general", added(A, x) == x + 2 * length(A)).by(induct=A)
    goal = added(P, 0) == 2 * length(P)
    assert "has no proof yet" in outcome(game, goal).detail
    assert "induct=" not in outcome(game, goal, []).detail  # it was tried, and did not help
    game.theorem("step", "Words.", goal).by(induct=P)
    said = result(game, "step").detail
    assert "the induction step fails at P = [" in said and "may assume only added(tail(P), 0) =" in said
    assert "Too little is known about added(tail(P), 2)" in said
    mended = outcome(game, goal, general(x=0))
    assert mended.verdict == "proved" and "adding A=P to the hint “general”" in mended.detail
    assert outcome(game, goal, general(A=P, x=0)).verdict == "proved"
    assert "by_twos(n − 2) may take the measure n below 0, as at n = 1" in outcome(game, by_twos(n) >= 0).detail


@pytest.mark.slow
def test_a_false_invariant_is_refuted_by_the_least_game(game):
    game.invariant("one-eight", "No position has two eights.", lambda P, n: count(5, P) <= 1)
    found = result(game, "one-eight").counterexample
    assert (found["n"], found["next"], found["game"][0]["position"]) == (16, [8, 8], [1] * 16)


@pytest.mark.slow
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


def test_a_false_monovariant_is_answered_with_a_move(game):
    game.monovariant(lambda P: count(1, P))
    assert re.search(
        r"yours did not serve \(the move from {.*} to {.*} takes it from", result(game, "terminates").detail
    )


@define
def may_take(n: Int, k: Int) -> Bool:
    return (k >= 1) & (k <= 3) & (k <= n)


@define
def taken(n: Int, k: Int) -> Int:
    return n - k


@pytest.mark.parametrize(("among", "verdict"), [(None, "refuted"), (lambda n: [[1]], "unknown")])
def test_a_false_winner_is_refuted_by_playing_every_legal_choice(among, verdict):
    stones = Turns(may_take, taken, among=among, name="stones")
    wins = stones.winning(lambda n: n, lemma("less", implies(may_take(n, k), (taken(n, k) >= 0) & (taken(n, k) < n))))
    stones.theorem("late", "Words.", implies(n > 21, wins(n)))
    found = result(stones, "late")
    assert found.verdict == verdict
    assert among or found.counterexample["variables"] == {"n": 24}


STUCK = """
from zeckproof.cli import run
from zeckproof.prelude import *

(P,), (n,), spec = variables("P", LIST), variables("n", INT), Spec("work")

@define
def added(P: List, x: Int) -> Int:
    return if_(empty(P), x, added(tail(P), x + 2))

easy = lemma("easy", n + 1 > n)
hard = lemma("hard", added(P, 0) == 2 * length(P)).by(induct=P)
false = lemma("false", n * n > n)
later = lemma("later", added(P, 0) % 2 == 0).by(hard(), depth=0)
spec.theorem("goal", "Words.", (added(P, 0) % 2 == 0) & (n + 1 > n)).by(later(), easy(), false(), depth=0)
"""


def test_one_run_lists_every_lemma(tmp_path, capsys):
    (tmp_path / "work.py").write_text(STUCK)
    assert run(["verify", str(tmp_path / "work.py"), "--lemmas", "--format", "json"]) == 1
    (claim,) = json.loads(capsys.readouterr().out)["claims"]
    listed = {lemma["name"]: (lemma["state"], lemma["detail"]) for lemma in claim["lemmas"]}
    assert listed["easy"] == ("proved", "") and list(listed)[-1] == "goal"
    assert listed["hard"][0] == "stuck" and "the induction step fails" in listed["hard"][1]
    assert listed["false"][0] == "stuck" and "false at n = " in listed["false"][1]
    assert listed["later"] == ("stuck", "its own step follows, but it waits for “hard”")
