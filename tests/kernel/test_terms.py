"""Building a term simplifies it. That must never change its value."""

import operator

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from zeckproof import ZeckproofError
from zeckproof.logic import (
    BOOL,
    INT,
    LIST,
    REAL,
    cons,
    empty,
    evaluate,
    head,
    if_,
    implies,
    lift,
    substitute,
    tail,
    variables,
)
from zeckproof.notation.formulas import show

a, b = variables("a b", INT)
(P,) = variables("P", LIST)

# Each expression is a pair: the term, and plain Python for its value.
leaves = st.sampled_from([(a, lambda v: v[a]), (b, lambda v: v[b]), (head(P), lambda v: (*v[P], 0)[0])])
leaves |= st.integers(-3, 3).map(lambda k: (lift(k), lambda v: k))


def combined(parts):
    def binary(op, x, y):
        return op(x[0], y[0]), lambda v: op(x[1](v), y[1](v))

    def choice(compare, join, x, y, z):
        term = if_(join(compare(x[0], y[0]), ~empty(tail(cons(z[0], P)))), head(cons(x[0], P)), z[0])
        return term, lambda v: x[1](v) if join(compare(x[1](v), y[1](v)), bool(v[P])) else z[1](v)

    def divided(op, x, k):
        return op(x[0], k), lambda v: op(x[1](v), k)

    comparisons = st.sampled_from([operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne])
    return st.one_of(
        st.builds(binary, st.sampled_from([operator.add, operator.sub, operator.mul]), parts, parts),
        st.builds(divided, st.sampled_from([operator.floordiv, operator.mod]), parts, st.integers(1, 3)),
        st.builds(choice, comparisons, st.sampled_from([operator.and_, operator.or_]), parts, parts, parts),
    )


@seed(3)
@settings(max_examples=300, deadline=None, database=None)
@given(
    st.recursive(leaves, combined, max_leaves=8), st.integers(-5, 5), st.integers(-5, 5), st.sampled_from([(), (4,)])
)
def test_evaluation_and_substitution_agree_with_python(expression, x, y, items):
    term, python = expression
    values = {a: x, b: y, P: items}
    assert evaluate(term, values) == evaluate(substitute(term, values)) == python(values)


def test_notation_keeps_the_brackets_that_matter():
    assert show(implies((a > 2) & ((b < 1) | (a != b)), a - (b - 1) == 2 * (a + b) // 3)) == (
        "a > 2 ∧ (b < 1 ∨ a ≠ b) ⇒ a − (b − 1) = ⌊2·(a + b)/3⌋"
    )
    assert show(implies(implies(empty(P), a > 0), cons(a, P) == [1, 2])) == "(P = [] ⇒ a > 0) ⇒ a :: P = [1, 2]"


@pytest.mark.parametrize("sort", [INT, REAL, BOOL])
def test_a_list_is_refused_where_another_sort_is_needed(sort):
    with pytest.raises(ZeckproofError, match="is of sort IntList"):
        lift((1, 2), sort)
