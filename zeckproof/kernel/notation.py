"""Terms as a mathematician would write them."""

from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import BOOL, INT, Term

# symbol, and how tightly it binds
_INFIX = {
    "=>": ("⇒", 1),
    "or": ("∨", 2),
    "and": ("∧", 3),
    "=": ("=", 5),
    "<": ("<", 5),
    "<=": ("≤", 5),
    "+": ("+", 7),
    "-": ("−", 7),
    "*": ("·", 8),
    "mod": ("mod", 6),
}
_FLIPPED = {"<": ">", "<=": "≥"}
_NEGATION, _CONS, _ATOM = 9, 6, 10


def show(term: Term) -> str:
    return _written(term)[0]


def show_definition(function: Function) -> str:
    call = show(function(*function.params))
    if function.body is None:
        return f"{call}: a witness for {function.witness_of}"
    some = f"∃ {', '.join(map(show, function.some))}: " if function.some else ""
    return f"{call} := {some}{show(function.body)}"


def _within(term: Term, level: int) -> str:
    text, binds = _written(term)
    return text if binds >= level else f"({text})"


def _written(term: Term) -> tuple[str, int]:
    op, args = term.op, term.args
    if op in ("var", "const"):
        text = str(term.label).replace("-", "−")
        return text, _ATOM if term.op == "var" or text.isalnum() else 7
    if op in ("cons", "nil"):
        items = []
        while term.op == "cons":
            items.append(term.args[0])
            term = term.args[1]
        if term.op == "nil":
            return f"[{', '.join(map(show, items))}]", _ATOM
        return " :: ".join(_within(t, _CONS + 1) for t in [*items, term]), _CONS
    if op == "to_real":
        return _written(args[0])
    if op == "div":
        return f"⌊{_within(args[0], 8)}/{show(args[1])}⌋", _ATOM
    if op == "sqrt":
        return f"√{_within(args[0], _ATOM)}", _NEGATION
    if op == "ite":
        return f"if {_within(args[0], 1)} then {_within(args[1], 1)} else {show(args[2])}", 0
    if op == "-" and args[0].op == "const" and args[0].label == 0:
        return f"−{_within(args[1], 8)}", 7
    if op == "=" and args[0].sort == BOOL:
        return " ⇔ ".join(_within(a, 4) for a in args), 1
    if op == "not" and args[0].op == "=" and args[0].args[0].sort != BOOL:
        return " ≠ ".join(_within(a, 6) for a in args[0].args), 5
    if op == "not":
        return f"¬{_within(args[0], _NEGATION)}", _NEGATION
    if op == "+" and args[1].op == "const" and args[1].sort == INT and args[1].label < 0:
        return f"{_within(args[0], 7)} − {-args[1].label}", 7
    if op in _FLIPPED and args[0].op == "const":
        return f"{_within(args[1], 6)} {_FLIPPED[op]} {show(args[0])}", 5
    if op in _INFIX:
        symbol, level = _INFIX[op]
        first = _within(args[0], 8 if op == "mod" else level if level > 6 else level + 1)
        joint = symbol if op == "*" else f" {symbol} "
        return joint.join([first, *(_within(a, level + 1) for a in args[1:])]), level
    return f"{term.label or op}({', '.join(map(show, args))})", _ATOM
