"""A large step falls into a number of small pieces that grows with its cases, and no faster. These need no Lean."""

import re

import pytest

from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import BOOL, INT, all_of, any_of, if_, implies, subterms, variables
from zeckproof.lean.branches import branching
from zeckproof.lean.formulas import Scope
from zeckproof.lean.steps import Fact, follows

n, m = variables("n m", INT)
f = Function("f", (n,), INT)


def split(goal, *facts):
    """The theorem of logic, and how many pieces go to `grind`."""
    scope = Scope(lambda function: function.name, ())
    logic, tactics = follows("logic", goal, [Fact(fact, "fact") for fact in facts], scope)
    return logic, sum(line.startswith("·") for line in tactics)


@pytest.mark.parametrize("count", [8, 16])
def test_an_integer_with_a_fact_for_each_value_is_tried_value_by_value(count):
    facts = [(f(k) >= 1) | (f(k) <= -1) for k in range(1, count + 1)]
    _, pieces = split(implies((n >= 1) & (n <= count), f(n) != 0), *facts)
    assert 2 * count <= pieces <= 3 * count


def test_a_step_with_a_fact_for_each_rule_is_split_by_the_rules():
    def size(rules):
        (done,) = variables("done", BOOL)
        fits = [(n == k) & (m == k + 1) for k in range(rules)]
        facts = [implies(f(k) > 0, implies(f(-k - 1) > 0, done)) for k in range(rules)]
        facts += [implies(fit, (f(k) > 0) & (f(-k - 1) > 0)) for k, fit in enumerate(fits)]
        logic, _ = split(done, *facts, any_of(fits))
        return sum(map(len, re.findall(r"0x\w+", logic)))

    assert size(24) < 3 * size(12)


def test_a_long_condition_is_taken_out_of_its_atom_and_a_short_one_stays():
    long, short = (any_of(n == k for k in range(count)) for count in (13, 12))
    parts = branching(f(if_(long, m, 0)) > 1).parts
    assert list(map(id, parts)) == list(map(id, (long, f(m) > 1, f(0) > 1)))
    assert branching(f(if_(short, m, 0)) > 1) is None


def test_a_sum_of_many_ifs_is_not_multiplied_out():
    total = sum(if_(all_of(n > k, m > k), 1, 0) for k in range(30))
    assert sum(t.op == "ite" for t in subterms(total)) == 30 and branching(total >= 0) is None
