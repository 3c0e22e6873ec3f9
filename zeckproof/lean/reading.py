"""Writing for the reader of a file of statements. The proofs keep to the kernel's own terms, which suit `grind`."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import BOOL, REAL, Term, subterms, variable
from zeckproof.lean.drafts import Draft, Notation
from zeckproof.lean.formulas import ATOM, CALL, Text
from zeckproof.semantics.lists import append, length

OFTEN = 3  # a claim gives a name to a long term that it mentions this often
_LENGTH = "def length {α : Type} (L : List α) : Int := L.length\n"


def _joined(draft: Draft, lists: Sequence[Term]) -> Text:
    first = draft.typed(lists[0]) if lists[0].op in ("nil", "cons", "ite") else draft.within(lists[0], 65)
    return f"{first} ++ {draft.within(lists[1], 66)}", 65


def _length(draft: Draft, lists: Sequence[Term]) -> Text:
    return (
        f"{draft.cite(draft.book.stated(_length, 'length', 'length', lambda _: _LENGTH))} {draft.typed(*lists)}",
        CALL,
    )


def in_leans_words(function: Function) -> Notation | None:
    """For the functions on lists that Lean has too."""
    if not (function.params and (items := function.params[0]).sort.item):
        return None
    return {append(items, items).label: _joined, length(items).label: _length}.get(function)


class Definition(Draft):
    """A call that has a notation is written in it. The function is defined as just that, so Lean sees no difference."""

    def write(self, term: Term) -> Text:
        if term.op == "call" and (notation := self.book.notation(term.label)):
            return notation(self, term.args)
        return super().write(term)


class Statement(Definition):
    """Besides, long terms get names, and real numbers are written without casts and with fractions last."""

    def said(self, variables: Sequence[Term], statement: Term) -> str:
        opening = self.bound("∀", variables, "")
        lines = list[str]()
        for term in _often_in(statement):
            letters = "GHK" if term.sort.item and term.sort.item.item else "PQR" if term.sort.item else "abcde"
            wish = next((letter for letter in letters if letter not in self.names.taken), letters[0])
            name = self.names(variable(f"name {len(lines)}", term.sort), wish)
            lines.append(f"let {name} : {self.type(term.sort)} := {self(term)}")
            self.rename(term, name)
        return "\n  ".join([opening.strip(), *lines, self(statement)]).strip() if lines else opening + self(statement)

    def write(self, term: Term) -> Text:
        args = term.args
        match term.op:
            case "=" | "<" | "<=" if args[0].sort == REAL:
                # One side says that the numbers are real. Lean then casts each integer on both sides.
                return f"({self(args[0])} : ℝ) {'≤' if term.op == '<=' else term.op} {self.within(args[1], 51)}", 50
            case "ite" if term.sort == REAL:
                return f"({super().write(term)[0]} : ℝ)", ATOM
            case "to_real" if all(t.op not in ("div", "mod", "ite") for t in _arithmetic(args[0])):
                return self.text(args[0])
            case "*" if term.sort == REAL and args[0].op == "const" and (factor := Fraction(args[0].label)) > 0:
                if factor.denominator > 1:
                    times = f"{factor.numerator} * {self.within(args[1], 71)}"
                    return f"{times if factor.numerator > 1 else self.within(args[1], 70)} / {factor.denominator}", 70
        return super().write(term)


def _arithmetic(term: Term) -> list[Term]:
    return [term, *(t for a in term.args if term.op in ("+", "-", "*") for t in _arithmetic(a))]


def _often_in(statement: Term) -> list[Term]:
    """The calls upon calls that occur often, each after those inside it."""
    times, chosen = Counter({statement: 1}), []
    for term in reversed(subterms(statement)):
        nested = term.op == "call" and term.sort != BOOL and any(a.op == "call" for a in term.args)
        if nested and times[term] >= OFTEN:
            chosen.append(term)
            times[term] = 1
        for argument in term.args:
            times[argument] += times[term]
    return chosen[::-1]
