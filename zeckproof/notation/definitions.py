"""Statements and definitions as a reader is shown them: with_labels data for reports, and lines of text."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from zeckproof.kernel.functions import Function, functions_in, with_all_they_use
from zeckproof.kernel.terms import BOOL, TRUE, Term, free_variables, subterms
from zeckproof.notation import patterns
from zeckproof.notation.formulas import (
    BREAK,
    MARK,
    Abbreviation,
    Written,
    big_o,
    key_of,
    marked_text,
    show,
    unmarked,
    written,
    written_call,
    written_list,
    written_name,
)
from zeckproof.notation.words import lowered

Record = Mapping[str, Any]


def written_statement(name: str, formula: Term) -> dict[str, Any]:
    """A theorem: for all values of its `variables`, if `given`, `then`. It `needs` those definitions and no other.

    With O(n) in it, it is about `large` n only.
    """
    large = [t.args[0] for t in subterms(formula) if t.op == "call" and t.label is big_o]
    given, then = formula.args if formula.op == "=>" else (None, formula)
    return {
        "name": name,
        "variables": [
            {**written_name(v.label).forms, "sort": v.sort.name, "large": v in set(large)}
            for v in free_variables(formula)
        ],
        "given": None if given is None else written(given).forms,
        "then": written(then).forms,
        "needs": list(definitions([formula])),
    }


def written_identities(equations: Sequence[Any]) -> dict[str, Any]:
    """As `written_statement`, for equations between sympy expressions."""
    from sympy import latex

    sides = (f"{latex(equation.left)} = {{}}{BREAK}{latex(equation.right)}" for equation in equations)
    then = Written("; ".join(map(str, equations)), rf";\quad{BREAK}".join(sides))
    name = "; ".join(equation.name for equation in equations)
    return {"name": name, "variables": [], "given": None, "then": then.forms, "needs": []}


def definitions(formulas: Iterable[Term]) -> dict[str, Record]:
    """By key, the definitions of the functions that these formulas mention, and of all that those mention."""
    terms = list(formulas)
    functions = with_all_they_use(functions_in(*terms))
    functions += [f.tag.short for f in functions if isinstance(f.tag, Abbreviation)]
    known = {key_of(f): f for f in functions if f.body is not None or f.witness_of}
    mentioned = list(dict.fromkeys(key for term in terms for key in MARK.findall(marked_text(term))))
    for key in mentioned:
        mentioned += [used for used in _definition(known[key])["uses"] if used not in mentioned]
    return {key: _definition(known[key]) for key in mentioned}


@cache
def _definition(function: Function) -> dict[str, Any]:
    """By its `form`: it has the `value` of the first case that fits, or it holds in just these `clauses`."""
    clauses = patterns.clauses(function)
    about = " ".join(function.about.split())
    if function.witness_of:
        shown = []
        about = f"A value for which the definition of {function.witness_of.name} holds, if there is one."
    elif clauses is not None:
        shown = [_case(function, case, None) for case in clauses]
    elif (body := function.body) is not None and _abbreviates(function, body):
        in_full = written_call(body.label, [written(a) for a in body.args])
        shown = [_case(function, patterns.Case(function.params, body), in_full)]
    elif function.some and function.body is not None:
        some = written_list([written_name(v.label) for v in function.some])
        holds = written(function.body)
        value = Written(f"∃ {some.text}: {holds.text}", rf"\exists {some.latex}\colon\ {holds.latex}")
        shown = [_case(function, patterns.Case(function.params, TRUE), value)]
    else:
        shown = [_case(function, case, written(case.value)) for case in patterns.equations(function)]
    said = (part["text"] for case in shown for part in case.values() if part)
    witnessed = [key_of(function.witness_of)] if function.witness_of else []
    rules = getattr(function.tag, "rules", ()) if len(function.params) == 2 else ()  # those of a game's `move`
    return {
        "name": function.name,
        "call": written_call(function, [written_name(p.label) for p in function.params]).forms,
        "about": about,
        "form": "value" if clauses is None else "clauses",
        "sign": ":⇔" if function.sort == BOOL else ":=",
        "cases": shown,
        "rules": [{"name": rule.name, "move": str(rule)} for rule in rules],
        "uses": list(dict.fromkeys([*witnessed, *(key for text in said for key in MARK.findall(text))])),
    }


def _abbreviates(function: Function, body: Term) -> bool:
    return body.op == "call" and isinstance(body.label.tag, Abbreviation) and body.label.tag.short is function


def _case(function: Function, case: patterns.Case, value: Written | None) -> dict[str, Any]:
    bound = set(free_variables(*case.arguments))
    some = [written_name(v.label) for v in free_variables(case.condition) if v not in bound]
    return {
        "call": written_call(function, [written(a) for a in case.arguments]).forms,
        "value": None if value is None else value.forms,
        "some": written_list(some).forms if some else None,
        "if": None if case.condition is TRUE else written(case.condition).forms,
    }


def definition_lines(definition: Record, names: Mapping[str, str]) -> list[str]:
    found = ["  ".join(filter(None, [definition["call"]["text"], definition["about"]]))]
    found += [f"    by the rule {rule['name']}: {rule['move']}" for rule in definition["rules"]]
    if definition["form"] == "clauses":
        found.append("    holds in exactly these cases:" if definition["cases"] else "    never holds")
    for case, words in zip(definition["cases"], conditions(definition), strict=True):
        value = f" {definition['sign']} {case['value']['text']}" if case["value"] else ""
        condition = f"   {words} {case['if']['text'] if case['if'] else ''}".rstrip()
        some = f", for some {case['some']['text']}" if case["some"] else ""
        found.append(f"    {case['call']['text']}{value}{condition}{some}")
    return [with_labels(line, names) for line in found]


def labels(keys: Sequence[str], definitions: Mapping[str, Record]) -> dict[str, str]:
    """The name of each function. Those that share one are numbered: weight₁, weight₂."""
    sharing = Counter(definitions[key]["name"] for key in keys)
    seen = Counter[str]()
    found = {}
    for key in keys:
        name = definitions[key]["name"]
        seen[name] += 1
        found[key] = name + lowered(seen[name]) if sharing[name] > 1 else name
    return found


def with_labels(text: str, names: Mapping[str, str]) -> str:
    return MARK.sub(lambda mark: names.get(mark[1], mark[0]), text)


def conditions(definition: Record) -> list[str]:
    """For each case, the words that lead to its condition."""
    found, previous = [], None
    for case in definition["cases"]:
        again = definition["form"] == "value" and case["call"] == previous
        if case["if"]:
            found.append("else if" if again else "if")
        else:
            found.append("otherwise" if again else "")
        previous = case["call"]
    return found


def show_labelled(formula: Term) -> str:
    """The formula as plain text, in which functions that share a name are numbered."""
    known = definitions([formula])
    return with_labels(marked_text(formula), labels(list(known), known))


@cache
def show_definition(function: Function) -> str:
    """The definition on one line, as the kernel has it."""
    call = show(function(*function.params))
    if function.body is None:
        return f"{call}: a witness for {function.witness_of}"
    some = f"∃ {', '.join(map(show, function.some))}: " if function.some else ""
    return f"{call} := {some}{unmarked(marked_text(function.body))}"


def show_cases(function: Function) -> str:
    """The definition case by case, as `explain` gives it."""
    known = definitions([function(*function.params)])
    if key_of(function) not in known:
        return show_definition(function)
    return "\n".join(definition_lines(known[key_of(function)], labels(list(known), known)))
