"""Ordinary slips, none of which may lead to a verdict stronger than its evidence."""

from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import strategies
from variants import RULES, F, fibonacci, i, j, result

from zeckproof.host.loading import load_specs
from zeckproof.prelude import *

(n, x), (P, Q), (G,) = variables("n x", INT), variables("P Q", LIST), variables("G", LISTS)
SWAP = rule("switch", (i, j), to=(j, i), when=i != j)


def verdict(formula, *hints, **options):
    spec = Spec("s")
    spec.theorem("t", "Words.", formula).by(*hints, **options)
    return result(spec, "t")


def test_a_monovariant_cannot_mention_the_game():
    game = fibonacci(SWAP)
    game.monovariant(lambda P: length(G))
    assert result(game, "terminates").verdict == "refuted"


@pytest.mark.slow
def test_a_bound_or_an_invariant_cannot_mention_the_game():
    game = fibonacci(ordered=False)
    game.length_bound("bound", "Words.", length, lambda n: length(G))
    game.invariant("short", "Words.", lambda P, n: length(P) + length(G) >= n)
    game.invariant("any-index", "No index occurs more than n times.", lambda P, n: count(x, P) <= length(P))
    assert "proved" not in {result(game, name).verdict for name in ("bound", "short")}
    assert "G′" in result(game, "bound").evidence.by[0].formula


@pytest.mark.parametrize("weight", [lambda k: length(P), lambda k: k + n])
def test_a_weight_depends_on_its_index_alone(weight):
    with pytest.raises(ZeckproofError, match="index alone"):
        total("w", weight)


def test_a_rules_variable_may_have_a_prime():
    a, b = indices("i i′")
    logic = fibonacci(rule("switch", (a, b), to=(), when=b == a + 5), without=list(RULES)[:4], ordered=True).logic
    multiset = Game("m", F, ordered=False, rules=logic.game.rules).logic
    assert [evaluate(multiset.can_move(position)) for position in ([1, 6], [1, 5], [6, 6])] == [True, False, False]


def test_a_rules_variable_may_be_named_place():
    (place,) = indices("place")
    game = Game("m", F, ordered=False, rules=[rule("down", (place + 1,), to=(place,))])
    first = game.logic.only(leftmost("down"))
    assert [evaluate(first.move([1, 3, 5], after)) for after in ([1, 2, 5], [1, 3, 4])] == [True, False]


def test_a_definition_keeps_the_values_it_was_written_with():
    made = []
    for c in (1, 2):

        @define
        def times(n: Int) -> Int:
            return if_(n <= 0, 0, c + times(n - 1))  # noqa: B023

        made.append(times)
    assert [evaluate(function(5)) for function in made] == [5, 10]


def test_a_definition_that_is_read_late_refuses_a_changed_variable():
    c = 1

    @define
    def early(n: Int) -> Int:
        return c * later(n)

    @define
    def steady(n: Int) -> Int:
        return later(n)

    @define
    def later(n: Int) -> Int:
        return n

    c = 2
    assert verdict(steady(n) == n).verdict == "proved"
    found = verdict(early(n) == n + n)
    assert found.verdict == "unknown" and "reads c, which was given another value" in found.detail


@pytest.mark.slow
@pytest.mark.parametrize(
    "check",
    [
        lambda holds: exhaustive(holds, size=range(3)),
        lambda holds: sampled(holds, size=strategies.integers()),
        lambda holds: sampled_moves(fibonacci(), holds),
        lambda holds: measured(holds, n=[5]),
    ],
)
def test_a_claim_made_in_a_loop_is_not_judged_by_the_last_value(check):
    spec = Spec("loop")
    for c in (1, 2):
        spec.state(f"two-{c}", "Words.", by=check(lambda size: c == 2))  # noqa: B023
    first, second = verify(spec)
    assert first.verdict == "unknown" and "reads c" in first.detail and second.ok


def test_a_claim_may_keep_a_count():
    spec, calls, table = Spec("s"), 0, [0, 1, 2]

    @spec.claim(size=range(3))
    def counted(size):
        nonlocal calls
        calls += 1
        return table[size] == size

    assert verify(spec)[0].verdict == "checked" and calls == 3


@pytest.mark.parametrize("convert", [np.int64, np.uint8, sympy.Integer])
def test_other_integers_are_read_as_pythons(convert):
    one, two = convert(1), convert(2)
    S = Recurrence("S", np.array([1, 2]), (one for _ in range(2)))
    rules = (
        r for r in [rule("merge", (i, i + one), to=(two + i,), when=one <= i), rule("ones", np.array([1, 1]), two)]
    )
    game = Game("g", S, rules=rules, start=lambda size: (one for _ in range(size)))
    assert S(convert(200)) == F(200) and S.greedy(convert(100)) == F.greedy(100)
    assert str(game.rules[0]) == "(i, i + 1) → (i + 2) when i ≥ 1"
    assert game.lengths(iter([one, one, one])) == game.lengths(convert(3)) == (1, 2)
    assert game.play(9, "random", seed=two) == game.play(9, "random", seed=2)
    assert game.winner(5, players=convert(3), teams=np.array([[1], [2], [3]])) == game.winner(5, players=3)
    assert evaluate((n * n * n % convert(250) == 0) & (P == [one]), {n: convert(250), P: [one]}) is True
    assert lift(sympy.Rational(1, 2)) is lift(Fraction(1, 2))
    assert MoveGame(lambda k: [k - 1] * (k > 0), start=lambda size: 2 * size).longest(two) == 4


def test_a_numpy_range_does_not_overflow():
    found = exhaustive(lambda size: 2**size < 10**20, size=np.arange(1, 100)).run(deep=False)
    assert (found.counterexample["size"], found.range) == (67, {"size": [1, 99]})


@pytest.mark.parametrize("given", [range(2, 6), {1, 2}, {1: 3}, b"12", True, 2.0, [1.0], iter(()), [True]])
def test_what_may_not_be_a_position_is_refused(given):
    with pytest.raises(ZeckproofError):
        fibonacci().winner(given)


@pytest.mark.parametrize("holds", [lambda a, b: [False], lambda a, b: (x < 0 for x in b), lambda a, b: None])
def test_a_contract_must_return_a_truth_value(holds):
    found = move_contract(fibonacci(without=list(RULES)[1:]), holds).run(deep=False)
    assert found.verdict == "unknown" and "True or False" in found.detail


def test_a_conclusion_that_python_has_decided_is_no_theorem():
    found = verdict(implies(n >= 1, 2 + 2 == 4))
    assert found.verdict == "unknown" and "just `true`" in found.detail


NEVER, ABSURD = (n > 5) & (n < 3), n == n + 1


@define
def when_small(n: Int) -> Bool:
    return implies(n < 3, n * n < 0) & implies(n < 2, n * n < 0)


@define
def each_absurd(P: List) -> Bool:
    return empty(P) | (implies((head(P) > 5) & (head(P) < 3), head(P) < head(P)) & each_absurd(tail(P)))


@pytest.mark.parametrize(
    "formula",
    [
        ~NEVER | ABSURD,
        ABSURD | ~(n > 5) | ~(n < 3),
        ~(NEVER & ~ABSURD),
        implies(n >= 1, (n == 1) | implies(NEVER, ABSURD)),
        if_(n % 2 == 0, implies(n % 2 == 1, ABSURD), n % 2 == 1),
        if_(NEVER, ABSURD, True),
        implies(NEVER, ABSURD) == lift(True),
        implies(n > 5, when_small(n)),
        ~(length(P) < -100) | ABSURD,
        each_absurd(P),
        all_of(n + k < n for k in range(10, 5)),
    ],
    ids=str,
)
def test_a_premise_that_nothing_meets_is_found_wherever_it_stands(formula):
    spec = Spec("s")
    assert spec.theorem("t", "Words.", formula).by(length_nonnegative, induct=P).theorem()
    assert result(spec, "t").verdict == "unknown"


@define
def signs_agree(n: Int, x: Int) -> Bool:
    return implies(n > 0, x > 0) & implies(n < 0, x < 0)


@pytest.mark.parametrize(
    "formula",
    [
        ~NEVER,
        (n > 0) | (n <= 0),
        ~(n > 5) | (n > 3),
        implies(n > 0, if_(n > 0, n >= 1, ABSURD)),
        implies(implies(NEVER, ABSURD) & (n > 0), n >= 1),
        implies(n > 0, signs_agree(n, 2 * n)),
        signs_agree(1, 2),
    ],
    ids=str,
)
def test_a_statement_that_says_something_passes(formula):
    assert verdict(formula).verdict == "proved"


@pytest.mark.slow
def test_a_rule_that_never_applies_spoils_every_proof_about_its_moves():
    game = fibonacci(rule("split", (i, i), to=(i - 2, i + 1), when=(i > 2) & (i < 2)))
    merging = game.logic.only(anywhere("merge"))
    elsewhere = implies(game.logic.move(P, Q), length(Q) <= length(P))
    assert result(game, "terminates").verdict == verdict(elsewhere, game.logic.each_rule()).verdict == "unknown"
    assert verdict(implies(merging.move(P, Q), length(Q) < length(P)), game.logic.each_rule()).verdict == "proved"


def test_games_that_never_end_have_no_final_position():
    rules = [rule("end", (1, 1, 1), to=(3,)), rule("trap", (1, 1, 1), to=(2, 1)), SWAP]
    found = result(Game("trap", F, rules=rules, start=lambda size: (1, 1, 1)), "final-position")
    assert found.verdict == "unknown" and "never end" in found.detail
    found = result(Game("breed", F, rules=[rule("breed", (1,), to=(1, 1))]), "final-position")
    assert found.verdict == "unknown" and "grow without end" in found.detail


def test_a_users_shortcut_is_an_assumption():
    game = load_game("ordered")
    game.shortcut("longest", lambda position: 11, name="guess")
    game.shortcuts.reverse()
    game.state("eleven", "Words.", by=exhaustive(lambda size: game.longest(size, engine="guess") == 11, size=[6]))
    game.state("built-in", "Words.", by=exhaustive(lambda size: game.shortest(size) == 4, size=[6]))
    game.state("later", "Words.", by=lemma("plain", n < n + 1), depends_on="eleven")
    assumed = ("the shortcut 'guess' gives the longest game",)
    assert [result(game, name).assumes for name in ("eleven", "built-in", "later")] == [assumed, (), assumed]
    assert game.longest(6) == 13


def test_trust_passes_through_dependencies():
    spec = Spec("s")
    spec.state("algebra", "Words.", by=algebra(lambda x: (sympy.sqrt(2) ** 2 + x, 2 + x), x="real"))
    spec.theorem("both", "Words.", n < n + 1, depends_on="algebra")
    spec.theorem("kernel", "Words.", n < n + 2, support=algebra(lambda x: (x, x), x="real"))
    spec.state("finite", "Words.", by=[lemma("plain", n < n + 3), exhaustive(lambda size: True, size=[1])])
    assert [r.to_json()["trusts"] for r in verify(spec)] == [["sympy"], ["kernel", "sympy"], ["kernel"], []]


def test_two_files_may_add_claims_to_one_game(tmp_path):
    rules = 'from zeckproof import *\ngame = Game("g", Recurrence("B", [1], [2]), rules=[rule("r", (1, 1), to=(2,))])\n'
    (tmp_path / "shared_rules.py").write_text(rules)
    for name in ("a", "b"):
        (tmp_path / f"{name}.py").write_text(
            f"from shared_rules import game\n@game.claim(n=[1])\ndef {name}(n): return True"
        )
    (game,) = load_specs([str(tmp_path / f"{name}.py") for name in ("a", "b")])
    assert [claim.id for claim in game.claims[3:]] == ["g/a", "g/b"]
