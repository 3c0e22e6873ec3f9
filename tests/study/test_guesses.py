"""Guesses beside open questions, and the comparison of a bound with the solver. Neither is a result."""

import json
from random import Random

import pytest

from zeckproof import Game, Recurrence, cli, rule
from zeckproof.solve.players import TWO_PLAYERS, teams_of
from zeckproof.study.guesses import guesses, length_guesses, winner_guesses
from zeckproof.study.small_lengths import sharpness, small_lengths

SIZES = range(1, 31)
PAIRS = Game("pairs", Recurrence("B", [1], [2]), ordered=False, rules=[rule("pair", (1, 1), to=(2,))])


@pytest.mark.parametrize(
    ("length", "words"),
    [
        (lambda n: n - 1, "has n − 1 moves. This fits n = 1 to 30."),
        (lambda n: (2 * n + 1) // 3, "has ⌊(2·n + 1)/3⌋ moves."),
        (lambda n: (4 * n + 2) // 6, "has ⌊(2·n + 1)/3⌋ moves."),
        (lambda n: min(n, 5), "has 5 moves. This fits n = 5 to 30."),
        (lambda n: n + 3 * (n % 2), "on n + 2 is 2 longer than that on n."),
    ],
)
def test_a_pattern_in_the_lengths_is_found(length, words):
    (guess,) = length_guesses([length(n) for n in SIZES], "longest")
    assert words in guess


def test_a_period_in_the_winners_is_found():
    (guess,) = winner_guesses([2, 2, *(1 if n % 3 else None for n in range(3, 31))], teams_of(3, None))
    assert guess == (
        "For every n ≥ 3, nobody can force a win if n mod 3 is 0, and player 1 wins if n mod 3 is 1 or 2. "
        "This fits n = 3 to 30."
    )


def test_nothing_is_guessed_from_noise_or_from_little():
    rng = Random(0)
    assert not any(winner_guesses([rng.choice([1, 2]) for _ in SIZES], TWO_PLAYERS) for _ in range(200))
    assert not winner_guesses([2] * 7, TWO_PLAYERS) and not winner_guesses([], TWO_PLAYERS)
    assert not winner_guesses([1] * 15 + [2] * 15, TWO_PLAYERS)
    assert not length_guesses([n * n for n in SIZES], "longest") and not length_guesses([0], "longest")


def test_guesses_are_made_from_the_game():
    assert "⌊n/2⌋ moves. This fits n = 1 to 60." in guesses(PAIRS.rewriting, "shortest-at-least")[0]
    assert "player 1 wins if n mod 4 is 2 or 3" in guesses(PAIRS.rewriting, "eventual-winner")[0]
    assert guesses(PAIRS.rewriting, "losing-positions") == []


def test_a_bound_is_compared_with_the_solver():
    lengths = small_lengths(PAIRS.rewriting, longest=True)
    assert sharpness([n // 2 for n in range(1, 101)], lengths).endswith("attained for every n ≤ 60.")
    assert "at n = 60 the bound gives 60, and the truth is 30" in sharpness(range(1, 101), lengths)
    assert sharpness([0, 5, 2, 2], [0, 1, 1, 2]).endswith(
        "gives 5, and the truth is 1. It is attained at 2 values of n ≤ 4."
    )


@pytest.mark.slow
def test_a_guess_stands_beside_an_open_question_and_is_no_claim(tmp_path, capsys):
    path = tmp_path / "pairs_zeck.py"
    path.write_text(
        "from zeckproof import *\n"
        "rules = [rule('pair', (1, 1), to=(2,))]\n"
        "game = Game('pairs', Recurrence('B', [1], [2]), rules=rules, start=lambda n: [1 for _ in range(n)])\n"
    )
    assert cli.run(["study", str(path), "--format", "json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    guessed = {question["id"]: question["guesses"] for question in printed["open"]}
    assert "⌊n/2⌋" in guessed["pairs/longest-at-most"][0]
    assert "pairs/longest-at-most" not in [claim["id"] for claim in printed["claims"]]
