"""Terms as sympy expressions, so that sympy works on what the kernel proved and not on a copy typed again."""

from typing import Any

from zeckproof.kernel.terms import BOOL, INT, REAL, Term, subterms
from zeckproof.notation.formulas import show


def to_sympy(*terms: Term) -> list[Any]:
    """The terms, over one set of symbols. Nothing is assumed of a variable but its sort, and nothing of a function."""
    import sympy

    operators = {
        "+": sympy.Add,
        "-": lambda a, b: a - b,
        "*": sympy.Mul,
        "div": lambda a, b: sympy.floor(a / b),
        "mod": lambda a, b: a - b * sympy.floor(a / b),
        "sqrt": sympy.sqrt,
        "to_real": lambda a: a,
        "<": sympy.Lt,
        "<=": sympy.Le,
        "=": sympy.Eq,
        "not": sympy.Not,
        "and": sympy.And,
        "or": sympy.Or,
        "=>": sympy.Implies,
        "ite": lambda condition, a, b: sympy.Piecewise((a, condition), (b, True)),
    }
    on_truths = operators | {"=": sympy.Equivalent, "ite": sympy.ITE}
    names: dict[object, str] = {}

    def name(key: object, wanted: str) -> str:
        # sympy takes two things of one name to be the same, and the kernel does not.
        if key not in names:
            while wanted in names.values():
                wanted += "′"
            names[key] = wanted
        return names[key]

    made: dict[Term, Any] = {}
    for term in subterms(*terms):
        args = [made[a] for a in term.args]
        kind = {INT: {"integer": True}, REAL: {"real": True}}.get(term.sort, {})
        if term.op == "const":
            made[term] = sympy.sympify(term.label, strict=True)
        elif term.op == "var":
            made[term] = sympy.Symbol(name(term, term.label), **kind)
        elif term.op == "call" and term.sort in (INT, REAL):
            made[term] = sympy.Function(name(term.label, term.label.name), **kind)(*args)
        elif term.op in operators and all(a.sort.item is None for a in term.args):
            made[term] = (on_truths if term.args[-1].sort == BOOL else operators)[term.op](*args)
        else:  # sympy has no lists and no predicates: each stands as one unknown
            made[term] = sympy.Symbol(name(term, show(term)), **kind)
    return [made[term] for term in terms]
