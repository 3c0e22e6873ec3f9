"""Chains, the search for a depth, and the record of a derivation."""

import pytest

from zeckproof import ZeckproofError, load_game
from zeckproof.kernel import theorems
from zeckproof.logic import (
    INT,
    LIST,
    Int,
    NotProved,
    append,
    calc,
    count,
    count_nonnegative,
    define,
    empty,
    if_,
    implies,
    lemma,
    length,
    length_append,
    length_nonnegative,
    unfold,
    variables,
)

(a, b, n), (P,) = variables("a b n", INT), variables("P", LIST)
at_most_all = lemma("a count is at most the length", count(a, P) <= length(P)).by(induct=P)


def test_a_chain_proves_its_links_under_the_premises():
    goal = lemma("goal", implies(length(P) < n, count(a, P) < n))
    assert goal.by(calc(count(a, P)).at_most(length(P), at_most_all()).below(n)).theorem().statement is goal.statement
    down = lemma("down", length(P) >= 0).by(
        calc(length(P)).at_least(count(a, P), at_most_all).at_least(0, count_nonnegative)
    )
    assert down.theorem()


def test_a_false_link_is_named():
    chain = calc(count(a, P)).below(length(P), at_most_all()).below(n)
    with pytest.raises(NotProved, match=r"goal: count\(a, P\) < length\(P\)"):
        lemma("goal", implies(length(P) < n, count(a, P) < n)).by(chain).theorem()


def test_a_chain_goes_one_way():
    with pytest.raises(ZeckproofError, match="one way"):
        calc(a).at_most(b).equals(n).above(0)


@define
def double(n: Int) -> Int:
    return if_(n <= 0, 0, 2 + double(n - 1))


def test_the_tactic_unfolds_as_far_as_it_must():
    statement = implies(n >= 7, double(n) == double(n - 7) + 14)
    assert lemma("seven steps", statement).theorem()
    with pytest.raises(NotProved):
        lemma("seven steps", statement).by(depth=3).theorem()
    assert (
        lemma("one step", implies(n >= 1, double(n) > double(n - 1)))
        .by(unfold(double(n)), opaque=[double(n)])
        .theorem()
    )


def test_a_derivation_is_enough_to_derive_the_theorem_again():
    seen, rules = {}, set()

    def again(theorem):
        if theorem not in seen:
            step = theorem.derivation
            parents = [again(parent) for parent in step.parents]
            rules.add(step.rule)
            if step.rule == "instance":
                seen[theorem] = theorems.instance(*parents, dict(step.values))
            elif step.function:
                seen[theorem] = getattr(theorems, step.rule)(step.function, *parents)
            else:
                seen[theorem] = theorems.inference(
                    theorem.statement, parents, step.measure, [dict(c) for c in step.cases]
                )
            assert seen[theorem].statement is theorem.statement
        return seen[theorem]

    again(load_game("classical").logic.stays_valid.theorem())
    assert rules == {"definition", "instance", "inference", "induction"}


def test_a_theorem_counts_only_for_its_own_statement_and_with_its_definitions():
    made = lemma("trivial", double(n) == double(n))
    for statement in (made.statement, double(n) == 2 * n):
        with pytest.raises(NotProved):
            theorems.confirm(statement, made.theorem(), [])


def test_a_hint_serves_though_the_goal_does_not_mention_its_function():
    (Q,) = variables("Q", LIST)
    assert lemma("by lengths", implies(append(P, Q) == P, empty(Q))).by(length_append, length_nonnegative).theorem()
    assert lemma("by a count", length(P) >= 0).by(at_most_all(), count_nonnegative).theorem()


def test_a_step_that_follows_from_its_hints_uses_them_all():
    goal = lemma("goal", implies(length(P) < n, count(a, P) < n))
    assert goal.follows_from(at_most_all(), length_nonnegative(A=P)).theorem().statement is goal.statement
    assert goal.uses == [at_most_all, length_nonnegative]


def test_a_false_step_does_not_follow_from_its_hints():
    with pytest.raises(NotProved, match="does not follow from the facts given"):
        lemma("false", count(a, P) < length(P)).follows_from(at_most_all()).theorem()


def test_a_false_hint_proves_nothing_and_is_passed_over_if_it_is_not_needed():
    false = lemma("every count is 0", count(a, P) == 0)
    with pytest.raises(NotProved, match="every count is 0"):
        lemma("false", count(a, P) <= 0).follows_from(false()).theorem()
    goal = lemma("goal", count(a, P) <= length(P) + 1).follows_from(false(a=b), at_most_all())
    assert goal.theorem().statement is goal.statement
    assert goal.uses == [at_most_all]
