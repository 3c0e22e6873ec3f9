from fractions import Fraction
from itertools import product

import pytest
import sympy

from zeckproof.checks import algebra
from zeckproof.errors import SpecError
from zeckproof.evidence.algebra.symbolic import to_sympy
from zeckproof.logic import INT, LIST, REAL, evaluate, head, if_, implies, length, sqrt, total, valid, variables

a, b = variables("a b", INT)
(P,) = variables("P", LIST)
k, n = sympy.symbols("k n", integer=True, nonnegative=True)


def run(equations, **options):
    return algebra(equations, **options).run(deep=False)


def test_a_true_identity_is_proved():
    finding = run(lambda n: (sympy.Sum(k, (k, 0, n)), n * (n + 1) / 2), n=n)
    assert (finding.verdict, finding.engines) == ("proved", ("z3", "cvc5", "sympy"))


def test_a_false_identity_is_refuted_with_values():
    finding = run(lambda n: (sympy.Sum(k, (k, 0, n)), n**2 / 2), n=n)
    assert finding.verdict == "refuted"
    assert finding.counterexample == {"n": 1, "left": "1", "right": "1/2"}


def test_sides_that_differ_by_a_constant_are_refuted():
    assert run(lambda n: (n + 2, n + 1), n=n).counterexample == {"n": 0, "left": "2", "right": "1"}


def test_a_reversed_range_is_empty_whatever_sympy_says():
    assert run(lambda n: (sympy.Sum(1, (k, 3, n)), n - 2), n=n).verdict == "refuted"


def test_the_first_false_equation_is_named():
    finding = run(lambda n: [("fine", n + n, 2 * n), ("the limit", sympy.Limit(k / (2 * k + 1), k, sympy.oo), 1)], n=n)
    assert finding.verdict == "refuted"
    assert finding.detail.startswith("the limit")


def test_an_identity_that_fails_beyond_the_samples_is_not_proved():
    assert run(lambda n: (sympy.floor(n / 100), 0), n=n).verdict == "refuted"
    assert run(lambda n: (sympy.floor((n % 17 + n % 19) / 34), 0), n=n).verdict == "refuted"


@pytest.mark.parametrize("given", [None, True, [], [(n, n)]])
def test_anything_but_equations_is_refused(given):
    with pytest.raises(SpecError, match="two sides"):
        run(lambda: given)


@pytest.mark.parametrize(
    "term",
    [
        3 - a * b + (-a) ** 3,
        a // 3 + b % 4 - (a - b) // 2,
        a / 3 + Fraction(2, 7) * b,
        sqrt(a * a) + 1,
        if_(a < b, a, 2 * b) + if_((a == 1) | ~(b >= 0), 1, 0),
        implies((a <= b) & (a != 0), b > 1),
        (a < 0) == (b < 0),
        if_(a < 0, b < 0, b == 2),
    ],
    ids=repr,
)
def test_a_term_and_its_translation_have_the_same_values(term):
    expression, x, y = to_sympy(term, a, b)
    for values in product((-5, -1, 0, 1, 2, 7), repeat=2):
        expected = evaluate(term, dict(zip((a, b), values, strict=True)))
        assert expression.subs(dict(zip((x, y), values, strict=True))) == sympy.sympify(expected)


def test_things_that_only_share_a_name_stay_apart():
    (real,) = variables("a", REAL)
    first, second = total("sum", lambda i: i), total("sum", lambda i: 2 * i)
    assert 0 not in to_sympy(a - real, first(P) - second(P), length(P) - length([P]), head(P) - head([a, b]))
    assert to_sympy(first(P) - first(P), valid(P) | ~valid(P))[0] == 0


def test_a_function_has_no_meaning_to_sympy():
    fibonacci = total("fibonacci", lambda i: i)
    assert run(lambda x: (x, 1), of=fibonacci([1])).verdict == "unknown"


def test_algebra_works_on_the_terms_given():
    def halved(square, a):
        return 2 * square, a**2

    finding = run(halved, of=(a**2 / 2, a))
    assert finding.verdict == "proved"
    assert "a²/2" in finding.steps[0].statement
    assert run(halved, of=(a**2 / 3, a)).verdict == "refuted"


@pytest.mark.parametrize("given", [3, "a + 1", [a, n]])
def test_only_terms_can_be_given(given):
    with pytest.raises(SpecError, match="of= takes a term"):
        algebra(lambda x: (x, x), of=given)
