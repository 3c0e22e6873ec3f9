"""Specs that are broken on purpose, and sound ones that the first monovariant does not serve."""

import pytest
from variants import RULES, F, fibonacci, i, j, result

from zeckproof import Game, Recurrence, rule
from zeckproof.logic import if_, length, total
from zeckproof.study.conservation import term_modulo


def test_a_wrong_split_is_refuted_with_the_move():
    found = result(fibonacci(rule("split", (i, i), to=(i - 1, i + 1), when=i > 2)), "conserves-value")
    assert (found.verdict, found.ok) == ("refuted", False)
    assert [found.counterexample[key] for key in ("position", "rule", "next")] == [[3, 3], "split", [2, 5]]
    assert found.counterexample["notation"] == "(F3, F3) → (F2, F4) by split"


@pytest.mark.parametrize("ordered", [True, False])
@pytest.mark.parametrize(
    ("guard", "least"), [(i > 500, 501), (i == 10**12, 10**12), (i * i > 10**6, 1001), (i % 1000 == 777, 777)]
)
def test_a_bug_only_at_large_indices_is_refuted(guard, least, ordered):
    broken = fibonacci(rule("bug", (i, i + 1), to=(i + 3,), when=guard), ordered=ordered)
    found = result(broken, "conserves-value")
    assert (found.verdict, found.counterexample["rule"]) == ("refuted", "bug")
    assert found.counterexample["indices"][0] >= least


def test_a_rule_true_only_for_small_indices_is_proved_there_and_refuted_beyond():
    assert result(fibonacci(rule("carry", (i, i), to=(i + 1,), when=i < 2)), "conserves-value").verdict == "proved"
    assert result(fibonacci(rule("carry", (i, i), to=(i + 1,), when=i < 3)), "conserves-value").verdict == "refuted"


def test_a_guard_that_can_never_hold_is_caught():
    found = result(fibonacci(rule("split", (i, i), to=(i + 7,), when=(i > 3) & (i < 2))), "conserves-value")
    assert (found.verdict, found.ok) == ("unknown", False)
    assert "guard of rule 'split' can never hold" in found.detail


def test_a_switch_in_both_directions_is_a_replayed_cycle():
    found = result(fibonacci(rule("switch", (i, j), to=(j, i), when=i != j)), "terminates")
    moves = found.counterexample["game"]
    assert found.verdict == "refuted"
    assert moves[0]["position"] == moves[-1]["next"]


def test_a_cycle_only_at_large_indices_is_found():
    found = result(fibonacci(rule("back", (i, j), to=(j, i), when=(i < j) & (i > 500))), "terminates")
    assert found.verdict == "refuted"


@pytest.mark.slow
def test_growth_without_a_cycle_is_unknown_with_what_was_tried():
    game = Game("grows", F, rules=[rule("up", (i,), to=(i + 1,))])
    assert result(game, "terminates").verdict == "unknown"
    assert "Tried: f" in result(game, "terminates").detail
    assert result(game, "final-position").verdict == "unknown"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "words"),
    [
        (fibonacci(), "prefix sums, falls"),
        (fibonacci(ordered=False), "w(i) = "),
        (fibonacci(rule("switch", (i, j), to=(j, i), when=i < j)), "or stays while"),
        (Game("wide", F, ordered=False, rules=[rule("gather", (1,) * 21, to=(7,))]), "number of terms"),
        (Game("apart", F, rules=[rule("undo", (i + 2,), to=(i, i + 1))], start=F.greedy), "rises towards a bound"),
        (Game("apart", F, ordered=False, rules=[rule("undo", (i + 2,), to=(i, i + 1))]), "w(i) = −"),
    ],
)
def test_termination_is_proved_and_the_monovariant_named(game, words):
    found = result(game, "terminates")
    assert found.verdict == "proved"
    assert words in found.detail


@pytest.mark.slow
def test_a_supplied_monovariant_is_used_and_one_that_fails_refutes_nothing():
    good, bad = fibonacci(ordered=False), fibonacci(ordered=False)
    good.monovariant(total("mine", lambda i: if_(i == 2, 9, 2 * i + 4)))
    bad.monovariant(length)
    assert result(good, "terminates").detail == "monovariant: mine(P) falls"
    assert result(bad, "terminates").verdict == "proved"
    assert "yours did not serve" in result(bad, "terminates").detail


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sequence", "rules"),
    [
        (Recurrence("F", [1, 2, 3], [2, 0, -1]), list(RULES.values())),  # Fibonacci, by a longer recurrence
        (Recurrence("B", [1, 2, 4], [1, 2]), [rule("carry", (i, i), to=(i + 1,))]),
        (Recurrence("P", [1, 2, 3, 4], [0, 1, 1]), [rule("merge", (i, i + 1), to=(i + 3,), when=i > 1)]),
        (Recurrence("N", [1, 2], [2, -1]), [rule("level", (i, j), to=(i + 1, j - 1), when=j > i + 1)]),
        (Recurrence("L", [2, 1], [1, 1]), [rule("merge", (i, i + 1), to=(i + 2,))]),
        (F, [rule("far", (i + 6,), to=(i + 3, i + 3, i + 3, i + 3, i))]),
    ],
)
def test_conservation_is_proved_for_any_linear_recurrence(sequence, rules):
    assert result(Game("g", sequence, rules=rules), "conserves-value").verdict == "proved"
    assert [term_modulo(sequence, k, 1009) for k in range(1, 60)] == [sequence(k) % 1009 for k in range(1, 60)]


def test_two_final_positions_are_shown():
    found = result(fibonacci(without=["switch"]), "final-position")
    assert found.verdict == "refuted"
    assert (found.counterexample["n"], sorted(found.counterexample["final_positions"])) == (3, [[2, 1], [3]])


@pytest.mark.slow
def test_a_search_is_never_more_than_checked():
    found = result(fibonacci(rule("split", (i, i), to=(i - 2, i + 1), when=(i > 2) & (i != 30))), "final-position")
    assert (found.verdict, found.range["n"][0], found.ok) == ("checked", 1, True)


def test_a_standard_claim_can_be_expected_to_fail():
    game = fibonacci(without=["switch"])
    game.expect("final-position", "refuted")
    game.expect("conserves-value", "refuted")
    assert [result(game, name).ok for name in ("final-position", "conserves-value")] == [True, False]
