"""The winner for all n, by stealing a strategy."""

from pathlib import Path

import pytest

from zeckproof import Game, Recurrence, ZeckproofError, indices, load_game, rule, verify
from zeckproof.claims.checks import eventual_winner as stealing
from zeckproof.claims.checks.eventual_winner import eventual_winner
from zeckproof.claims.loading import load_specs
from zeckproof.logic import NotProved, implies, ones
from zeckproof.prover.stealing import START, find_theft, stolen
from zeckproof.semantics.lists import n

(i,) = indices("i")
BINARY = Recurrence("B", [1], [2])
CARRY = rule("carry", (i, i), to=(i + 1,))


@pytest.fixture(scope="module")
def classical():
    return load_specs(["classical"])[0]


def finding(game, player, **options):
    return eventual_winner(game, player, **options).run(deep=False)


def test_a_users_game_needs_no_proof_of_its_own():
    T = Recurrence("T", first=[1, 2, 4], coefficients=[1, 1, 1])
    rules = [
        rule("merge", (i, i + 1, i + 2), to=(i + 3,)),
        rule("merge from the start", (1, 1, 2), to=(3,)),
        rule("carry", (i, i), to=(i + 1,), when=i < 3),
        rule("split threes", (3, 3), to=(1, 4)),
        rule("split", (i, i), to=(i - 3, i + 1), when=i > 3),
    ]
    game = Game("mine", T, ordered=False, rules=rules)
    game.state("second", "Player 2 wins in the end.", by=eventual_winner(game, 2))
    result = verify(game)[-1]
    assert (result.verdict, result.depends_on) == ("proved", ("mine/terminates",))
    assert result.engines == ["z3", "cvc5", "search"]
    data = result.evidence.by[0].data
    assert (data["threshold"], data["exceptions"], data["plies"]) == (7, [2, 3, 6], 6)


def test_the_threshold_is_the_least_one():
    game = load_specs(["classical:k=2,c=2"])[0]
    found = finding(game, 1, plies=11)
    assert (found.verdict, found.data["threshold"]) == ("proved", 19)
    assert found.data["exceptions"] == [1, 2, 6, 7, 11, 12, 13, 16, 17, 18]
    assert "n ≥ 19; player 2 wins at n = 1–2, 6–7, 11–13, 16–18" in found.detail


@pytest.mark.parametrize(("name", "plies"), [("classical", 6), ("classical:c=2", 11), ("classical:k=3,c=3", 18)])
def test_the_plies_that_it_takes(name, plies):
    game = load_game(name).rewriting
    assert find_theft(game, 30).plies == plies
    assert find_theft(game, plies - 1) == plies - 1


@pytest.mark.parametrize(("player", "from_n", "at"), [(1, None, 10), (1, 2, 3), (1, 500, 500), (2, 1, 2)])
def test_a_wrong_winner_is_refuted(classical, player, from_n, at):
    found = finding(classical, player, from_n=from_n, plies=6)
    assert (found.verdict, found.counterexample) == ("refuted", {"n": at, "winner": 3 - player})


def test_too_few_plies_prove_nothing(classical):
    found = finding(classical, 2, from_n=3, plies=5)
    assert found.verdict == "unknown" and "the first 5 plies" in found.detail


def test_a_game_with_no_eventual_winner_is_unknown():
    binary = Game("binary", BINARY, ordered=False, rules=[CARRY])
    assert [finding(binary, player, plies=12).verdict for player in (1, 2)] == ["unknown", "unknown"]
    assert finding(binary, 1, from_n=2, plies=12).counterexample == {"n": 6, "winner": 2}


def test_the_ordered_game_is_unknown_unless_a_small_n_refutes():
    ordered = load_game("ordered")
    assert [finding(ordered, 1, from_n=first).verdict for first in (None, 19)] == ["unknown", "unknown"]
    assert finding(ordered, 1, from_n=1).counterexample == {"n": 1, "winner": 2}


def test_a_game_that_can_cycle_has_no_winner_to_prove(classical):
    undo = rule("undo", (9,), to=(7, 8))  # far beyond the opening
    game = Game("cycling", classical.sequence, ordered=False, rules=[*classical.rules, undo])
    found = finding(game, 2)
    assert found.verdict == "unknown" and "terminates" in found.detail


def test_small_cases_that_are_not_solved_are_not_claimed(classical, monkeypatch):
    monkeypatch.setattr(stealing, "SMALL_CASES", 1000)
    assert finding(classical, 2, from_n=3, plies=6).verdict == "unknown"
    found = finding(classical, 2, plies=6)
    assert (found.verdict, found.data["threshold"]) == ("proved", 10) and "may not be the least" in found.detail


def test_the_kernel_does_not_trust_the_search(classical):
    theft = find_theft(classical.rewriting, 6)
    theorem = eventual_winner(classical, 2, plies=6).proofs()[0].lemma
    wins = theorem.statement.args[1].args[0].label
    assert theorem.statement is implies(n >= theft.least, ~wins(ones(n)))
    assert classical.logic.move in wins.uses
    for wrong in (theft._replace(winner=1), theft._replace(least=2), theft._replace(positions=(START,))):
        with pytest.raises(NotProved):
            stolen(classical.rewriting, classical.logic.all, wins, wrong).theorem()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"player": 3}, "player 1 or 2"),
        ({"player": 1, "from_n": 0}, "from_n="),
        ({"player": 1, "plies": "6"}, "plies="),
    ],
)
def test_bad_arguments(classical, options, words):
    with pytest.raises(ZeckproofError, match=words):
        eventual_winner(classical, **options)


def test_another_start_is_refused():
    with pytest.raises(ZeckproofError, match="own start="):
        eventual_winner(Game("binary", BINARY, ordered=False, rules=[CARRY], start=BINARY.greedy), 1)


def test_the_example_in_the_manual():
    manual = (Path(__file__).parents[3] / "docs" / "games.md").read_text(encoding="utf-8")
    names = {}
    exec(manual.split("```python")[1].split("```")[0], names)
    assert names["game"].claims[-1].by[0].run(deep=False).verdict == "proved"
