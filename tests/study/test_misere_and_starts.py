"""Who wins in misère play, and from starts other than n ones, against the solver."""

import json
from random import Random

import pytest
from variants import F, fibonacci, result

from zeckproof import cli
from zeckproof.prelude import *
from zeckproof.study.questions import QUESTIONS

(P,) = variables("P", LIST)
HOLE = [rule("ones", (1, 1), to=(2,)), rule("vanish", (1, 2), to=()), rule("twos", (2, 2), to=(1,))]
CLASSICAL = fibonacci(ordered=False)


def finding(game, name):
    return game._inquiry.answer(QUESTIONS[name]).finding


def agrees_with_the_solver(game, name, largest=30, **play):
    found = finding(game, name).data["found"]
    sizes = range(1, max(largest, found["from"] + 5))
    others = [size for size in sizes if game.winner(size, **play) != found.get("player")]
    return found["from"] == max(others, default=0) + 1


def test_the_classical_game_in_misere_play():
    found = finding(CLASSICAL, "misere-eventual-winner")
    assert found.words == "In misère play, player 2 wins for every n ≥ 6."
    assert "¬wins_misere(ones(n))" in found.formula and found.trusts == ("kernel",)
    assert agrees_with_the_solver(CLASSICAL, "misere-eventual-winner", misere=True)


def test_the_threshold_of_normal_play_is_refuted_in_misere_play():
    found = eventual_winner(CLASSICAL, 2, from_n=3, misere=True).run(deep=False)
    assert (found.verdict, found.counterexample) == ("refuted", {"n": 3, "winner": 1})


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_misere_thresholds_of_a_random_recurrence(seed):
    rng = Random(seed)
    game = recurrence_game([rng.randint(1, 2)] * rng.randint(2, 3), ordered=False)
    assert agrees_with_the_solver(game, "misere-eventual-winner", misere=True)


@pytest.mark.slow
def test_three_players_in_misere_play():
    found = eventual_winner(CLASSICAL, None, players=3, misere=True).run(deep=False)
    won = [size for size in range(1, 25) if CLASSICAL.winner(size, players=3, misere=True)]
    assert (found.verdict, found.data["threshold"]) == ("proved", max(won) + 1)


@pytest.mark.slow
def test_a_misere_table_and_its_period():
    hole = Game("hole", F, ordered=False, rules=HOLE, modulo=3)
    lost = hole._inquiry.answer(QUESTIONS["misere-losing-positions"]).theorem.certificate.lost
    for position in ((1,) * a + (2,) * b for a in range(10) for b in range(10) if a + b):
        assert evaluate(lost, {P: position}) == (hole.winner(position, misere=True) == 2)
    assert finding(hole, "misere-periodic-winner").data["found"] == {"period": 3, "from": 2, "second_player": [1, 2]}
    hole.losing("same", "Words.", lambda Q: substitute(lost, {P: Q}), misere=True)
    hole.losing("normal", "Words.", lambda P: count(1, P) % 3 + count(2, P) % 3 <= 1, misere=True)
    assert result(hole, "same").verdict == "proved" and result(hole, "normal").verdict != "proved"


@pytest.mark.slow
def test_the_command_asks_about_misere_play_alone(capsys):
    assert cli.run(["study", "classical:k=3", "--misere", "--format", "json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    names = {claim["id"].partition("/")[2] for claim in printed["claims"]}
    assert "misere-eventual-winner" in names and not {"eventual-winner", "no-winner-among-3"} & names
    assert [question["id"] for question in printed["open"]] == ["classical:k=3/misere-losing-positions"]
    assert cli.run(["explain", "classical:k=3/misere-eventual-winner"]) == 0
    assert "In misère play" in capsys.readouterr().out


def test_a_spec_can_ask_about_both_kinds_of_play():
    game = fibonacci(ordered=False)
    game.study(misere=True)
    game.study()
    assert {"eventual-winner", "misere-eventual-winner"} <= {answer.question.name for answer in game._asked()}


@pytest.mark.slow
@pytest.mark.parametrize(
    "start", [lambda n: (2,) * n, lambda n: (1,) + (2,) * (n - 1) + (2, 3), lambda n: (2,) + (1,) * (2 + n)]
)
def test_a_run_of_any_index_beside_a_few_terms(start):
    game = fibonacci(ordered=False, start=start)
    assert agrees_with_the_solver(game, "eventual-winner", 15)
    assert agrees_with_the_solver(game, "no-winner-among-3", 15, players=3)


@pytest.mark.parametrize("start", [lambda n: (1,) * n + (2,) * n, lambda n: (1,) * (2 * n), F.greedy])
def test_a_start_that_is_no_run_is_refused(start):
    with pytest.raises(ZeckproofError, match="not a run of n equal terms"):
        eventual_winner(fibonacci(ordered=False, start=start), 1)
