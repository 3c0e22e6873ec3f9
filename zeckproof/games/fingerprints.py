"""Rules spelt for hashing. Reports and checkpoints hold these hashes, so the spelling is part of their format.

It must stay as it is, however formulas come to be printed.
"""

from collections.abc import Sequence
from hashlib import sha256

from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rules import Rule
from zeckproof.kernel.terms import BOOL, INT, TRUE, Runs, Term, lift

_INFIX = {  # the sign, and how tightly it binds
    "=>": (" ⇒ ", 1),
    "or": (" ∨ ", 2),
    "and": (" ∧ ", 3),
    "=": (" = ", 5),
    "<": (" < ", 5),
    "<=": (" ≤ ", 5),
    "mod": (" mod ", 6),
    "+": (" + ", 7),
    "-": (" − ", 7),
    "*": ("·", 8),
}


def fingerprint_of(F: Recurrence, rules: Sequence[Rule], ordered: bool, modulo: int) -> str:
    coefficients = [_spelt(c)[0] if isinstance(c, Term) else str(c) for c in F.coefficients]
    comma = "," if len(coefficients) == 1 else ""
    parts = [repr(F.first), f"({', '.join(coefficients)}{comma})", repr(ordered)]
    parts += [repr(spelling_of(rule)) for rule in rules]
    if modulo:
        parts.append(str(modulo))
    return sha256(f"[{', '.join(parts)}]".encode()).hexdigest()[:16]


def spelling_of(rule: Rule) -> str:
    when = "" if rule.guard is TRUE else f" when {_within(rule.guard)}"
    rank = ", as a last resort" if rule.last_resort else ""
    return f"({_side(rule.takes)}) → ({_side(rule.gives)}){when}{rank}"


def _side(side: Runs) -> str:
    def factor(term: Term) -> str:
        return f"({_within(term)})" if term.op in ("+", "-", "*") else _within(term)

    return ", ".join(_within(t) if count is lift(1) else f"{factor(t)} × {factor(count)}" for t, count in side.runs)


def _within(term: Term, level: int = 0) -> str:
    text, binds = _spelt(term)
    return text if binds >= level else f"({text})"


def _spelt(term: Term) -> tuple[str, int]:
    """The text, and how tightly it binds."""
    match term.op, term.args:
        case "var" | "const", _:
            text = str(term.label).replace("-", "−")
            return text, 10 if term.op == "var" or text.isalnum() else 7
        case "to_real", (x,):
            return _spelt(x)
        case "div", (x, y):
            return f"⌊{_within(x, 8)}/{_within(y)}⌋", 10
        case "ite", (condition, x, y):
            return f"if {_within(condition, 1)} then {_within(x, 1)} else {_within(y)}", 0
        case "-", (x, y) if x.op == "const" and x.label == 0:
            return f"−{_within(y, 8)}", 7
        case "=", (x, y) if x.sort == BOOL:
            return f"{_within(x, 4)} ⇔ {_within(y, 4)}", 1
        case "not", (x,) if x.op == "=" and x.args[0].sort != BOOL:
            return " ≠ ".join(_within(side, 6) for side in x.args), 5
        case "not", (x,):
            return f"¬{_within(x, 9)}", 9
        case "+", (x, y) if y.op == "const" and y.sort == INT and y.label < 0:
            return f"{_within(x, 7)} − {-y.label}", 7
        case "<" | "<=", (x, y) if x.op == "const":
            return f"{_within(y, 6)} {'>' if term.op == '<' else '≥'} {_within(x)}", 5
        case op, (first, *rest) if op in _INFIX:
            sign, level = _INFIX[op]
            first_level = {"mod": 8, "+": 7, "-": 7, "*": 8}.get(op, level + 1)
            return sign.join([_within(first, first_level), *(_within(x, level + 1) for x in rest)]), level
    return f"{term.label or term.op}({', '.join(map(_within, term.args))})", 10
