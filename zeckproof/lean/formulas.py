"""Terms in Lean's notation. A truth value is a `Prop`."""

import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import BOOL, INT, REAL, Sort, Term, _intern, build, subterms
from zeckproof.lean.names import Names

# symbol, how tightly it binds, and how tightly its left and right sides must
_INFIX = {
    "iff": ("↔", 20, 36, 36),
    "=>": ("→", 25, 26, 25),
    "or": ("∨", 30, 36, 36),
    "and": ("∧", 35, 36, 36),
    "=": ("=", 50, 51, 51),
    "<": ("<", 50, 51, 51),
    "<=": ("≤", 50, 51, 51),
    "+": ("+", 65, 65, 66),
    "-": ("-", 65, 65, 66),
    "*": ("*", 70, 70, 71),
    "div": ("/", 70, 70, 71),
    "mod": ("%", 70, 70, 71),
}
_FLIPPED = {"<": ">", "<=": "≥"}
CALL, ATOM = 1000, 1024

Text = tuple[str, int]  # and how tightly it binds


def type_of(sort: Sort) -> str:
    if sort.item:
        return f"List ({type_of(sort.item)})" if sort.item.item else f"List {type_of(sort.item)}"
    return {INT: "Int", REAL: "ℝ", BOOL: "Prop"}[sort]


def default_of(sort: Sort) -> str:
    return "[]" if sort.item else "False" if sort == BOOL else "0"


def is_real(sort: Sort) -> bool:
    return is_real(sort.item) if sort.item else sort == REAL


def plain(op: str, *args: Term, like: Term | None = None) -> Term:
    """A formula, or a term with the sort and label of `like`, without the kernel's simplifications."""
    return _intern(op, args, BOOL) if like is None else _intern(op, args, like.sort, like.label)


def put(term: Term, values: Mapping[Term, Term]) -> Term:
    """Substitute as Lean does. The kernel also simplifies, but Lean sees through only what it can compute."""
    new = dict(values)
    for t in subterms(term):
        if t.args:
            args = tuple(new.get(a, a) for a in t.args)
            computes = t.op in ("head", "tail") or (t.sort == INT and all(a.op == "const" for a in args))
            new[t] = build(t.op, args, t.sort, t.label) if computes else plain(t.op, *args, like=t)
    return new.get(term, term)


class Scope:
    """Writes the terms of one declaration, and notes whether it needs the reals."""

    def __init__(self, name_of: Callable[[Function], str], taken: Iterable[str]) -> None:
        self._name_of, self.names = name_of, Names(taken)
        self.local: dict[Function, str] = {}  # functions that are bound here
        self.real = False
        self._written: dict[Term, Text] = {}

    def __call__(self, term: Term) -> str:
        """For a place whose type Lean knows."""
        return self.text(term)[0]

    def argument(self, term: Term) -> str:
        return self.within(term, ATOM)

    def applied(self, name: str, arguments: Iterable[Term]) -> str:
        return " ".join([name, *map(self.argument, arguments)])

    def type(self, sort: Sort) -> str:
        self.real |= is_real(sort)
        return type_of(sort)

    def binders(self, variables: Iterable[Term]) -> str:
        """` (P Q : List Int) (n : Int)`"""
        groups: list[list[Term]] = []
        for v in variables:
            groups += [] if groups and groups[-1][0].sort == v.sort else [[]]
            groups[-1].append(v)
        return "".join(f" ({' '.join(map(self, group))} : {self.type(group[0].sort)})" for group in groups)

    def bound(self, quantifier: str, variables: Iterable[Term], body: str) -> str:
        binders = self.binders(variables)
        return f"{quantifier}{binders}, {body}" if binders else body

    def typed(self, term: Term) -> str:
        """For a place whose type Lean does not know. It would take a bare numeral for a natural number."""
        return self.argument(term) if _has_type(term) else f"({self(term)} : {self.type(term.sort)})"

    def within(self, term: Term, level: int) -> str:
        text, binds = self.text(term)
        return text if binds >= level else f"({text})"

    def text(self, term: Term) -> Text:
        if term not in self._written:
            self.real |= is_real(term.sort)
            self._written[term] = self.write(term)
        return self._written[term]

    def rename(self, term: Term, name: str) -> None:
        self._written[term] = name, ATOM

    def write(self, term: Term) -> Text:
        args = term.args
        match term.op:
            case "var":
                return self.names(term, term.label), ATOM
            case "const" if term.sort == BOOL:
                return str(term.label), ATOM
            case "const":
                text = str(Fraction(term.label)).replace("/", " / ")
                return text, ATOM if text.isdigit() else 60
            case "call":
                name = self.local.get(term.label) or self._name_of(term.label)
                return self.applied(name, args), CALL if args else ATOM
            case "nil" | "cons":
                return self._list(term)
            case "head":
                return f"{self.typed(args[0])}.headD {default_of(term.sort)}", CALL
            case "tail":
                return f"{self.typed(args[0])}.tail", ATOM
            case "sqrt":
                return self.applied("sqrt", args), CALL
            case "to_real":
                whole = self(args[0]) if args[0].op in ("var", "call") else f"({self(args[0])} : Int)"
                return f"({whole} : ℝ)", ATOM
            case "ite":
                return f"if {self.within(args[0], 1)} then {self.within(args[1], 1)} else {self(args[2])}", 0
            case "empty":
                return self._comparison("=", args[0], _intern("nil", (), args[0].sort))
            case "not" if args[0].op == "empty":
                return self._comparison("≠", args[0].args[0], _intern("nil", (), args[0].args[0].sort))
            case "not" if args[0].op == "=" and args[0].args[0].sort != BOOL:
                return self._comparison("≠", *args[0].args)
            case "not":
                return f"¬ {self.within(args[0], CALL)}", 40
            case "<" | "<=" if args[0].op == "const":
                return self._comparison(_FLIPPED[term.op], args[1], args[0])
            case "=" | "<" | "<=" if args[0].sort != BOOL:
                return self._comparison(_INFIX[term.op][0], *args)
            case "+" if term.sort == INT and args[1].op == "const" and args[1].label < 0:
                return f"{self.within(args[0], 65)} - {-args[1].label}", 65
        symbol, level, left, right = _INFIX["iff" if term.op == "=" else term.op]
        return f" {symbol} ".join([self.within(args[0], left), *(self.within(a, right) for a in args[1:])]), level

    def _comparison(self, symbol: str, left: Term, right: Term) -> Text:
        first = self.within(left, 51) if _has_type(left) or _has_type(right) else self.typed(left)
        return f"{first} {symbol} {self.within(right, 51)}", 50

    def _list(self, term: Term) -> Text:
        items = []
        while term.op == "cons":
            items.append(term.args[0])
            term = term.args[1]
        if term.op == "nil":
            return f"[{', '.join(map(self, items))}]", ATOM
        return " :: ".join(self.within(t, 68) for t in [*items, term]), 67


def _has_type(term: Term) -> bool:
    """Whether Lean can tell the term's type from its text."""
    while term.op == "cons":
        term = term.args[1]
    if term.op in ("+", "-", "*", "div", "mod"):
        return any(map(_has_type, term.args))
    return term.sort == BOOL or term.op not in ("const", "nil", "ite")


def wrapped(text: str, width: int = 112) -> str:
    """Long lines broken after a connective or before `then` or `else`, at the outermost if there is a choice."""
    lines = []
    for line in text.split("\n"):
        while len(line) > width and not line.startswith("--"):
            breaks = [
                m.end() for m in re.finditer(r" [→∧∨↔] |\), | => | (?=else |then )", line[:width]) if m.end() > 30
            ]
            if not breaks:
                break
            depths = {
                k: (line[:k].count("(") - line[:k].count(")"), not line.startswith(("else", "then"), k)) for k in breaks
            }
            at = min(reversed(breaks), key=depths.__getitem__)
            lines.append(line[:at].rstrip())
            line = f"    {line[at:]}"
        lines.append(line)
    return "\n".join(lines)
