"""Terms as SMT-LIB. Both solvers, and anyone who wants to check, read this same text."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from zeckproof.kernel.terms import BOOL, INT, Sort, Term, implies, subterms

LONGEST_TERM = 10_000  # in characters; a longer one is given a name


class Script:
    """Declarations and assertions for some formulas. Defined functions are left uninterpreted."""

    def __init__(self, formulas: Sequence[Term]) -> None:
        self.names: dict[object, str] = {}
        self._taken: Counter[str] = Counter()
        self._sorts: set[Sort] = set()
        self._lines = ["(set-logic ALL)"]
        self._text: dict[int, str] = {}  # by the number of the term
        self._seen: set[int] = set()
        self.extend(formulas)

    def extend(self, formulas: Sequence[Term]) -> str:
        """Assert these too. Returns the lines that this adds."""
        written = len(self._lines)
        terms = subterms(*formulas, seen=self._seen)
        roots = [implies(t.args[0] >= 0, (t >= 0) & (t * t == t.args[0])) for t in terms if t.op == "sqrt"]
        for term in terms + subterms(*roots, seen=self._seen):
            self._declare(term.sort)
            self._text[term.number] = self._shorten(self._write(term), term.sort)
        self._lines += [f"(assert {self._text[formula.number]})" for formula in (*roots, *formulas)]
        return "\n".join(self._lines[written:])

    def __str__(self) -> str:
        return "\n".join([*self._lines, "(check-sat)", ""])

    def _declare(self, sort: Sort) -> None:
        if sort.item and sort not in self._sorts:
            self._declare(sort.item)
            self._sorts.add(sort)
            s = sort.name
            constructors = f"({s}.nil) ({s}.cons ({s}.head {sort.item.name}) ({s}.tail {s}))"
            self._lines.append(f"(declare-datatypes (({s} 0)) (({constructors})))")

    def _symbol(self, key: object, name: str, term: Term) -> str:
        """A name of letters, digits and _, numbered so that it meets no other symbol and no keyword."""
        if key not in self.names:
            stem = re.sub(r"^(?![A-Za-z])|[^A-Za-z0-9]", "_", name[:40])
            self._taken[stem] += 1
            self.names[key] = f"{stem}_{self._taken[stem]}"
            domain = " ".join(a.sort.name for a in term.args)
            self._lines.append(f"(declare-fun {self.names[key]} ({domain}) {term.sort.name})")
        return self.names[key]

    def _shorten(self, text: str, sort: Sort) -> str:
        """Written out, a term that uses a part twice doubles at each unfolding. No other symbol starts `term.`."""
        if len(text) <= LONGEST_TERM:
            return text
        name = f"term.{len(self._lines)}"
        self._lines.append(f"(define-fun {name} () {sort.name} {text})")
        return name

    def _write(self, term: Term) -> str:
        args = [self._text[a.number] for a in term.args]
        match term.op:
            case "const":
                return _constant(term)
            case "empty":
                return f"(= {args[0]} {term.args[0].sort.name}.nil)"
            case "var":
                operator = self._symbol(term, term.label, term)
            case "call":
                operator = self._symbol(term.label, term.label.name, term)
            case "sqrt":
                operator = self._symbol("sqrt", "sqrt", term)
            case "nil" | "cons":
                operator = f"{term.sort.name}.{term.op}"
            case "head" | "tail":
                operator = f"{term.args[0].sort.name}.{term.op}"
            case _:
                operator = term.op
        return f"({operator} {' '.join(args)})" if args else operator


def _constant(term: Term) -> str:
    if term.sort == BOOL:
        return "true" if term.label else "false"
    size = abs(Fraction(term.label))
    text = str(size) if term.sort == INT else f"(/ {size.numerator}.0 {size.denominator}.0)"
    return f"(- {text})" if term.label < 0 else text
