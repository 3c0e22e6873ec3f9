"""Heap games against a brute force of the tests' own. Each argument also has to fail."""

import json
import pickle
from dataclasses import replace
from functools import cache

import heap_games
import pytest
from heap_games import BruteForce
from variants import result

from zeckproof import ZeckproofError, game_graph, heap_game, load_game
from zeckproof.cli import run
from zeckproof.kernel.functions import functions_in
from zeckproof.logic import NotProved, evaluate
from zeckproof.prover.heaps import budgets
from zeckproof.prover.heaps.certificates import ByFormula
from zeckproof.semantics.digits import ZECKENDORF, Automaton
from zeckproof.semantics.heaps import Move, formulas_of
from zeckproof.study.heaps.grundy_values import GRUNDY_VALUES
from zeckproof.study.heaps.losing_positions import LOSING_POSITIONS, described
from zeckproof.study.heaps.termination import TERMINATES
from zeckproof.study.question import Answer

QUICK = ["subtract_2_4_7", "two_heaps_misere"]
SLOW = """subtract_2_5_7 subtract_2_4_7_misere up_to_forty by_parity two_heaps small_bites king change_a_coin refill
odd_bites staircase two_of_three divide_misere at_most_half halve_or_take_one no_more_than_before
no_more_than_before_misere nim_misere race_to_thirty long_period fibonacci_misere""".split()  # noqa: SIM905
SIDES = {1: 120, 2: 14, 3: 6}

proved_once = cache(heap_games.game)


@pytest.mark.parametrize("name", [*QUICK, *(pytest.param(name, marks=pytest.mark.slow) for name in SLOW)])
def test_the_theorems_agree_with_brute_force(name):
    game, brute = proved_once(name), BruteForce(name)
    answer = game._inquiry.answer(LOSING_POSITIONS)
    assert result(game, "terminates").verdict == answer.finding.verdict == "proved"
    lost, _ = described(game._playable, answer.theorem.certificate)
    moves = answer.theorem.certificate.moves
    assert moves or name not in ("nim_misere", "fibonacci_misere")
    for position in brute.positions(SIDES[brute.width]):
        assert set(game._playable.successors(position)) == brute.options(position)
        assert game._playable.holds(lost, position) == brute.is_lost(position), position
        if moves and brute.options(position) and not brute.is_lost(position):
            assert wins_from(game, brute, moves, position), position
    assert all(brute.is_lost(tuple(position)) for position in answer.finding.data["found"]["lost"][:12])
    if name == "long_period":  # its Grundy values take too long
        return
    if brute.width == 1 and (values := game._inquiry.answer(GRUNDY_VALUES)).theorem and not brute.misere:
        said = values.finding.data["first"] + values.finding.data["cycle"] * 120
        assert said[:120] == [brute.grundy((n,)) if brute.where(n) else None for n in range(120)]


def wins_from(game, brute, moves, position):
    at = dict(zip(game._playable.heaps, position, strict=True))
    options = {tuple(evaluate(size, at) for size in move.after) for move in moves}
    return any(map(brute.is_lost, options & brute.options(position)))


@pytest.mark.parametrize("name", ["sorted_queen", "fibonacci_misere", "refill", "squares"])
def test_both_solvers_agree_with_brute_force(name):
    game, brute = heap_games.game(name), BruteForce(name)
    for position in brute.positions(7):
        due = 2 if brute.is_lost(position) else 1
        assert game.winner(position, engine="reference") == game.winner(position, engine="fast") == due


def test_a_misere_game_is_drawn_and_played_in_its_own_play():
    game = heap_games.game("two_heaps_misere")
    lost = [line for line in game_graph(game, (1, 1)).dot().splitlines() if "class=lost" in line]
    assert len(lost) == 2 and not any("(1, 1)" in line for line in lost)
    assert game.play((1, 3), "best")[0].next == (1, 0)


def without_an_arrow(certificate):
    return certificate._replace(automaton=replace(certificate.automaton, arrows=certificate.automaton.arrows[:-1]))


def in_another_numeration(certificate):
    return certificate._replace(automaton=replace(certificate.automaton, numeration=ZECKENDORF))


LIES = [
    ("two_heaps", LOSING_POSITIONS, lambda c: c._replace(lost=~c.lost)),
    ("two_heaps", LOSING_POSITIONS, lambda c: c._replace(moves=c.moves[:1])),
    ("two_heaps", TERMINATES, lambda measure: (measure[0] * 0,)),
    ("subtract_2_4_7", GRUNDY_VALUES, lambda c: c._replace(values=c.values._replace(cycle=c.values.cycle[::-1]))),
    ("no_more_than_before", LOSING_POSITIONS, without_an_arrow),
    ("no_more_than_before", LOSING_POSITIONS, in_another_numeration),
    ("nim_misere", LOSING_POSITIONS, lambda c: c._replace(moves=c.moves[1:])),
]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "question", "lie"), LIES)
def test_a_false_certificate_proves_nothing(monkeypatch, name, question, lie):
    inquiry = proved_once(name)._inquiry
    assert inquiry.answer(question).finding.verdict == "proved"
    honest = next(iter(question.proposals(inquiry)))
    monkeypatch.setattr(question, "proposals", lambda _: [replace(honest, certificate=lie(honest.certificate))])
    assert Answer(inquiry, question).finding.verdict != "proved"


def test_an_automaton_can_go_to_another_process():
    automaton = Automaton(ZECKENDORF, ((0, (0,), 0),), (0,))
    assert pickle.loads(pickle.dumps(automaton)).numeration is ZECKENDORF


def test_the_move_that_wins_is_no_answer():
    game = heap_games.game("two_heaps")
    heaps, measure = game._playable.heaps, (sum(game._playable.heaps),)
    (wins,) = functions_in(formulas_of(game._playable).lost_exactly(measure, heaps[0] == heaps[1]))
    *after, k = (witness(*heaps) for witness in wins.witnesses)
    certificate = ByFormula(measure, heaps[0] == heaps[1], (Move(tuple(after), (k,)),))
    with pytest.raises(NotProved, match="by the heaps alone"):
        LOSING_POSITIONS.conclusion(game._inquiry, certificate)


@pytest.mark.slow
def test_each_search_stops_at_its_budget(monkeypatch):
    monkeypatch.setattr(budgets, "ARITHMETIC_STEPS", 1000)
    monkeypatch.setattr(budgets, "DIGIT_STEPS", 1000)
    tried = heap_games.game("two_heaps")._inquiry.answer(LOSING_POSITIONS).tried
    assert "by arithmetic ran through its budget" in tried and "by digits ran through its budget" in tried


def test_a_false_formula_is_refuted_by_a_position():
    game = heap_games.game("two_heaps")
    game.losing("near", "Words.", lambda a, b: (a == b) & (a != 3))
    game.losing("far", "Words.", lambda a, b: (a == b) & (a != 1000))
    assert result(game, "near").counterexample["variables"] == {"a": 3, "b": 3}
    assert result(game, "far").counterexample["variables"] == {"a": 1000, "b": 1000}


def test_a_game_that_can_cycle_is_refuted():
    @heap_game
    def passing(a, b):
        yield (b, a), a != b

    assert "comes back after 2 moves" in result(passing, "terminates").detail


def unbounded(n, *, k):
    yield (n + k,), k >= 1


def too_few(a, b):
    yield (a - 1,), True


def with_and(n, *, k):
    yield (n - k,), k >= 1 and k <= 3


def branching(n):
    if n > 2:
        yield (n - 2,), True


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        (unbounded, "no bound was found on the choice k"),
        (too_few, "leaves 1 heap, but the game has 2"),
        (with_and, "`if`, `and`"),
        (branching, "`if`, `and`"),
    ],
)
def test_a_slip_gets_one_line_that_names_it(rules, said):
    with pytest.raises(ZeckproofError, match=said):
        heap_game(rules)


def test_a_built_in_game_is_played_from_a_position(capsys):
    assert load_game("fibonacci-nim").winner(13) == 2
    assert run(["solve", "--game", "wythoff", "--from", "5 3", "--grundy", "--format", "json"]) == 0
    (row,) = json.loads(capsys.readouterr().out)["rows"]
    assert (row["winner"], row["grundy"]) == (2, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    ["lengths 9", "play 9", "random 9 --games 20", "graph 5 --format svg"],
)
def test_the_commands_that_play_take_a_heap_game(command, capsys):
    assert run([*command.split(), "--game", "subtraction"]) == 0
    assert capsys.readouterr().out


@pytest.mark.slow
def test_a_study_and_its_report_give_the_rules_and_the_period(tmp_path, capsys):
    assert run(["study", "subtraction", "--out", str(tmp_path), "--format", "json"]) == 0
    found = {claim["id"]: claim.get("found") for claim in json.loads(capsys.readouterr().out)["claims"]}
    assert found["subtraction/grundy-values"] == {"period": 7, "from": 0}
    assert found["subtraction/losing-positions"]["lost"] == [[0], [2], [7], [9]]
    assert "n → n − 3" in (tmp_path / "report.md").read_text("utf-8")


def test_a_theorem_rests_on_terminates_though_that_claim_has_not_run():
    """As in a worker, which is handed just some of the claims."""
    game = heap_games.game("two_heaps")
    assert game._inquiry.answer(LOSING_POSITIONS).finding.depends_on == (f"{game.name}/terminates",)
