"""What a reader is shown is what the kernel was given: each form is read back, and compared with the term."""

import random
import re
from itertools import product
from xml.etree import ElementTree

import pytest
from markupsafe import Markup

from zeckproof import load_game
from zeckproof.host.loading import load_specs
from zeckproof.kernel.evaluation import NoValue, evaluate
from zeckproof.kernel.functions import functions_in, with_all_they_use
from zeckproof.kernel.terms import BOOL, INT, LIST, REAL, free_variables, lift, sqrt, variable, variables
from zeckproof.logic import Int, List, cons, copies, define, empty, head, if_, implies, length, tail, total
from zeckproof.notation import formulas, patterns
from zeckproof.notation.definitions import definitions, written_statement
from zeckproof.prover.examples import is_contradictory
from zeckproof.report import typesetting
from zeckproof.semantics.digit_words import SYMBOLS, least_term, nim_sum
from zeckproof.verdicts.proofs import Proof

a, b = variables("a b", INT)
p, q = variables("p q", BOOL)
(x,), (L,) = variables("x", REAL), variables("L", LIST)

RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
INFIX = {  # as a mathematician reads them: how tightly each binds, and what it means
    "⇔": (1, lambda u, v: u == v),
    "⇒": (1, implies),
    "∨": (2, lambda u, v: u | v),
    "∧": (3, lambda u, v: u & v),
    "=": (4, lambda u, v: empty(u) if isinstance(v, list) and not v else u == v),
    "≠": (4, lambda u, v: ~INFIX["="][1](u, v)),
    "<": (4, lambda u, v: u < v),
    "≤": (4, lambda u, v: u <= v),
    ">": (4, lambda u, v: u > v),
    "≥": (4, lambda u, v: u >= v),
    "::": (5, cons),
    "mod": (5, lambda u, v: u % v.label),
    "+": (6, lambda u, v: u + v),
    "−": (6, lambda u, v: u - v),
    "·": (7, lambda u, v: u * v),
    "/": (7, lambda u, v: u / v.label),
}


def read(text, like):
    """The term that the text stands for, with the variables and functions of `like`."""
    names = {v.label: v for v in free_variables(like)} | {"true": lift(True), "false": lift(False)}
    calls = {f"⟦{formulas.key_of(f)}⟧": f for f in functions_in(like)} | {"head": head, "tail": tail}
    calls[f"⟦{formulas.key_of(copies.tag.short)}⟧"] = lambda n: copies(n, 1)
    calls[f"⟦{formulas.key_of(length(L).label)}⟧"] = length  # of any sort of list
    tokens = re.findall(r"⟦.*?⟧|[A-Za-z][A-Za-z0-9_]*′*|[0-9]+|::|[⁰¹²³⁴-⁹]+|\S", text)[::-1]

    def until(closing):
        items = []
        while tokens[-1] != closing:
            items.append(term(0))
            if tokens[-1] == ",":
                tokens.pop()
        tokens.pop()
        return items

    def atom():
        match tokens.pop():
            case "(":
                return until(")")[0]
            case "[":
                return lift(items) if (items := until("]")) else []
            case "⌊":
                share, above = until("⌋")[0].args
                return above.args[0] // share.label.denominator
            case "if":
                return if_(until("then")[0], until("else")[0], term(0))
            case "¬":
                return ~term(8)
            case "√":
                return sqrt(atom())
            case "−":
                return -term(7)
            case token if token in calls and tokens.pop() == "(":
                return calls[token](*until(")"))
            case token:
                return lift(int(token)) if token.isdigit() else names[token]

    def term(least):
        found = atom()
        if tokens and tokens[-1][0] in "⁰¹²³⁴⁵⁶⁷⁸⁹":
            found = found ** int(tokens.pop().translate(RAISED))
        while tokens and tokens[-1] in INFIX and INFIX[tokens[-1]][0] >= least:
            binds, meaning = INFIX[sign := tokens.pop()]
            found = meaning(found, term(binds + (sign != "::")))
        return found

    found = term(0)
    assert not tokens
    return lift(found, None if like.sort in (INT, REAL) else like.sort)


def flattened(node):
    """MathML, as text on one line."""
    parts = list(map(flattened, node))
    match node.tag:
        case "mfrac":
            return f"(({parts[0]})/{parts[1]})"
        case "msqrt":
            return f"√({' '.join(parts)})"
        case "msup":
            return parts[0] + parts[1].translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
        case "msub":
            return "".join(parts)
    text = (node.text or "") + " ".join(parts)
    return text.replace("⋅", "·").replace("∶", ":").replace(": :", "::").replace(" ′", "′").replace("∷", "::")


def on_the_page(term):
    forms = formulas.written(term).forms
    page = typesetting.term(forms, lambda name: Markup("⟦{}⟧" if "#" in name else "{}").format(name))
    assert page.startswith("<math")
    return flattened(ElementTree.fromstring(f"<p>{re.sub('<w?br>', '', str(page))}</p>"))


def says_the_same(text, term):
    again = read(text, term)
    return again is term or is_contradictory(again != term)


@pytest.fixture(scope="module")
def statements():
    checks = (check for spec in load_specs() for c in spec.claims for check in c.by)
    return [check.lemma.statement for check in checks if isinstance(check, Proof)]


@pytest.fixture(scope="module")
def functions(statements):
    moves = [load_game(name).logic.move for name in ("ordered:k=3", "accelerated", "quilt", "non-constant")]
    return [f for f in with_all_they_use([*functions_in(*statements), *moves]) if f.body is not None]


def cases_of(function):
    clauses = patterns.clauses(function)
    return patterns.equations(function) if clauses is None else clauses


def test_the_built_in_statements_and_definitions_read_back(statements, functions):
    parts = {t: None for f in functions for c in cases_of(f) for t in (*c.arguments, c.value, c.condition)}
    assert len(statements) > 50 and len(parts) > 300
    for term in [*statements, *parts]:
        for text in {formulas.marked_text(term), on_the_page(term)}:
            assert says_the_same(text, term), text


def random_term(rng, sort, depth):
    def part(of):
        return random_term(rng, of, depth - 1)

    leaves = {INT: [a, b, lift(-3), lift(2)], REAL: [x, a / 2, lift(3) / 2], BOOL: [p, q], LIST: [L, lift([1])]}
    forms = {
        INT: [lambda: part(INT) // 2, lambda: part(INT) % 3, lambda: head(part(LIST)), lambda: -part(INT)],
        REAL: [lambda: part(REAL) / 3, lambda: part(INT) * part(REAL), lambda: part(REAL) ** 2],
        BOOL: [lambda: ~part(BOOL), lambda: implies(part(BOOL), part(BOOL)), lambda: part(BOOL) == part(BOOL)],
        LIST: [lambda: cons(part(INT), part(LIST)), lambda: tail(part(LIST)), lambda: copies(part(INT), 1)],
    }[sort] + [lambda: if_(part(BOOL), part(sort), part(sort))]
    if sort == BOOL:
        forms += [lambda: part(BOOL) & part(BOOL), lambda: part(BOOL) | part(BOOL), lambda: empty(part(LIST))]
        forms += [lambda: part(INT) < part(INT), lambda: part(REAL) <= part(INT), lambda: part(LIST) != part(LIST)]
    elif sort != LIST:
        forms += [lambda: part(sort) + part(sort), lambda: part(sort) - part(sort), lambda: part(sort) * part(sort)]
    return rng.choice(forms)() if depth else rng.choice(leaves[sort])


@pytest.mark.slow
def test_brackets_are_wherever_they_are_needed():
    rng = random.Random(1)
    for _ in range(600):
        term = random_term(rng, rng.choice([INT, REAL, BOOL, LIST]), 3)
        for again in (read(formulas.marked_text(term), term), read(on_the_page(term), term)):
            for _ in range(8):
                values = {v: random_value(rng, v.sort) for v in (a, b, p, q, x, L)}
                assert evaluate(again, values) == evaluate(term, values), formulas.marked_text(term)


@pytest.mark.parametrize(
    ("text", "term"), [("a − b − 1", a - (b - 1)), ("p ⇒ q", p == q), ("a + b/2", (a + b) / 2), ("a < 2", a > 2)]
)
def test_a_wrong_form_would_be_caught(text, term):
    assert not says_the_same(text, term)


def random_value(rng, sort):
    if sort.item:
        return tuple(random_value(rng, sort.item) for _ in range(rng.randrange(5)))
    return rng.random() < 0.5 if sort == BOOL else rng.choice([-1, 0, 1, 1, 1, 2, 2, 3, 3, 4])


def bindings(case, values):
    """Each way to give the case's variables values so that its patterns are these."""
    bound, waiting = {}, list(zip(case.arguments, values, strict=True))
    for pattern, value in waiting:
        if pattern.op == "var":
            bound = {pattern: value} | bound
        elif pattern.op == "cons" and value:
            waiting += zip(pattern.args, (value[0], value[1:]), strict=True)
        elif pattern.op == "cons":
            return
    loose = [v for v in free_variables(*case.arguments, case.condition) if not any(v is known for known in bound)]
    for some in product(range(-4, 9), repeat=len(loose)):
        whole = bound | dict(zip(loose, some, strict=True))
        if [evaluate(t, whole) for t in case.arguments] == list(values) and evaluate(case.condition, whole):
            yield whole


def disagreements(function, cases, rng, games=()):
    """Arguments at which the first case that fits, or else False, is not the function's value."""
    for _ in range(150 if games else 40):
        values = [random_value(rng, v.sort) for v in function.params]
        if games and min(values[0], default=0) >= 1 and (moves := rng.choice(games).moves(values[0])):
            values[:2] = rng.choice([(move.position, move.next) for move in moves])
        try:
            due = evaluate(function(*function.params), dict(zip(function.params, values, strict=True)), calls=3000)
            said = next((evaluate(case.value, at) for case in cases for at in bindings(case, values)), False)
        except NoValue:
            continue
        if said != due:
            yield values


@pytest.mark.slow
def test_the_cases_of_each_definition_give_its_values(functions):
    rng, games = random.Random(2), [load_game(name) for name in ("ordered", "classical", "ordered:k=3")]
    for function in (f for f in functions if not f.some):
        about_moves = games * (function.name.endswith("move") and [v.sort for v in function.params] == [LIST, LIST])
        assert not list(disagreements(function, cases_of(function), rng, about_moves)), function


def test_a_missing_case_would_be_caught():
    game = load_game("ordered")
    cases = patterns.clauses(move := game.logic.move)
    for k in range(len(cases)):
        tries = (disagreements(move, cases[:k] + cases[k + 1 :], random.Random(seed), [game]) for seed in range(20))
        assert any(map(any, tries))


def shown(function):
    definition = definitions([function(*function.params)])[formulas.key_of(function)]
    lines = (" | ".join(part["text"] for part in case.values() if part) for case in definition["cases"])
    return [re.sub(r"⟦(\w+)#\w+⟧", r"\1", line) for line in lines]


def test_moves_are_rules_and_lists_are_patterns():
    logic = load_game("ordered").logic
    assert shown(logic.move) == [
        "move(i :: (i + 1) :: P′, (i + 2) :: P′) | i ≥ 1",
        "move(1 :: 1 :: P′, 2 :: P′)",
        "move(i :: i :: P′, (i − 2) :: (i + 1) :: P′) | i ≥ 1 ∧ i > 2",
        "move(2 :: 2 :: P′, 1 :: 3 :: P′)",
        "move(i :: j :: P′, j :: i :: P′) | i ≥ 1 ∧ j ≥ 1 ∧ j < i",
        "move(i :: P′, i :: Q′) | move(P′, Q′)",
    ]
    assert shown(logic.plays) == ["plays(P, [])", "plays(P, Q :: G′) | move(P, Q) ∧ plays(Q, G′)"]
    assert shown(copies.tag.short) == ["ones(n) | copies(n, 1)"]
    assert formulas.show(p == (a * a / 2 > 3)) == "p ⇔ a²/2 > 3"


def test_a_pattern_takes_no_letter_that_is_in_use():
    @define
    def scaled(P: List, i: Int) -> Int:
        return if_(empty(P), 0, i * head(P) + scaled(tail(P), i))

    assert shown(scaled) == ["scaled([], i) | 0", "scaled(j :: P′, i) | i·j + scaled(P′, i)"]


def test_functions_of_one_name_stay_apart_and_a_statement_needs_only_its_own():
    one, other, again = (total("weight", weigh) for weigh in (lambda i: i, lambda i: 2 * i, lambda i: i))
    assert formulas.key_of(one) == formulas.key_of(again) != formulas.key_of(other)
    outer = [total("outer", lambda i, inner=inner: inner([i])) for inner in (one, other)]
    assert formulas.key_of(outer[0]) != formulas.key_of(outer[1])
    assert written_statement("it", outer[0](L) >= 0)["needs"] == [formulas.key_of(outer[0]), formulas.key_of(one)]


def test_a_name_is_never_markup():
    odd = variable(r"}<b>\sqrt§0⟧", INT)
    page = typesetting.term(formulas.written(odd + a > 0).forms, lambda name: Markup("<i>{}</i>").format(name))
    assert r"<i>}&lt;b&gt;\sqrt§0?</i>" in page and "<msqrt" not in page


def test_an_asymptotic_form_is_shown_for_large_n_with_its_logarithm():
    (ordered,) = load_specs(["ordered"])
    claim = next(claim for claim in ordered.claims if claim.id == "ordered/quarter-upper-bound")
    formula, _, term = claim.support[0].read()
    statement = written_statement("it", term)
    assert formula.endswith("length(G) ≤ (1/2)·n² − (1/4)·n·log_φ n + O(n)")
    assert statement["then"]["text"].endswith("(G) ≤ n²/2 − n·log_φ(n)/4 + O(n)")
    assert [v["text"] for v in statement["variables"] if v["large"]] == ["n"]


@pytest.mark.parametrize(
    ("term", "text"),
    [
        (nim_sum(a, b), "a ⊕ b"),
        (1 - nim_sum(a, b), "1 − (a ⊕ b)"),
        (nim_sum(a + 1, 2 * b), "(a + 1) ⊕ (2·b)"),
        (a - 2 * least_term(a - b), "a − 2·λ(a − b)"),
    ],
)
def test_a_function_in_prose_has_its_symbol_and_no_doubt_about_brackets(term, text):
    assert formulas.written(term, marked=False, symbols=SYMBOLS).text == text
