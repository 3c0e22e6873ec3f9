"""A refutation that `clauses.py` found, as a Lean theorem of pure logic, with a premise for each fact of arithmetic."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from zeckproof.kernel.terms import Term
from zeckproof.lean.clauses import CONNECTIVES, Conflict, Refutation

FALSE = 0  # in place of a literal: the contradiction itself


class Logic(NamedTuple):
    """A theorem about propositions, and how to apply it."""

    text: str  # from its binders on
    facts: list[int]  # the places of the facts that it takes
    tactics: list[str]  # one for each of its other premises
    loose: dict[str, Term]  # the atoms that Lean cannot read off those facts and the goal


class _Proof(NamedTuple):
    """Of one literal."""

    untyped: str  # for a place whose type Lean knows
    typed: str


Link = tuple[int, Conflict]  # a literal, and the conflict that forces it


def _uses(links: Iterable[Link]) -> Counter[int]:
    return Counter(used for literal, reason in links for used in reason.literals if used != -literal)


class _Writer:
    def __init__(self, refutation: Refutation) -> None:
        self._refutation = refutation
        self._needed = refutation.needed()
        self._conflicts = [item for item in self._needed if isinstance(item, Conflict)]
        self._names = {conflict: conflict.lemma or f"c{k}" for k, conflict in enumerate(self._conflicts)}
        self._shown: dict[int, str] = {}

    def _formula(self, literal: int) -> str:
        if literal < 0:
            return f"¬{self._formula(-literal)}"
        if literal not in self._shown:
            if literal in self._refutation.parts:
                op, parts = self._refutation.parts[literal]
                self._shown[literal] = f"({CONNECTIVES[op][0].format(*map(self._formula, parts))})"
            else:
                self._shown[literal] = f"p{literal}"
        return self._shown[literal]

    def _stated(self, conflict: Conflict) -> str:
        return " → ".join([*map(self._formula, conflict.literals), "False"])

    def _link(self, literal: int) -> Link:
        return literal, self._refutation.reason[literal] or self._refutation.last

    def _derive(self, link: Link, uses: Counter[int], proofs: dict[int, _Proof]) -> str:
        """The text that this link needs, if any. The literal's proof goes into `proofs`."""
        literal, reason = link
        if reason.is_given:
            (only,) = reason.literals
            fact = "goal" if only > 0 else f"h{-only}"
            if literal != FALSE:
                proofs[literal] = _Proof(fact, fact)
                return ""
            if only > 0:
                return f"absurd {proofs[only].typed} {fact}"
            return f"absurd {fact} {proofs[only].untyped}"

        name = f"x{abs(literal)}"
        arguments = []
        for place, used in enumerate(reason.literals):
            if used == -literal:
                arguments.append(name)
            elif reason.lemma and place == 0:  # Lean reads the connective's parts off this one
                arguments.append(proofs[used].typed)
            else:
                arguments.append(proofs[used].untyped)
        refuted = " ".join([self._names[reason], *arguments])
        if literal == FALSE:
            return refuted

        binder = name
        if reason.lemma and reason.literals[0] == -literal:
            binder = f"({name} : {self._formula(-literal)})"
        opening = "Zeck.indeed fun" if literal > 0 else "fun"
        proof = _Proof(f"({opening} {name} => {refuted})", f"({opening} {binder} => {refuted})")
        # Lean's time grows with the square of the number of `have`s, so a literal used once is proved where it is used.
        if uses[literal] == 1:
            proofs[literal] = proof
            return ""
        proofs[literal] = _Proof(name, name)
        return f"have {name} := {proof.typed}; "

    def _learnt(self, conflict: Conflict, proofs: dict[int, _Proof]) -> str:
        binders = [f"x{abs(literal)}" for literal in conflict.literals]
        within = proofs | {literal: _Proof(x, x) for literal, x in zip(conflict.literals, binders, strict=True)}
        uses = _uses(conflict.chain)
        body = "".join(self._derive(link, uses, within) for link in conflict.chain)
        return f"have {self._names[conflict]} : {self._stated(conflict)} := (fun {' '.join(binders)} => {body});"

    def _lines(self) -> list[str]:
        last = (FALSE, self._refutation.last)
        uses = _uses([*(self._link(item) for item in self._needed if isinstance(item, int)), last])
        for conflict in self._conflicts:
            uses.update(conflict.outer_literals())
        lines = []
        proofs: dict[int, _Proof] = {}
        for item in self._refutation.settled:
            if item not in self._needed:
                continue
            if isinstance(item, Conflict):
                lines.append(self._learnt(item, proofs))
            else:
                lines.append(self._derive(self._link(item), uses, proofs).strip())
        return [*filter(None, lines), self._derive(last, uses, proofs)]

    def _binders(self) -> str:
        """Of the atoms that have been mentioned."""
        atoms = " ".join(f"p{k}" for k in sorted(self._shown) if k in self._refutation.atoms)
        branching = [parts for k, (op, parts) in self._refutation.parts.items() if op == "ite" and k in self._shown]
        conditions = dict.fromkeys(parts[0] for parts in branching)
        return f"{{{atoms} : Prop}}" + "".join(f" {{d{k} : Decidable {self._formula(k)}}}" for k in conditions)

    def logic(self) -> Logic:
        refutation = self._refutation
        given = {conflict.literals[0] for conflict in self._conflicts if conflict.is_given}
        facts = {fact: place for place, fact in enumerate(refutation.facts) if -fact in given}
        premises = [f"(h{fact} : {self._formula(fact)})" for fact in facts]
        conclusion = f": {self._formula(refutation.goal)} := Classical.byContradiction fun goal =>"
        inferred = set(self._shown)  # Lean reads these off the facts and the goal

        by_tactic = [conflict for conflict in self._conflicts if conflict.tactic]
        premises += [f"({self._names[conflict]} : {self._stated(conflict)})" for conflict in by_tactic]
        lines = self._lines()
        text = "\n  ".join([self._binders(), *premises, conclusion, *lines])
        loose = {f"p{k}": refutation.atoms[k] for k in self._shown if k in refutation.atoms and k not in inferred}
        return Logic(text, list(facts.values()), [conflict.tactic for conflict in by_tactic], loose)


def as_logic(refutation: Refutation) -> Logic:
    return _Writer(refutation).logic()
