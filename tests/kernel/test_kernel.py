"""Attempts to get a false theorem, or `proved` for nothing, out of the kernel."""

import copy
import pickle

import pytest
from variants import fibonacci, result, rule

from zeckproof import Spec, ZeckproofError
from zeckproof.kernel import solvers
from zeckproof.kernel import theorems as kernel
from zeckproof.kernel.smtlib import Script
from zeckproof.logic import (
    INT,
    LIST,
    REAL,
    Bool,
    Function,
    Int,
    List,
    NotProved,
    cons,
    define,
    definition,
    empty,
    head,
    if_,
    implies,
    lemma,
    length,
    lift,
    sqrt,
    tail,
    variables,
    witnessed,
)

a, b, n = variables("a b n", INT)
P, Q = variables("P Q", LIST)
(r,) = variables("r", REAL)
FALSE = lift(False)


def verdict(stated):
    spec = Spec("attack")
    spec.state("claim", "A claim.", by=stated)
    return result(spec, "claim")


@define
def triangle(n: Int) -> Int:
    return if_(n <= 0, 0, n + triangle(n - 1))


def test_induction_proves_what_is_true():
    found = verdict(lemma("Gauss", implies(n >= 0, 2 * triangle(n) == n * (n + 1))).by(induct=n))
    assert (found.verdict, found.engines) == ("proved", ["z3", "cvc5"])


def test_evaluation_proves_a_closed_statement_and_says_so():
    found = verdict(lemma("a sum", triangle(100) == 5050).by_evaluation())
    assert (found.verdict, "search" in found.engines) == ("proved", True)


@define
def liar(n: Int) -> Int:
    return liar(n) + 1


@define
def upwards(n: Int) -> Int:
    return upwards(n + 1) + 1


@define
def bottomless(n: Int) -> Int:
    return bottomless(n - 1) + 1


@define
def past_the_end(P: List) -> Int:
    return past_the_end(tail(P)) + 1


@define
def wrong_list(P: List, Q: List) -> Int:
    return if_(empty(Q), wrong_list(tail(P), Q) + 1, 0)


@define
def on_the_empty_branch(P: List) -> Int:
    return if_(empty(P), on_the_empty_branch(tail(P)) + 1, 0)


@define
def guarded_by_itself(n: Int) -> Bool:
    return if_(guarded_by_itself(n), False, True)


@define
def chicken(n: Int) -> Int:
    return egg(n) + 1


@define
def egg(n: Int) -> Int:
    return chicken(n)


@define
def with_a_free_variable(n: Int) -> Int:
    return a


@define
def own_witness(n: Int, *, a: Int) -> Bool:
    return a != own_witness.witnesses[0](n)


@define
def denies_itself(n: Int, *, a: Int) -> Bool:
    return (a == n) & ~denies_itself(a)


ILL_DEFINED = [
    *(liar, upwards, bottomless, past_the_end, wrong_list, on_the_empty_branch, guarded_by_itself),
    *(chicken, egg, with_a_free_variable, own_witness, denies_itself),
    Function("repeated", (a, a), INT, lambda: a),
    Function("on_a_term", (a + 1,), INT, lambda: a),
    Function("unmeasured", (a,), INT, lambda: ILL_DEFINED[-2](a) + 1),
    Function("halving", (r,), INT, lambda: if_(r > 0, ILL_DEFINED[-1](r / 2) + 1, 0), decreasing=(r,)),
]


@pytest.mark.parametrize("function", ILL_DEFINED, ids=repr)
def test_an_ill_founded_definition_is_no_theorem(function):
    with pytest.raises(NotProved):
        definition(function).theorem()
    with pytest.raises(NotProved):
        kernel.definition(function)
    call = function(*function.params)
    assert verdict(lemma("trivial", call == call)).verdict == "unknown"


def test_a_definition_cannot_be_changed_afterwards():
    with pytest.raises(ZeckproofError):
        Function("first", [a, b], INT, lambda: a)
    with pytest.raises(AttributeError):
        triangle.body = n


def test_a_circular_definition_does_not_prove_false():
    assert verdict(lemma("absurd", a != a).by(liar(a))).verdict == "refuted"


def test_a_definition_needs_its_own_obligation_proved():
    with pytest.raises(NotProved, match="has not been shown to end"):
        kernel.definition(upwards, kernel.inference(kernel.obligation(triangle)))


def test_an_induction_with_no_base_fails():
    shifted = lemma("off by one", implies(n >= 0, 2 * triangle(n) == n * (n + 1) + 2)).by(induct=n)
    assert verdict(shifted).counterexample["n"] >= 0


@pytest.mark.parametrize(
    ("goal", "measure", "case"),
    [
        (FALSE, [n], {n: n - 1}),  # no bottom
        (n < 0, [n], {n: n}),  # not smaller
        (n < 0, [n], {n: n + 1}),
        (a < 0, [n], {n: n - 1}),  # on a variable that the goal lacks
        (implies(n >= 1, a > 0), [n], {a: a - 1}),  # the measure held fixed
        (implies((a >= 0) & (b >= 0), a + b < 0), [a], {a: a + 1, b: b - 1}),  # the wrong variable
        (length(P) < 0, [P], {P: tail(P)}),  # the tail of the empty list
        (a < 0, [], {a: a - 1}),
        ((r <= 0), [r], {r: r / 2}),  # the reals are not well ordered
    ],
)
def test_a_bad_induction_fails(goal, measure, case):
    with pytest.raises(NotProved):
        kernel.inference(goal, (), measure, [case])


@define
def has_larger(n: Int, *, a: Int) -> Bool:
    return a > n


def test_a_variable_is_not_captured():
    always = lemma("no largest number", has_larger(n)).by(witnessed(has_larger)(a=n + 1))
    assert verdict(always).verdict == "proved"
    # With n := a, a careless logic would conclude that some a is larger than itself.
    assert verdict(lemma("captured", a > a).by(always(n=a), has_larger(a))).verdict == "refuted"
    with pytest.raises(NotProved):
        lemma("one witness for all", has_larger.witnesses[0](n) > b).by(always, has_larger(n)).theorem()


def test_substitution_is_simultaneous_and_sorted():
    theorem = kernel.inference(implies(a < b, a <= b))
    assert kernel.instance(theorem, {a: b, b: a}).statement is implies(b < a, b <= a)
    for values in ({a: P}, {a: r}, {a + 1: b}, {lift(1): 2}):
        with pytest.raises(ZeckproofError):
            kernel.instance(theorem, values)


def test_a_theorem_about_one_game_does_not_serve_another():
    good, bad = fibonacci(), fibonacci(rule("merge ones", (1, 1), to=(3,)))
    borrowed = lemma("borrowed", bad.logic.conserves.statement).by(good.logic.conserves, good.logic.conserves())
    assert verdict(good.logic.conserves).verdict == "proved"
    assert verdict(borrowed).verdict == "refuted"


def test_functions_of_one_name_stay_apart():
    one, two = (Function("f", (a,), INT, lambda k=k: k) for k in (1, 2))
    assert verdict(lemma("same", one(a) == two(a))).verdict == "refuted"
    assert verdict(lemma("different", one(a) != two(a))).verdict == "proved"


@pytest.mark.parametrize("name", ["x) (assert false", "|", "", "and", "é\n;", "1", "a_1"])
def test_names_cannot_write_smt_lib(name):
    odd = Function(name, (a,), INT, lambda: a + 1)
    assert verdict(lemma("true", odd(a) > a)).verdict == "proved"
    assert verdict(lemma("false", odd(a) > a + 1)).verdict == "refuted"


@pytest.mark.parametrize(("first", "other"), [(a, b), (r, r + a), (P, Q), (a > 0, b > 0)], ids=lambda t: t.sort.name)
def test_a_term_that_doubles_is_written_once(first, other):
    def nested(depth):
        term = first
        for k in range(depth):
            term = if_(n == k, term, if_(term == first, term, other))
        return term

    shallow, deep = (str(Script([nested(depth) == other])) for depth in (8, 14))
    assert len(deep) < 10 * len(shallow)  # written out, it is 3⁶ times as long
    assert "define-fun" in kernel.inference(nested(14) == first).derivation.query
    for ask in (solvers.ask_z3, solvers.ask_cvc5):
        assert ask(str(Script([nested(14) != other]))) == "sat"


@pytest.mark.parametrize(
    "statement",
    [
        implies((a > 1) & (a < 1), a == 7),
        implies(a > 1, implies(a < 1, a == 7)),
        (a == a) & implies(length(cons(a, P)) == length(P), a == 7),
    ],
)
def test_contradictory_hypotheses_are_not_a_proof(statement):
    found = verdict(lemma("vacuous", statement))
    assert found.verdict == "unknown"
    assert "contradictory hypotheses" in found.detail


def test_premises_that_only_an_uninterpreted_function_could_meet_are_not_a_proof():
    assert verdict(lemma("vacuous", implies(triangle(n) == 2, triangle(n) < 3))).verdict == "unknown"


@pytest.mark.parametrize("solver", ["ask_z3", "ask_cvc5"])
@pytest.mark.parametrize("status", ["unknown", "sat", "", '(error "x")\nunsat', "unsat\nsat"])
def test_both_solvers_must_say_exactly_unsat(monkeypatch, solver, status):
    monkeypatch.setattr(solvers, solver, lambda script: status)
    assert verdict(lemma("true", a + 1 > a)).verdict == "unknown"


@pytest.mark.parametrize("solver", ["z3", "cvc5"])
def test_a_query_out_of_budget_is_unknown(monkeypatch, solver):
    monkeypatch.setitem(solvers.BUDGETS, solver, 1)
    found = verdict(lemma("true", implies((2 * a > b) & (b > 3 * a), b < 0)))
    assert found.verdict == "unknown"
    assert f"{solver} answered unknown" in found.detail


def test_cvc5_catches_a_lying_z3(monkeypatch):
    monkeypatch.setattr(solvers, "ask_z3", lambda script: "unsat")
    with pytest.raises(NotProved, match="cvc5 answered sat"):
        kernel.inference(a > 0)


def test_theorems_cannot_be_forged_or_changed():
    real = kernel.inference(a == a)
    forged = object.__new__(kernel.Theorem)
    object.__setattr__(forged, "statement", FALSE)
    for fake in (forged, FALSE, lemma("false", FALSE)):
        with pytest.raises(NotProved, match="not a theorem"):
            kernel.inference(FALSE, [fake])
    with pytest.raises(NotProved):
        kernel.Theorem(FALSE)
    for change in (lambda: setattr(real, "statement", FALSE), lambda: setattr(real.statement, "op", "not")):
        with pytest.raises(AttributeError):
            change()
    for clone in (copy.copy, lambda t: pickle.loads(pickle.dumps(t))):
        with pytest.raises((AttributeError, TypeError)):
            clone(real)


def test_a_claim_gets_no_credit_for_another_theorem():
    swapped = lemma("true at first", a == a)
    swapped.theorem()
    swapped.statement = a > 0
    assert verdict(swapped).verdict == "refuted"


def test_a_lemma_cannot_use_itself():
    one, two = lemma("one", a > 0), lemma("two", a > 0)
    one.by(two())
    two.by(one())
    with pytest.raises(NotProved, match="uses itself"):
        one.theorem()


@pytest.mark.slow
@pytest.mark.parametrize(
    "statement", [a == a, triangle(3) == 7, liar(0) == 0, has_larger(0), sqrt(2) > 1, head([]) == 1], ids=repr
)
def test_evaluation_refuses_what_it_cannot_compute_to_true(statement):
    with pytest.raises(NotProved):
        kernel.evaluation(statement)


def test_the_solvers_and_evaluation_agree_on_division():
    for x in (-7, 7):
        assert kernel.inference(implies(a == x, (a // 2 == x // 2) & (a % 3 == x % 3)))
    for divisor in (0, -2, a):
        with pytest.raises(ZeckproofError):
            a // divisor


def test_a_root_of_a_negative_number_gives_no_contradiction():
    assert kernel.inference(implies(r >= 1, sqrt(r) >= 1))
    with pytest.raises(NotProved):
        kernel.inference(implies(sqrt(r) == sqrt(r), r >= 0))


def test_a_step_too_hard_for_the_short_attempt_gets_the_whole_budget(monkeypatch):
    script = str(Script([2 * a > b, b > 3 * a, b >= 0]))
    solver = solvers.z3_solver(script)
    assert solvers.z3_answer(solver) == "unsat"
    monkeypatch.setitem(solvers.BUDGETS, "z3", max(100, 2 * solvers.z3_steps(solver)))
    short = solvers.z3_solver(script, incremental=True, budget=solvers.BUDGETS["z3"] // 100)
    assert solvers.z3_answer(short).startswith("unknown")
    assert solvers.ask_z3(script) == "unsat"
