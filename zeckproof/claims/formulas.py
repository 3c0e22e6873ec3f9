"""Statements and definitions as a reader is shown them: plain data, written from the terms in text and in LaTeX.

A defined function stands as ⟦name#digits⟧. The digits are a hash of its definition, so two functions of one name stay
apart. In LaTeX, any other name but a single letter stands as ⟦name⟧. tests/report/test_formulas.py reads both forms
back and compares them with the terms.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple

from zeckproof.claims import patterns
from zeckproof.kernel.functions import Function, Int, List, define, functions_in, with_all_they_use
from zeckproof.kernel.terms import BOOL, INT, TRUE, Term, free_variables, lift, subterms
from zeckproof.semantics.lists import copies, n
from zeckproof.semantics.strategies import RULES_OF

MARK = re.compile(r"⟦([^⟦⟧]*)⟧")
BREAK = r"\allowbreak "
NEW_LINE = r"\newline "
LINE = 26  # characters; a longer formula may break between its parts

# How tightly each form binds. ∧ and ∨ share a level, so that one within the other always has brackets.
CHOICE, ARROW, CONNECTIVE, RELATION, LIST, SUM, PRODUCT, PREFIX, ATOM = range(9)

SIGNS = {
    "⇔": r"\Leftrightarrow",
    "⇒": r"\Rightarrow",
    "∨": r"\;\lor\;",
    "∧": r"\;\land\;",
    "≠": r"\neq",
    "≤": r"\leq",
    "≥": r"\geq",
    "−": "-",
    "·": r"\cdot",
    "::": r"\,\mathbin{::}\,",
    "mod": r"\bmod",
}

big_o = Function("O", (n,), INT)  # these two have no definition: they only write an asymptotic form


@cache
def logarithm_named(name: str) -> Function:
    return Function(name, (n,), INT)


@define
def ones(n: Int) -> List:
    """The list of n ones."""
    return copies(n, 1)


class Written(NamedTuple):
    text: str
    latex: str
    binds: int = ATOM

    def within(self, level: int) -> "Written":
        return self if self.binds >= level else self.between("(", ")")

    def between(self, left: str, right: str) -> "Written":
        return Written(left + self.text + right, left + self.latex + right)

    @property
    def unbroken(self) -> str:
        return self.latex.replace(BREAK, "").replace(NEW_LINE, "")

    @property
    def forms(self) -> dict[str, str]:
        return {"text": self.text, "latex": self.latex}


def written(term: Term) -> Written:
    done: dict[Term, Written] = {}
    for part in subterms(term):
        done[part] = _written(part, done)
    return done[term]


@cache
def as_text(term: Term) -> str:
    return written(term).text


def statement(name: str, formula: Term) -> dict[str, Any]:
    """A theorem: for all values of its `variables`, if `given`, `then`. It `needs` those definitions and no other.

    With O(n) in it, it is about `large` n only.
    """
    large = [t.args[0] for t in subterms(formula) if t.op == "call" and t.label is big_o]
    given, then = formula.args if formula.op == "=>" else (None, formula)
    return {
        "name": name,
        "variables": [
            {**_name(v.label).forms, "sort": v.sort.name, "large": v in set(large)} for v in free_variables(formula)
        ],
        "given": None if given is None else written(given).forms,
        "then": written(then).forms,
        "needs": list(definitions([formula])),
    }


def identities(equations: Sequence[Any]) -> dict[str, Any]:
    """As `statement`, for equations between sympy expressions."""
    from sympy import latex

    sides = (f"{latex(equation.left)} = {{}}{BREAK}{latex(equation.right)}" for equation in equations)
    then = Written("; ".join(map(str, equations)), rf";\quad{BREAK}".join(sides))
    name = "; ".join(equation.name for equation in equations)
    return {"name": name, "variables": [], "given": None, "then": then.forms, "needs": []}


def definitions(formulas: Iterable[Term]) -> dict[str, Mapping[str, Any]]:
    """Of the functions that these formulas mention as they are written, and of those that their definitions do."""
    terms = list(formulas)
    functions = with_all_they_use(functions_in(*terms))
    known = {key_of(f): f for f in (ones, *functions) if f.body is not None or f.witness_of}
    mentioned = list(dict.fromkeys(key for term in terms for key in MARK.findall(as_text(term))))
    for key in mentioned:
        mentioned += [used for used in _definition(known[key])["uses"] if used not in mentioned]
    return {key: _definition(known[key]) for key in mentioned}


@cache
def key_of(function: Function) -> str:
    """The same in every process, and for two functions only if they are defined alike, down to all that they use."""
    family = {f: k for k, f in enumerate(with_all_they_use([function]))}
    shape: list[object] = []
    for f in family:
        parts = {t: k for k, t in enumerate(subterms(*f.params, *f.some, TRUE if f.body is None else f.body))}
        labels = {t: family[t.label] if t.op == "call" else str(t.label) for t in parts}
        shape += [f.name, len(f.params), [(t.op, labels[t], [parts[a] for a in t.args]) for t in parts]]
    return f"{_bare(function.name)}#{sha256(ascii(shape).encode()).hexdigest()[:10]}"


@cache
def _definition(function: Function) -> dict[str, Any]:
    """By its `form`: it has the `value` of the first case that fits, or it holds in just these `clauses`."""
    clauses, about = patterns.clauses(function), " ".join(function.about.split())
    if function.witness_of:
        shown, about = [], f"A value for which the definition of {function.witness_of.name} holds, if there is one."
    elif clauses is not None:
        shown = [_case(function, case, None) for case in clauses]
    elif function is ones:
        shown = [_case(ones, patterns.Case((n,), n), _call(copies, [written(n), written(lift(1))]))]
    elif function.some and function.body is not None:
        some, body = _listed([_name(v.label) for v in function.some]), written(function.body)
        value = Written(f"∃ {some.text}: {body.text}", rf"\exists {some.latex}\colon\ {body.latex}")
        shown = [_case(function, patterns.Case(function.params, TRUE), value)]
    else:
        shown = [_case(function, case, written(case.value)) for case in patterns.equations(function)]
    said = (part["text"] for case in shown for part in case.values() if part)
    witnessed = [key_of(function.witness_of)] if function.witness_of else []
    rules = RULES_OF.get(function, ()) if len(function.params) == 2 else ()
    return {
        "name": function.name,
        "call": _call(function, [_name(p.label) for p in function.params]).forms,
        "about": about,
        "form": "value" if clauses is None else "clauses",
        "sign": ":⇔" if function.sort == BOOL else ":=",
        "cases": shown,
        "rules": [{"name": rule.name, "move": str(rule)} for rule in rules],
        "uses": list(dict.fromkeys([*witnessed, *(key for text in said for key in MARK.findall(text))])),
    }


def _case(function: Function, case: patterns.Case, value: Written | None) -> dict[str, Any]:
    bound = set(free_variables(*case.arguments))
    some = [_name(v.label) for v in free_variables(case.condition) if v not in bound]
    return {
        "call": _call(function, [written(a) for a in case.arguments]).forms,
        "value": None if value is None else value.forms,
        "some": _listed(some).forms if some else None,
        "if": None if case.condition is TRUE else written(case.condition).forms,
    }


def _bare(name: str) -> str:
    return re.sub("[⟦⟧#]", "?", name)


def _name(name: str) -> Written:
    if letter := re.fullmatch(r"([A-Za-z])([0-9]*)(′*)", name):
        index = f"_{{{letter[2]}}}" if letter[2] else ""
        return Written(name, letter[1] + index + rf"\text{{{letter[3]}}}" * bool(letter[3]))
    return Written(_bare(name), f"⟦{_bare(name)}⟧")


def _word(text: str) -> Written:
    return Written(text, rf"\text{{{text}}}")


def _joined(parts: Sequence[Written], text: str, latex: str, binds: int) -> Written:
    whole = text.join(part.text for part in parts)
    long = len(whole) - len("⟦#0123456789⟧") * whole.count("#") > LINE
    return Written(whole, (latex + ("{}" + BREAK) * long).join(part.latex for part in parts), binds)


def _infix(sign: str, parts: Sequence[Written], binds: int) -> Written:
    """Each part binds more tightly than the sign, but for the first of a sum."""
    first, *rest = parts
    parts = [first.within(binds + (binds != SUM)), *(part.within(binds + 1) for part in rest)]
    whole = _joined(parts, f" {sign} ", f" {SIGNS.get(sign, sign)} ", binds)
    if sign == "∨" and len(parts) > 2 and all(BREAK in part.latex for part in parts):  # a table: a line for each row
        return whole._replace(latex=f" {SIGNS[sign]} {{}}{BREAK}{NEW_LINE}".join(part.latex for part in parts))
    return whole


def _listed(parts: Sequence[Written]) -> Written:
    return _joined([part.within(ARROW) for part in parts], ", ", ", ", ATOM)


def _call(function: Function, arguments: Sequence[Written]) -> Written:
    inside = _listed(arguments).between("(", ")")
    if function.body is not None or function.witness_of:
        name = Written(mark := f"⟦{key_of(function)}⟧", mark)
    elif function.name.startswith("log_"):
        base = _bare(function.name.removeprefix("log_"))
        name = Written(f"log_{base}", r"\log_\varphi " if base == "φ" else rf"\log_{{⟦{base}⟧}}")
    else:
        name = _name(function.name)
    return Written(name.text + inside.text, name.latex + BREAK * (len(function.name) > LINE) + inside.latex)


def _negative(part: Written) -> Written:
    part = part.within(PRODUCT)
    return Written(f"−{part.text}", f"-{part.latex}", SUM)


def _product(term: Term, done: Mapping[Term, Written]) -> Written:
    """With its numbers multiplied together, and equal factors as a power."""
    number, factors, waiting = Fraction(1), [], [term]
    while waiting:
        if (part := waiting.pop()).op in ("*", "to_real"):
            waiting += reversed(part.args)
        elif part.op == "const":
            number *= part.label
        else:
            factors.append(part)
    factors.sort(key=lambda factor: factor.op == "call" and factor.label.name.startswith("log_"))
    powers = []
    for factor, times in Counter(factors).items():
        if times == 1:
            powers.append(done[factor].within(PREFIX))
        else:
            base, raised = done[factor].within(ATOM), str(times).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
            powers.append(Written(base.text + raised, f"{base.latex}^{{{times}}}", PREFIX))
    top, bottom = str(abs(number.numerator)), number.denominator
    parts = [Written(top, top)] * (top != "1" or not powers) + powers
    whole = parts[0] if len(parts) == 1 else _joined(parts, "·", r" \cdot ", PRODUCT)
    if bottom != 1:
        above = done[factors[0]] if len(parts) == len(factors) == 1 else whole
        latex = rf"\frac{{{above.unbroken}}}{{{bottom}}}"
        if BREAK in whole.latex or r"\frac" in whole.latex:
            latex = rf"\frac{{1}}{{{bottom}}} \cdot {whole.latex}"
        whole = Written(f"{whole.text}/{bottom}", latex, PRODUCT)
    return _negative(whole) if number < 0 else whole


def _list(term: Term, done: Mapping[Term, Written]) -> Written:
    items = []
    while term.op == "cons":
        items.append(done[term.args[0]])
        term = term.args[1]
    if term.op == "nil":
        return _listed(items).between("[", "]") if items else Written("[]", r"[\,]")
    return _infix("::", [*(item.within(PRODUCT) for item in items), done[term]], LIST)


def _written(term: Term, done: Mapping[Term, Written]) -> Written:
    args, parts = term.args, [done[a] for a in term.args]
    match term.op:
        case "var":
            return _name(term.label)
        case "const" if term.sort == BOOL:
            return _word(str(term.label).lower())
        case "const" | "*":
            return _product(term, done)
        case "to_real":
            return parts[0]
        case "cons" | "nil":
            return _list(term, done)
        case "call" if term.label is copies and args[1] is lift(1):
            return _call(ones, parts[:1])
        case "call":
            return _call(term.label, parts)
        case "head" | "tail":
            inside = parts[0].between("(", ")")
            return Written(term.op + inside.text, _word(term.op).latex + inside.latex)
        case "empty":
            return _infix("=", [parts[0], _list(lift([]), done)], RELATION)
        case "div":
            above, below = parts[0].within(PRODUCT), parts[1].text
            return Written(f"⌊{above.text}/{below}⌋", rf"\lfloor {above.latex}/{below}\rfloor ")
        case "mod":
            return _infix("mod", [parts[0].within(PRODUCT), parts[1]], LIST)
        case "sqrt":
            return Written(f"√{parts[0].within(ATOM).text}", rf"\sqrt{{{parts[0].unbroken}}}", PREFIX)
        case "ite":
            test, then, otherwise = parts[0].within(ARROW), parts[1].within(ARROW), parts[2]
            return Written(
                f"if {test.text} then {then.text} else {otherwise.text}",
                rf"\text{{if }}{test.latex}\ {BREAK}\text{{then }}{then.latex}\ {BREAK}\text{{else }}{otherwise.latex}",
                CHOICE,
            )
        case "not" if args[0].op == "empty":
            return _infix("≠", [done[args[0].args[0]], _list(lift([]), done)], RELATION)
        case "not" if args[0].op == "=" and args[0].args[0].sort != BOOL:
            return _infix("≠", [done[a] for a in args[0].args], RELATION)
        case "not":
            denied = parts[0].within(PREFIX)
            return Written(f"¬{denied.text}", rf"\lnot {denied.latex}", PREFIX)
        case "-" if args[0].op == "const" and args[0].label == 0:
            return _negative(parts[1])
        case "+" if args[1].op == "const" and args[1].label < 0:
            return _infix("−", [parts[0], written(lift(-args[1].label))], SUM)
        case "+" | "-":
            return _infix("+" if term.op == "+" else "−", parts, SUM)
        case "=" if args[0].sort == BOOL:
            return _infix("⇔", parts, ARROW)
        case "<" | "<=" if args[0].op == "const":
            return _infix(">" if term.op == "<" else "≥", parts[::-1], RELATION)
        case "=" | "<" | "<=":
            return _infix(term.op.replace("<=", "≤"), parts, RELATION)
        case "=>":
            return _infix("⇒", parts, ARROW)
    return _infix({"and": "∧", "or": "∨"}[term.op], parts, CONNECTIVE)
