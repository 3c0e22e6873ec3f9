"""The winner for all n, by stealing a strategy."""

import pytest

from zeckproof import Game, Recurrence, ZeckproofError, indices, load_game, rule, verify
from zeckproof.host.loading import load_specs
from zeckproof.logic import NotProved, implies, ones
from zeckproof.prover.stealing import proof
from zeckproof.prover.stealing.opening import find_opening, first_position
from zeckproof.prover.stealing.proof import StrategyStealing, played_out
from zeckproof.semantics.lists import n
from zeckproof.solve.players import TWO_PLAYERS
from zeckproof.study import claimed_winner
from zeckproof.study.claimed_winner import eventual_winner

(i,) = indices("i")
BINARY = Recurrence("B", [1], [2])
CARRY = rule("carry", (i, i), to=(i + 1,))


@pytest.fixture(scope="module")
def classical():
    return load_specs(["classical"])[0]


def finding(game, player, **options):
    return eventual_winner(game, player, **options).run(deep=False)


@pytest.mark.slow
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


@pytest.mark.slow
def test_the_threshold_is_the_least_one():
    game = load_specs(["classical:k=2,c=2"])[0]
    found = finding(game, 1, plies=11)
    assert (found.verdict, found.data["threshold"]) == ("proved", 19)
    assert found.data["exceptions"] == [1, 2, 6, 7, 11, 12, 13, 16, 17, 18]
    assert "n ≥ 19; player 2 wins at n = 1–2, 6–7, 11–13, 16–18" in found.detail


@pytest.mark.parametrize(("name", "plies"), [("classical", 6), ("classical:c=2", 11), ("classical:k=3,c=3", 18)])
def test_the_plies_that_it_takes(name, plies):
    game = load_game(name).rewriting
    assert find_opening(game, 30, TWO_PLAYERS).plies == plies
    with pytest.raises(NotProved, match=f"the first {plies - 1} plies"):
        find_opening(game, plies - 1, TWO_PLAYERS)


@pytest.mark.slow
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
    monkeypatch.setattr(claimed_winner, "SMALL_CASES", 1000)
    assert finding(classical, 2, from_n=3, plies=6).verdict == "unknown"
    found = finding(classical, 2, plies=6)
    assert (found.verdict, found.data["threshold"]) == ("proved", 10) and "may not be the least" in found.detail


def test_the_kernel_settles_the_small_cases(classical):
    check = eventual_winner(classical, 2, from_n=3, plies=6)
    wins = classical.logic.wins
    assert check.proofs()[0].lemma.statement is implies(n >= 3, ~wins(ones(n))) & wins(ones(2))
    assert classical.logic.move in wins.uses and check.run(deep=False).trusts == ("kernel",)


def test_small_cases_past_the_kernels_budget_trust_the_solver(classical, monkeypatch):
    monkeypatch.setattr(proof, "MOST_STEPS", 5)
    found = finding(classical, 2, from_n=3, plies=6)
    assert (found.verdict, found.trusts, found.formula[:6]) == ("proved", ("kernel", "solver"), "n ≥ 10")


def test_the_kernel_does_not_trust_the_search(classical):
    opening, logic = find_opening(classical.rewriting, 6, TWO_PLAYERS), classical.logic
    for wrong in (
        opening._replace(winner=1),
        opening._replace(least=2),
        opening._replace(positions=(first_position(classical.rewriting),)),
    ):
        with pytest.raises(NotProved):
            StrategyStealing(logic.all, logic.winning, TWO_PLAYERS, wrong, {}).large.theorem()
    stolen = StrategyStealing(
        logic.all, logic.winning, TWO_PLAYERS, opening, played_out(classical.rewriting, TWO_PLAYERS, [4])
    )
    assert stolen.small(logic.wins(ones(n)), {4: False}).theorem()
    with pytest.raises(NotProved):
        stolen.small(logic.wins(ones(n)), {4: True}).theorem()


@pytest.mark.slow
@pytest.mark.parametrize("players", [3, 4])
def test_nobody_wins_among_several(classical, players):
    found = finding(classical, None, players=players)
    assert (found.verdict, found.trusts, found.data["threshold"]) == ("proved", ("kernel",), 5)
    assert finding(classical, None, players=players, from_n=4).counterexample == {
        "n": 4,
        "winner": classical.winner(4, players=players),
    }
    assert finding(classical, 1, players=players).verdict == "refuted"


def test_two_against_one(classical):
    teams = [[1], [2, 3]]
    found = finding(classical, 3, teams=teams)
    assert found.verdict == "proved" and "the team of players 2, 3 wins" in found.detail
    first = found.data["threshold"]
    assert [classical.winner(size, teams=teams) for size in range(first - 1, 20)] == [1] + [2] * (20 - first)
    assert finding(classical, 1, teams=teams).verdict == "refuted"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"player": 3}, "player 1 or 2"),
        ({"player": None}, "one of two sides"),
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
