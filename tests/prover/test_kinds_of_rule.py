"""Repeats, last resorts, varying coefficients and a modulus: the formulas say what is played, and prove no more."""

from itertools import product

import pytest
from hypothesis import assume, given, seed, settings
from hypothesis import strategies as st
from variants import F, agree, result

from zeckproof import (
    Game,
    Recurrence,
    ZeckproofError,
    accelerated_rules,
    anywhere,
    black_hole_rules,
    indices,
    leftmost,
    load_game,
    rightmost,
    rule,
)
from zeckproof.checks import eventual_winner, move_contract, sampled_moves
from zeckproof.logic import LIST, append, copies, count, evaluate, implies, lemma, length, lift, variables
from zeckproof.study.questions import QUESTIONS

i, j, m = indices("i j m")
A, B, P = variables("A B P", LIST)
switch = rule("switch", (i, j), to=(j, i), when=i > j)
POSITIONS = [p for size in range(4) for p in product((1, 2, 3), repeat=size)]
POSITIONS += [(1, 1, 2, 2), (1, 1, 1, 1), (2, 3, 3, 3, 3), (3, 1, 1, 2, 2, 2)]

runs = st.tuples(st.sampled_from([1, 2, i, i, i + 1, j]), st.sampled_from([1, 1, m, m, 2 * m, m - 1, i, i - 1]))
written = st.tuples(st.lists(runs, min_size=1, max_size=2), st.lists(runs, max_size=2), st.booleans())


def side(parts):
    return sum(((item,) * lift(times) for item, times in parts), ())


def written_out(parts):
    """The sides for every small i, j and m, by Python's own `*` on tuples."""
    values = (dict(zip((i, j, m), numbers, strict=True)) for numbers in product(range(1, 8), repeat=3))
    return {
        tuple(sum(((evaluate(lift(t), at),) * evaluate(lift(c), at) for t, c in s), ()) for s in parts) for at in values
    }


def by_hand(sides, position, ordered):
    found = set()
    for left, right in sides:
        if ordered:
            places = [k for k in range(len(position)) if position[k : k + len(left)] == left]
            found |= {position[:k] + right + position[k + len(left) :] for k in places}
        elif all(position.count(x) >= left.count(x) for x in left):
            rest = [x for x in set(position) for _ in range(position.count(x) - left.count(x))]
            found.add(tuple(sorted([*rest, *right])))
    return found


@pytest.mark.slow
@seed(14)
@settings(max_examples=30, deadline=None, database=None, suppress_health_check=["filter_too_much", "too_slow"])
@given(written, st.booleans(), st.sampled_from([anywhere, leftmost, rightmost]))
def test_formulas_play_and_plain_python_agree(parts, ordered, where):
    try:
        drawn = rule("drawn", side(parts[0]), to=side(parts[1]), last_resort=parts[2])
    except ZeckproofError:
        assume(False)
    sides = written_out(parts[:2])
    game = Game("generated", F, ordered=ordered, rules=[rule("other", (3, 3), to=1), drawn])
    for position in map(game.position, POSITIONS):
        expected = by_hand([((3, 3), (1,))], position, ordered)
        expected |= set() if expected and parts[2] else by_hand(sides, position, ordered)
        assert set(game.rewriting.successors(position)) == expected
    agree(game.logic.all, game.rewriting.successors, game, POSITIONS)
    strategy = game.strategy("s", where(drawn), where("other", drawn))
    agree(game.logic.under(strategy), strategy.successors, game, POSITIONS)


def mixed(ordered):
    rules = [
        rule("ones", (1,) * (2 * m), to=(2,) * m),
        rule("merge", (i, i + 1), to=(i + 2,), last_resort=True),
        rule("twos", (2, 2), to=(1, 3)),
        rule("split", (i,) * (2 * m), to=(i - 2,) * m + (i + 1,) * m, when=i > 2, last_resort=True),
    ]
    return Game("mixed", F, ordered=ordered, rules=rules + [switch] * ordered)


@pytest.mark.slow
@pytest.mark.parametrize("ordered", [True, False])
def test_the_standard_claims_and_the_lemmas_hold(ordered):
    game = mixed(ordered)
    assert {result(game, name).verdict for name in ("conserves-value", "terminates", "final-position")} == {"proved"}
    strategy = game.strategy("s", rightmost("ones", "merge"), leftmost("split"))
    plays = [game.logic.all, game.logic.under(strategy)]
    for stated in [game.logic.is_legal(strategy), *(step for p in plays for step in (p.moved, p.has_move))]:
        assert stated.theorem().statement is stated.statement


@pytest.mark.slow
@pytest.mark.parametrize("ordered", [True, False])
def test_invariants_and_bounds_with_varying_coefficients(ordered):
    published = load_game("non-constant")
    game = Game("g", published.sequence, ordered=ordered, rules=[*published.rules, *[switch] * ordered])
    game.invariant("true", "", lambda P, n: (game.logic.value(P) == n) & (length(P) <= n))
    game.invariant("false", "", lambda P, n: count(3, P) == 0)
    game.length_bound("short", "", length, lambda n: n)
    verdicts = [result(game, name).verdict for name in ("terminates", "final-position", "true", "false", "short")]
    assert verdicts == ["proved", "proved", "proved", "refuted", "refuted" if ordered else "proved"]


def test_a_move_with_a_repeat_can_be_exhibited():
    logic = (game := mixed(ordered=True)).logic
    before, after = (append(A, copies(k, x), B) for k, x in ((2 * m, 1), (m, 2)))
    moves = logic.only(anywhere("ones"))
    assert lemma("", implies(m >= 1, moves.move(before, after))).by(moves.applies[game.rules[0]]()).theorem()
    for logic in (game.logic, mixed(ordered=False).logic):
        move = logic.apply("split", P, i=3, m=m)
        assert lemma("", implies(move.fits, logic.move(P, move.after))).by(move).theorem()
        assert [evaluate(move.fits, {P: p, m: 1}) for p in ((3, 3), (3, 3, 1, 1))] == [True, False]


@pytest.mark.parametrize("ordered", [True, False])
def test_a_rule_that_is_right_only_for_one_copy_is_refuted(ordered):
    game = Game("g", F, ordered=ordered, rules=[rule("merge", (i,) * m + (i + 1,) * m, to=(i + 2,))])
    assert result(game, "conserves-value").counterexample["position"] == [1, 1, 2, 2]


@pytest.mark.parametrize(("modulo", "verdict"), [(5, "proved"), (10, "refuted"), (None, "refuted")])
def test_value_modulo_a_number(modulo, verdict):
    game = Game("g", F, ordered=False, rules=load_game("black-hole:m=4").rules, modulo=modulo)
    found = result(game, "conserves-value")
    assert found.verdict == verdict and (f"modulo {modulo}" in found.claim.statement) == bool(modulo)


@pytest.mark.slow
def test_a_deep_hole_and_an_ordered_one():
    assert result(load_game("black-hole:m=9"), "final-position").verdict == "proved"
    ordered = Game("g", F, rules=black_hole_rules(load_game("ordered").rules, 3), modulo=3)
    assert result(ordered, "terminates").verdict == "proved"


@pytest.mark.slow
def test_study_serves_the_factorial_base():
    factorials = Recurrence("f", [1], lambda i: [i])
    game = Game("g", factorials, ordered=False, rules=[rule("carry", (i,) * (i + 1), to=i + 1)])
    game.study()
    assert [factorials(k) for k in range(1, 6)] == [1, 2, 6, 24, 120]
    assert {result(game, name).verdict for name in ("final-position", "longest-at-most")} == {"proved"}


@pytest.mark.slow
def test_study_says_why_any_number_of_terms_is_too_many():
    game = Game("g", F, ordered=False, rules=accelerated_rules(load_game("black-hole:m=3").rules), modulo=3)
    game.study()
    assert result(game, "final-position").verdict == "proved"
    for name in ("shortest-at-least", "eventual-winner"):
        assert "any number of terms" in game._inquiry.answer(QUESTIONS[name]).tried


def test_a_last_resort_that_is_always_blocked_is_noticed():
    rules = [rule("ones", (1, 1), to=2), rule("three", (1, 1, 1), to=3, last_resort=True)]
    found = result(Game("g", F, rules=rules), "conserves-value")
    assert found.verdict == "unknown" and "'three'" in found.detail


@pytest.mark.slow
def test_a_table_sees_the_last_resort():
    rules = [rule("one", 1, to=()), rule("two", (1, 1), to=2), rule("back", 2, to=(), last_resort=True)]
    game = Game("g", F, ordered=False, rules=rules)
    game.losing("table", "", lambda P: (count(1, P) + count(2, P)) % 2 == 0, within=lambda P: count(1, P) <= 1)
    game.losing("wrong", "", lambda P: count(2, P) % 2 == 0, within=lambda P: count(1, P) <= 1)
    assert [result(game, name).verdict for name in ("table", "wrong")] == ["proved", "refuted"]


@pytest.mark.slow
@pytest.mark.parametrize(("last_resort", "verdict"), [(True, "proved"), (False, "refuted")])
def test_the_opening_sees_the_last_resort(last_resort, verdict):
    """As an ordinary move, the extra one gives player 1 the game on 7."""
    extra = rule("extra", (1, 3), to=(), last_resort=last_resort)
    game = Game("g", F, ordered=False, rules=[*load_game("classical").rules, extra])
    game.state("second", "", by=eventual_winner(game, 2, from_n=7))
    assert result(game, "second").verdict == verdict


def test_engines_that_need_plain_rules_say_so():
    game = mixed(ordered=True)
    with pytest.raises(ZeckproofError, match="use sampled_moves"):
        move_contract(game, lambda before, after: True)
    game.state("sampled", "", by=sampled_moves(game, lambda move: len(move.next) < len(move.position), examples=5))
    assert result(game, "sampled").verdict == "refuted"
    game = load_game("accelerated")
    game.state("stolen", "", by=eventual_winner(game, 1))
    assert "any number of terms" in result(game, "stolen").detail


@pytest.mark.parametrize("name", ["accelerated", "quilt", "non-constant", "black-hole:m=3"])
def test_random_play_has_the_exact_lengths(name):
    game = load_game(name)
    assert set(game.random_play(9, games=300).weights) <= set(game.random_play(9, exact=True).weights)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: rule("r", (i,), to=(i,) * m), "never binds"),
        (lambda: rule("r", (i,) * (m + j), to=()), "nothing binds the count"),
        (lambda: rule("r", (i,) * (5 - m), to=(), when=m < 5), "nothing binds the count"),
        (lambda: rule("r", (i,) * (m - 1) + (1,), to=(i,)), "may take no term"),
        (lambda: rule("r", (i, i), to=(i + 1,) * (i - 2)), "can be negative"),
        (lambda: rule("r", (1,) * (m - 1), to=()), "can be empty"),
        (lambda: rule("r", (i,) * (m * m), to=()), "linear count"),
        (lambda: rule("r", (i, i + 1) * m, to=()), "one index at a time"),
        (lambda: rule("r", (i,) * m, to=(i - 1,) * m), "indices start at 1"),
        (lambda: rule("r", (i,), to=(), last_resort=i > 2), "True or False"),
        (lambda: Game("g", F, rules=[rule("r", 1, to=(), last_resort=True)]), "every rule is a last resort"),
        (lambda: Game("g", F, rules=[switch], modulo=0), "at least 2"),
        (lambda: Recurrence("a", [1, 2], lambda i: [0, 0]), "other than 0"),
        (lambda: Recurrence("a", [1, 2], lambda i: [3 - i, 0]), "must be positive"),
        (lambda: Recurrence("a", [1], lambda i: [200 - i])(300), "must be positive"),
        (lambda: Recurrence("a", [1], lambda i: [2 if i > 3 else 1]), "write if_"),
        (lambda: Recurrence("a", [1], lambda i: i), "list of integer formulas"),
        (lambda: Recurrence("a", [1], lambda i: [j]), "the index alone"),
    ],
)
def test_slips_get_one_line(make, words):
    with pytest.raises(ZeckproofError, match=words) as caught:
        make()
    assert "\n" not in str(caught.value)
