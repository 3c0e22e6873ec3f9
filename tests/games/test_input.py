"""Rules, recurrences and positions as people write them."""

import pytest
from variants import F, fibonacci, i, j

from zeckproof import Game, Recurrence, ZeckproofError, leftmost, rule

GAME = fibonacci()


@pytest.mark.parametrize(
    "text",
    [
        *("1 1 2 5", "1,1,2,5", "[1, 1, 2, 5]", " (1;1; 2 ;5,)\r\n", "1+1+2+5", "1\t1\u00a02 5"),
        *("F1 F1 F2 F4", "f1,f1,f2,f4", "(F_1, F_1, F_{2}, F(4))", "1 F1 2 F4"),
        *("F₁ F₁ F₂ F₄", "F₁F₁F₂F₄", "1^2 2 5", "{1^2, 2^1, 5}", "1²2 5", "F₁² ∧ F₂ ∧ F₄", "F_{1}^{2} F(2)^1 3^0 5"),
        *("2F1 + F2 + F4", "2*F1 + 2 + 5", "2 × F_1, F2, F4", "1 + F1 + 2 + F4", "1 1 F2 5", "1**2 2 5"),
    ],
)
def test_one_position_in_many_spellings(text):
    assert GAME.position(text) == (1, 1, 2, 4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 4", "4 is not a term"),
        ("0", "0 is not a term"),
        ("-1", "neither a value"),
        ("1.5", "neither a value"),
        ("F1.5", "neither a value"),
        ("F0", "indices start at 1"),
        ("F99999", "largest index"),
        ("[]", "empty"),
        *((text, "'3 F1' is ambiguous") for text in ("3 F1 + F2", "3 F1", "3 F1 2 F2", "3 F1, 1 F2")),
        ("2(F1 + F2)", "ambiguous"),
        ("2^3 5", r"write F2\^3 for copies, or 8"),
        *((text, "neither a value") for text in ("1^", "1^-2", "1^2.5", "(1 2)^3", "3*1", "1^2^3")),
        ("1^999999999", "at most 1,000,000 terms"),
        ("9" * 5000, "neither a value"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_position_names_the_cause(text, cause):
    with pytest.raises(ZeckproofError, match=cause):
        GAME.position(text)


def test_a_power_counts_copies_when_it_can_mean_nothing_else():
    assert [GAME.position(text) for text in ("1^2 2^3", "2^2", "F2^3")] == [(1, 1, 2, 2, 2), (2, 2), (2, 2, 2)]


def test_a_value_that_is_two_terms_is_ambiguous():
    game = Game("g", Recurrence("U", [1, 1], [1, 1]), rules=[rule("merge", (i, i + 1), to=i + 2)])
    with pytest.raises(ZeckproofError, match="write U1 or U2"):
        game.position("1 2")
    assert game.position("U2 2") == (2, 3)


def test_a_multiset_forgets_order_and_its_terms_need_not_be_neighbours():
    game = fibonacci(rule("gap", (i, i, i + 1), to=(i, i + 2)), ordered=False)
    assert game.position("5 1 2") == (1, 2, 4)
    assert {(m.rule.name, m.next) for m in game.moves((3, 2, 6, 2))} == {
        ("merge", (2, 4, 6)),
        ("split twos", (1, 3, 3, 6)),
        ("gap", (2, 4, 6)),
    }


def test_the_sequence():
    assert [F(k) for k in range(1, 7)] == [1, 2, 3, 5, 8, 13]
    assert F.greedy(2018) == (2, 5, 8, 13, 16)
    assert [Recurrence("P", [1, 2, 3, 4], [0, 1, 1])(k) for k in range(4, 9)] == [4, 5, 7, 9, 12]


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda: rule("r", (i, j), to=(j, i), when=i > 2 and j > 2), r"\(a\) & \(b\)"),
        (lambda: rule("r", (i, i), to=(i + 1,), when=2 < i < 5), r"\(2 < i\) & \(i < 5\)"),
        (lambda: rule("r", (i, j), to=(j, i), when=i > 2 & j < 5), "brackets"),
        (lambda: rule("r", (i, j), to=(j, i), when=not i > j), r"~\(a\)"),
        (lambda: rule("r", (i, i), to=(j,)), "left side never binds"),
        (lambda: rule("r", (i, i), to=(i + 1,), when=j > 1), "left side never binds"),
        (lambda: rule("r", (i, i), to=(i - 2, i + 1), when=i > 1), "when=i > 2"),
        (lambda: rule("r", (1, 1), to=(0, 2)), "indices start at 1"),
        (lambda: rule("r", (i, j), to=(i + j,)), "plus or minus an integer"),
        (lambda: rule("r", (), to=(1,)), "nothing on its left"),
        (lambda: rule("r", (i, i), to=(i + 1,), when=lambda i: i > 2), "comparison of indices"),
        (lambda: rule("r", (i, i), to=(i + 1,), when=F(i) > 2), "not values"),
        (lambda: rule("r", (i, 1.5), to=(i,)), "integers"),
        (lambda: Recurrence("F", [1], [1, 1]), "as many first terms"),
        (lambda: Recurrence("F", [0, 1], [1, 1]), "positive"),
        (lambda: Game("g", F, rules=[]), "one or more"),
        (lambda: Game("g", F, rules=[GAME.rules[0], GAME.rules[0]]), "its own name"),
        (lambda: GAME.strategy("s", leftmost("marge")), "names no rule"),
        (lambda: GAME.play(3, fibonacci().strategy("long", leftmost("merge"))), "another game"),
        (lambda: [GAME.strategy("twice", leftmost("merge")) for _ in range(2)], "already has a strategy"),
        (lambda: fibonacci(start=lambda n: 1 / 0).position(2), "ZeroDivisionError"),
        (lambda: fibonacci(start=lambda n: [0] * n).position(2), "each at least 1"),
    ],
)
def test_a_mistake_in_a_spec_says_what_to_write(mistake, advice):
    with pytest.raises(ZeckproofError, match=advice):
        mistake()
