"""Nobody wins among three or more, by a spare move: against brute force, and with false claims and a lying prover."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest
from variants import F, fibonacci, i, result

from zeckproof.notation.prose import SPACE, as_text
from zeckproof.prelude import *
from zeckproof.prover.spare_moves import proof
from zeckproof.semantics.players import T, a, p, s
from zeckproof.study.questions import QUESTIONS

n, k = variables("n k", INT)
ORDERED = fibonacci()


def can_force(game, size, team, players):
    """From the definition, on the moves that are played."""

    @cache
    def forces(position, mover):
        later = [forces(after, mover % players + 1) for after in game.rewriting.successors(position)]
        if not later:
            return (mover - 1 or players) in team
        return any(later) if mover in team else all(later)

    return forces(game.rewriting.start(size), 1)


def least_without_a_winner(game, players, largest):
    sizes = range(1, largest + 1)
    won = [size for size in sizes if any(can_force(game, size, {seat}, players) for seat in range(1, players + 1))]
    return max(won, default=0) + 1


def finding(game, players=3):
    return game._inquiry.answer(QUESTIONS[f"no-winner-among-{players}"]).finding


@pytest.mark.slow
def test_the_papers_game_has_no_winner_from_three_on():
    found = finding(ORDERED)
    assert (found.verdict, found.trusts, found.data["found"]) == ("proved", ("kernel",), {"from": 3})
    assert found.formula.startswith("n ≥ 3 ⇒ ¬forces(ones(n), [1], 1, 3) ∧ ¬forces(ones(n), [2], 1, 3)")
    assert least_without_a_winner(ORDERED, 3, 11) == 3


def test_the_proof_in_words_shows_the_moves_and_what_the_machine_did():
    argument = finding(ORDERED).argument
    text = as_text(" ".join(block for block in argument.proof if isinstance(block, str)))
    assert argument.proof[2].formula == f"F_{{1}}^{{3}} → F_{{2}}{SPACE}F_{{1}} → F_{{1}}{SPACE}F_{{2}}"
    assert argument.by_machine and "Now let n ≥ 9" in text and "the games on 3 ≤ n ≤ 8" in text


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_the_thresholds_of_a_random_recurrence(seed):
    rng = Random(seed)
    coefficients = sorted((rng.randint(1, 3) for _ in range(rng.randint(2, 3))), reverse=True)
    game = recurrence_game(coefficients)
    for players in (3, 4):
        found = finding(game, players)
        assert found.data["found"] == {"from": least_without_a_winner(game, players, found.data["stolen_from"] + 2)}


@pytest.mark.slow
@pytest.mark.parametrize(
    "game",
    [
        fibonacci(start=lambda n: (3,) + (1,) * (n + 1)),
        fibonacci(rule("split twos", (2, 2), to=(1, 3), last_resort=True)),
        load_game("ordered-non-constant"),
    ],
)
def test_other_starts_and_kinds_of_rule(game):
    assert finding(game).data["found"] == {"from": least_without_a_winner(game, 3, 10)}


def test_a_game_with_no_spare_move_stays_open():
    binary = Game("binary", Recurrence("B", [1], [2]), rules=[rule("carry", (i, i), to=(i + 1,))])
    found = finding(binary)
    assert found.verdict == "unknown" and "nothing is reached both in one move and in two" in found.detail


@pytest.mark.slow
def test_a_rule_that_takes_more_ones_far_out_is_not_overlooked():
    """The prover guesses from small indices that no move takes more than two ones."""
    far = rule("far", (1, 1, 1, i), to=(3, i), when=i * i == 250_000)
    found = finding(fibonacci(far))
    assert found.verdict == "unknown" and "the sides of far" in found.detail


@pytest.mark.slow
@pytest.mark.parametrize(
    "lie",
    [
        lambda c: c._replace(proved_from=2),
        lambda c: c._replace(proved_from=1, spare=c.spare._replace(least=1)),
    ],
)
def test_a_lying_prover_proves_nothing(monkeypatch, lie):
    question, inquiry = QUESTIONS["no-winner-among-3"], ORDERED._inquiry
    honest = next(iter(question.proposals(inquiry)))
    monkeypatch.setattr(question, "proposals", lambda _: [replace(honest, certificate=lie(honest.certificate))])
    monkeypatch.setattr(question, "winners", lambda game, least: dict.fromkeys(range(1, least + 1)))  # the solver too
    assert type(inquiry.answer(question))(inquiry, question).finding.verdict == "unknown"


@pytest.mark.parametrize("wrong", [{"between": (1, 2)}, {"least": 8}, {"most_taken": 1}])
def test_a_certificate_with_wrong_numbers_gets_no_proof_in_words(wrong):
    question, inquiry = QUESTIONS["no-winner-among-3"], ORDERED._inquiry
    theorem = inquiry.answer(question).theorem
    lie = theorem.certificate._replace(spare=theorem.certificate.spare._replace(**wrong))
    assert question.argument(inquiry, lie, theorem.conclusion) is None


@pytest.mark.slow
def test_small_games_past_the_kernels_budget_trust_the_solver(monkeypatch):
    monkeypatch.setattr(proof, "MOST_TERMS", 0)
    found = finding(fibonacci())
    assert (found.trusts, found.formula[:5], found.data["found"]) == (("kernel", "solver"), "n ≥ 9", {"from": 3})
    assert "The game solver" in found.argument.proof[-1]


@pytest.mark.slow
def test_a_claim_about_five_players():
    def verdict(player, **options):
        return eventual_winner(ORDERED, player, players=5, **options).run(deep=False)

    assert verdict(None, from_n=3).verdict == "proved"
    assert verdict(None, from_n=2).counterexample == {"n": 2, "winner": 1}
    assert verdict(1).verdict == "refuted"
    misere = verdict(None, misere=True)
    won = [size for size in range(1, 12) if ORDERED.winner(size, players=5, misere=True)]
    assert (misere.verdict, misere.data["threshold"]) == ("proved", max(won) + 1)


@pytest.mark.slow
@pytest.mark.parametrize(("ordered", "least"), [(True, 3), (False, 5)])
def test_every_number_of_players_and_its_false_variants(ordered, least):
    game = fibonacci(ordered=ordered)
    many = game.no_winner("many", "Words.", from_n=least)
    game.no_winner("too-low", "Words.", from_n=least - 1)
    assert result(game, "many").verdict == "proved"
    too_low = result(game, "too-low")
    assert (too_low.verdict, too_low.counterexample["n"]) == ("refuted", least - 1)
    assert {least_without_a_winner(game, players, 11) for players in (3, 4, 5, 7, 30)} == {least}
    two_players = implies((p >= 2) & (a >= 1) & (a <= p) & (n >= least), ~game.logic.forces(ones(n), a, p))
    with pytest.raises(NotProved):
        many.variant(two_players).theorem()


def test_forces_prints_as_mathematics():
    forces = ORDERED.logic.forces
    assert repr(forces(ones(n), a, p)) == "forces(ones(n), [a], 1, p)"
    assert repr(forces([1, 2], T, 4, to_move=s, misere=True)) == "forces_misere([1, 2], T, s, 4)"
    assert forces(ones(n), (1, 3), 4) is forces(ones(n), [1, 3], 4)


@pytest.mark.parametrize(
    ("team", "players", "words"),
    [(0, 3, "no player 0"), ([1, 4], 3, "no player 4"), (1, 1, "at least 2"), ([[1], [2]], 3, "a list of players")],
)
def test_a_table_that_seats_nobody_is_refused(team, players, words):
    with pytest.raises(ZeckproofError, match=words):
        ORDERED.logic.forces(ones(n), team, players)


def test_a_family_of_games_must_be_shown_to_end():
    @define
    def move(P: List, Q: List, k: Int) -> Bool:
        return ~empty(P) & (Q == if_(k >= 1, tail(P), P))

    assert Players(move, length, given=k >= 1).shrinks.by(length_nonnegative).theorem()
    players = Players(move, length)
    players.shrinks.by(length_nonnegative)
    with pytest.raises(NotProved):
        players.by_a_move.theorem()
    with pytest.raises(ZeckproofError, match="n is no constant"):
        Players(move, length, given=n >= 1)
    with pytest.raises(ZeckproofError, match="a definition such as"):
        Players(F, length)
