"""A refutation that `clauses.py` found, as a Lean theorem of pure logic, with a premise for each fact of arithmetic.

Its proof is a table of numbers, which Lean's kernel runs through the checker in templates/Logic.lean. That file says
how to read them. Lean takes many times longer to read the same proof written out.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import starmap
from typing import NamedTuple

from zeckproof.kernel.terms import Term
from zeckproof.lean.clauses import CONNECTIVES, Conflict, Link, Refutation
from zeckproof.lean.parts import LeftOut

DIGIT = 1 << 20  # the base in which Logic.lean reads a numeral as a list
ROWS = 8  # a reason is 8k + row for a row of the formula k, and 8n for the conflict number n
FALSE_FAILS = 1  # as a literal of the checker
_OPS = ("and", "not", "or", "=>", "=")  # in the order of `Zeck.joined`


class Logic(NamedTuple):
    """A theorem about propositions, and how to apply it."""

    text: str  # from its binders on
    facts: list[int]  # the places of the facts that it takes
    branches: list[Conflict]  # its next premises: each says what an `if` means
    tactics: list[str]  # one for each of its other premises
    loose: dict[str, Term]  # the atoms that Lean cannot read off the goal, the facts and the branches


def _numeral(digits: Iterable[int], base: int = DIGIT) -> str:
    return hex(sum(digit * base**place for place, digit in enumerate(digits)))


def _table(entries: Sequence[str]) -> str:
    """The function from k to entry k, which halves the table by each binary digit of k."""
    if len(entries) <= 2:
        first, last = (entries[0], entries[-1]) if entries else ("0", "0")
        return f"(Zeck.pair {first} {last})"
    return f"(Zeck.fork {_table(entries[::2])} {_table(entries[1::2])})"


class _Writer:
    """To Lean a formula is an atom unless the refutation looks inside it. So is an `if`, whose rows are premises."""

    def __init__(self, refutation: Refutation) -> None:
        self._refutation = refutation
        self._needed = refutation.needed()
        conflicts = [item for item in self._needed if isinstance(item, Conflict)]
        self._given = [conflict for conflict in conflicts if conflict.is_given]
        self._by_tactic = [conflict for conflict in conflicts if conflict.tactic]
        rows = [conflict for conflict in conflicts if conflict.row]
        branches = dict.fromkeys(row for row in rows if refutation.parts[row.whole][0] == "ite")
        self._branches = sorted(branches, key=lambda row: -row.whole)  # an `if` before those inside it
        self._opened = {row.whole: refutation.parts[row.whole] for row in rows if row not in branches}

        mentioned = {refutation.goal, *(abs(literal) for conflict in conflicts for literal in conflict.literals)}
        mentioned.update(part for _, parts in self._opened.values() for part in parts)
        self._atoms = sorted(mentioned - self._opened.keys())
        self._numbers = {k: number for number, k in enumerate([*self._atoms, *sorted(self._opened)], 1)}
        self._shown: dict[int, str] = {}

    def _formula(self, literal: int) -> str:
        if literal < 0:
            return f"¬{self._formula(-literal)}"
        if literal not in self._shown:
            if literal in self._opened:
                op, parts = self._opened[literal]
                self._shown[literal] = f"({CONNECTIVES[op][0].format(*map(self._formula, parts))})"
            else:
                self._shown[literal] = f"p{literal}"
        return self._shown[literal]

    def _stated(self, conflict: Conflict) -> str:
        return " → ".join([*map(self._formula, conflict.literals), "False"])

    def _code(self, literal: int) -> int:
        return 2 * self._numbers[abs(literal)] + (literal < 0)

    def _learnt(self) -> list[Conflict]:
        """The conflicts that have chains, in order. The last has no literal, and each chain derives all that it uses.

        A settled literal is derived where it is used. If that is in several places, its negation is learnt first.
        """
        refutation = self._refutation
        steps: dict[int | Conflict, Conflict] = {}
        for item in (item for item in refutation.settled if item in self._needed):
            if isinstance(item, Conflict):
                steps[item] = item
            elif cause := refutation.reason[item]:
                steps[item] = Conflict([-item], chain=[(0, cause)])
        steps[0] = Conflict([], chain=[(0, refutation.last)])
        uses = Counter(literal for step in steps.values() for literal in step.outer_literals())
        kept = dict.fromkeys(step for item, step in steps.items() if isinstance(item, Conflict) or uses[item] != 1)

        def derivation(literal: int) -> list[Link]:
            step = steps[literal]
            _, cause = step.chain[-1]
            return [(literal, step)] if step in kept else [*derivations(step), (literal, cause)]

        def derivations(step: Conflict) -> list[Link]:
            return [link for literal in step.outer_literals() for link in derivation(literal)]

        for step in kept:
            step.chain[:0] = derivations(step)
        return list(kept)

    def _tables(self, premises: Sequence[Conflict]) -> list[str]:
        """The fields of a `Zeck.Refutation`."""
        learnt = self._learnt()
        places = {conflict: place for place, conflict in enumerate([*premises, *learnt])}
        if ROWS * (max(len(places), len(self._numbers)) + 1) > DIGIT:
            raise LeftOut("it has too many parts for Lean")

        def digit(literal: int, cause: Conflict) -> int:
            why = ROWS * places[cause] if cause in places else ROWS * self._numbers[cause.whole] + cause.row
            return (self._code(-literal) if literal else FALSE_FAILS) + DIGIT * why

        chains = [_numeral(starmap(digit, conflict.chain), DIGIT**2) for conflict in learnt]
        conflicts = [_numeral(map(self._code, conflict.literals)) for conflict in places]
        nodes = []
        for _, (op, parts) in sorted(self._opened.items()):
            nodes.append(_numeral([_OPS.index(op), *(self._numbers[part] for part in parts)]))
        counts = f"{len(premises)}, {len(places) - 1}"
        return [f"⟨{len(self._atoms)}, {_table(nodes)}⟩", counts, _table(conflicts), _table(chains)]

    def logic(self) -> Logic:
        refutation = self._refutation
        given = {conflict.literals[0] for conflict in self._given}
        facts = {fact: place for place, fact in enumerate(refutation.facts) if -fact in given}
        binders = [f"(h{fact} : {self._formula(fact)})" for fact in facts]
        conclusion = f": {self._formula(refutation.goal)} := Classical.byContradiction fun goal =>"

        loose = [k for k in self._atoms if k not in self._shown]
        proofs = {c: "goal" if c.literals[0] > 0 else f"(Zeck.given h{-c.literals[0]})" for c in self._given}
        for conflict in [*self._branches, *self._by_tactic]:
            proofs[conflict] = f"c{len(proofs)}"
            before = len(self._shown)
            binders.append(f"({proofs[conflict]} : {self._stated(conflict)})")
            if conflict.row:  # once Lean knows the `if`, it reads the condition and the branch off it
                read = set(list(self._shown)[before:]) - {conflict.whole}
                loose = [k for k in loose if k not in read]

        atoms = [f"p{k}" for k in self._atoms]
        lines = [f"{{{' '.join(atoms)} : Prop}}", *binders, conclusion]
        lines.append("Zeck.Refutation.sound ⟨" + ",\n    ".join(self._tables(list(proofs))) + "⟩")
        lines.append(f"  {_table(['False', *atoms])} Zeck.never (by decide +kernel)")
        lines.append("  " + " ".join(reversed(proofs.values())))
        tactics = [conflict.tactic for conflict in self._by_tactic]
        terms = {f"p{k}": refutation.terms[k] for k in loose}
        return Logic("\n  ".join(lines), list(facts.values()), self._branches, tactics, terms)


def as_logic(refutation: Refutation) -> Logic:
    return _Writer(refutation).logic()
