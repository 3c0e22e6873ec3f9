"""Splitting a large step into small facts of arithmetic and lists, and a proof by logic alone that joins them.

Lean's `grind` does not learn from a failed branch, so it drowns in a step with many cases. This is a search that does
learn. It numbers the subformulas. A literal is such a number, negative for "is false", and a clash is a list of
literals that cannot all hold.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from zeckproof.kernel.terms import BOOL, Term
from zeckproof.lean.formulas import plain
from zeckproof.lean.names import subscript
from zeckproof.lean.parts import LeftOut

MOST_CLASHES = 2000  # Lean's time grows with their square

# For each connective, the signs of the whole and of its parts that clash. Library.lean has a lemma for each row.
_CONNECTIVES: dict[str, tuple[str, str, list[tuple[int, ...]]]] = {
    "not": ("¬{}", "not", [(1, 1), (-1, -1)]),
    "and": ("{} ∧ {}", "and", [(1, -1, 0), (1, 0, -1), (-1, 1, 1)]),
    "or": ("{} ∨ {}", "or", [(-1, 1, 0), (-1, 0, 1), (1, -1, -1)]),
    "=>": ("{} → {}", "imp", [(-1, -1, 0), (-1, 0, 1), (1, 1, -1)]),
    "=": ("{} ↔ {}", "iff", [(1, 1, -1), (1, -1, 1), (-1, 1, 1), (-1, -1, -1)]),
    "ite": ("if {} then {} else {}", "ite", [(1, 1, -1, 0), (1, -1, 0, -1), (-1, 1, 1, 0), (-1, -1, 0, 1)]),
}


@dataclass(eq=False)
class Clash:
    """It comes from a connective's `lemma`, from the theory by a `tactic`, from a `chain` of others, or is given."""

    literals: Sequence[int]
    lemma: str = ""
    tactic: str = ""
    chain: list[tuple[int, "Clash"]] = field(default_factory=list)  # each literal with its reason; 0 stands for False


class Logic(NamedTuple):
    """A theorem about propositions, and how to apply it."""

    text: str  # from its binders on
    facts: list[int]  # the places of the facts that it takes
    tactics: list[str]  # one for each of its other premises
    loose: dict[str, Term]  # the atoms that Lean cannot read off those facts and the goal


# Given literals of atoms, some that clash, if it finds any. Its second argument says that no more will come.
Theory = Callable[[list[int], bool], Clash | None]


def is_connective(term: Term) -> bool:
    return term.op in _CONNECTIVES and term.args[-1].sort == BOOL


class Refutation:
    """That the facts contradict the negation of the goal."""

    def __init__(self, facts: Sequence[Term], goal: Term) -> None:
        self.atoms: dict[int, Term] = {}
        self._numbers: dict[Term, int] = {}
        self._parts: dict[int, tuple[str, list[int]]] = {}
        self._clashes: dict[int, list[Clash]] = defaultdict(list)  # by each literal in them
        self._reason: dict[int, Clash | None] = {}  # the literals that hold now, and why
        self._level: dict[int, int] = {}
        self._trail: list[int] = []
        self._guesses: list[tuple[int, int]] = []  # the length of the trail at each, and of its justified beginning
        self._followed = self._justified = 0
        self._settled: list[int | Clash] = []  # literals that rest on no guess, and learnt clashes, in order
        self._goal = self._number(goal)
        self._facts = [self._number(fact) for fact in facts]
        self._last = Clash(())

    def _number(self, term: Term) -> int:
        if term not in self._numbers:
            if is_connective(term):
                args = term.args
                if term.op in ("and", "or") and len(args) > 2:
                    args = (args[0], plain(term.op, *args[1:]))
                parts = [self._number(a) for a in args]
                whole = self._numbers[term] = len(self._numbers) + 1
                self._parts[whole] = term.op, parts
                _, name, rows = _CONNECTIVES[term.op]
                for k, signs in enumerate(rows, 1):
                    literals = [sign * part for sign, part in zip(signs, [whole, *parts], strict=True) if sign]
                    self._add(Clash(literals, lemma=f"Zeck.{name}{subscript(k)}"))
            else:
                self._numbers[term] = len(self._numbers) + 1
                self.atoms[self._numbers[term]] = term
        return self._numbers[term]

    def _add(self, clash: Clash) -> None:
        for literal in dict.fromkeys(clash.literals):
            self._clashes[literal].append(clash)

    def _assume(self, literal: int, reason: Clash | None) -> None:
        self._reason[literal], self._level[literal] = reason, len(self._guesses)
        self._trail.append(literal)
        if not self._guesses:
            self._settled.append(literal)

    def _apply(self, clash: Clash) -> bool:
        """If all but one of its literals hold, that one fails. True if they all hold."""
        other = 0
        for literal in clash.literals:
            if literal not in self._reason:
                if other not in (0, literal) or -literal in self._reason:
                    return False
                other = literal
        if other:
            self._assume(-other, clash)
        return not other

    def _propagate(self) -> Clash | None:
        while self._followed < len(self._trail):
            self._followed += 1
            for clash in self._clashes[self._trail[self._followed - 1]]:
                if self._apply(clash):
                    return clash
        return None

    def _guess(self) -> int | None:
        """A value for a part of the first formula whose own value is not yet explained by its parts."""
        while self._justified < len(self._trail):
            op, parts = self._parts.get(abs(self._trail[self._justified]), ("", []))
            unknown = [p for p in parts if p not in self._reason and -p not in self._reason]
            if unknown and (unknown == parts or (op == "ite" and unknown[0] == parts[0])):
                return -parts[0] if op in ("and", "=>") else parts[0]
            self._justified += 1
        return None

    def _learn(self, clash: Clash) -> None:
        """Trace the clash back to one literal of its last guess, and take back the guesses that played no part."""
        level = max(self._level[literal] for literal in clash.literals)
        literals, chain = set(clash.literals), [(0, clash)]
        for literal in reversed(self._trail):
            if literal in literals and self._level[literal] == level:
                if sum(self._level[other] == level for other in literals) == 1:
                    break
                reason = self._reason[literal]
                assert reason is not None
                chain.insert(0, (literal, reason))
                literals = (literals | set(reason.literals)) - {literal, -literal}
        if len(chain) > 1:
            clash = Clash(sorted(x for x in literals if self._level[x]), chain=chain)
            self._add(clash)
            self._settled.append(clash)
        keep = max((self._level[x] for x in clash.literals if self._level[x] < level), default=0)
        self._followed, self._justified = self._guesses[keep]
        for literal in self._trail[self._followed :]:
            del self._reason[literal]
        del self._trail[self._followed :], self._guesses[keep:]
        self._apply(clash)

    def search(self, theory: Theory, known: Sequence[Clash]) -> None:
        given = [Clash([self._goal]), *(Clash([-fact]) for fact in self._facts), *known]
        for each in given:
            self._add(each)
        clash = next((each for each in given if self._apply(each)), None)
        for _ in range(MOST_CLASHES):
            while not (clash := clash or self._propagate()):
                guess = self._guess()
                if clash := theory([x for x in self._trail if abs(x) in self.atoms], guess is None):
                    self._add(clash)
                elif guess is None:
                    raise LeftOut("the export found no argument for it that Lean can follow")
                else:
                    self._guesses.append((len(self._trail), self._justified))
                    self._assume(guess, None)
            if not any(self._level[literal] for literal in clash.literals):
                self._last = clash
                return
            self._learn(clash)
            clash = None
        raise LeftOut(f"it falls into more than {MOST_CLASHES:,} cases")

    def _needed(self) -> dict[int | Clash, None]:
        """The settled literals and the clashes that the contradiction rests on."""
        needed: dict[int | Clash, None] = {}
        waiting: list[int | Clash] = [self._last, *self._last.literals]
        while waiting:
            if (item := waiting.pop()) in needed:
                continue
            needed[item] = None
            if isinstance(item, int):
                reason = self._reason[item]
                assert reason is not None
                waiting += [reason, *(x for x in reason.literals if x != -item)]
            else:
                local = {abs(x) for x in [*item.literals, *(x for x, _ in item.chain)]}
                for _, reason in item.chain:
                    waiting += [reason, *(x for x in reason.literals if abs(x) not in local)]
        return needed

    def written(self) -> Logic:
        needed, shown = self._needed(), dict[int, str]()

        def formula(literal: int) -> str:
            if literal < 0:
                return f"¬{formula(-literal)}"
            if literal not in shown:
                op, parts = self._parts.get(literal, ("", []))
                shown[literal] = f"({_CONNECTIVES[op][0].format(*map(formula, parts))})" if op else f"p{literal}"
            return shown[literal]

        def stated(clash: Clash) -> str:
            return " → ".join([*map(formula, clash.literals), "False"])

        clashes = [item for item in needed if isinstance(item, Clash)]
        names = {clash: clash.lemma or f"c{k}" for k, clash in enumerate(clashes)}
        given = {c.literals[0] for c in clashes if not (c.lemma or c.tactic or c.chain)}

        # Lean's time grows with the square of the number of `have`s, so a literal used once is proved where it is used.
        links = [(x, self._reason[x] or self._last) for x in needed if isinstance(x, int)] + [(0, self._last)]
        uses = Counter(y for x, reason in links for y in reason.literals if y != -x)
        for clash in clashes:
            local = {abs(x) for x in [*clash.literals, *(x for x, _ in clash.chain)]}
            uses.update(y for _, reason in clash.chain for y in reason.literals if abs(y) not in local)

        def derive(literal: int, reason: Clash, uses: Counter[int], proofs: dict[int, tuple[str, str]]) -> str:
            """`proofs` has each literal's proof for a place whose type is known, and for one whose type is not."""
            x = f"x{abs(literal)}"
            if not (reason.lemma or reason.tactic or reason.chain):
                (only,) = reason.literals
                fact = "goal" if only > 0 else f"h{-only}"
                proofs[literal] = fact, fact
                return (
                    ""
                    if literal
                    else f"absurd {proofs[only][1]} {fact}"
                    if only > 0
                    else f"absurd {fact} {proofs[only][0]}"
                )
            arguments = (
                x if y == -literal else proofs[y][bool(reason.lemma) and not k] for k, y in enumerate(reason.literals)
            )
            refuted = " ".join([names[reason], *arguments])
            if not literal:
                return refuted
            binder = f"({x} : {formula(-literal)})" if reason.lemma and reason.literals[0] == -literal else x
            short, full = (f"({'Zeck.indeed ' * (literal > 0)}fun {b} => {refuted})" for b in (x, binder))
            proofs[literal] = (short, full) if uses[literal] == 1 else (x, x)
            return "" if uses[literal] == 1 else f"have {x} := {full}; "

        lines, proofs = [], dict[int, tuple[str, str]]()
        for item in self._settled:
            if item in needed:
                if isinstance(item, Clash):
                    within = proofs | {x: (f"x{abs(x)}",) * 2 for x in item.literals}
                    counted = Counter(y for x, reason in item.chain for y in reason.literals if y != -x)
                    body = "".join(derive(x, reason, counted, within) for x, reason in item.chain)
                    binders = " ".join(f"x{abs(x)}" for x in item.literals)
                    lines.append(f"have {names[item]} : {stated(item)} := (fun {binders} => {body});")
                else:
                    lines.append(derive(item, self._reason[item] or self._last, uses, proofs).strip())
        lines = [*filter(None, lines), derive(0, self._last, uses, proofs)]
        facts = {fact: k for k, fact in enumerate(self._facts) if -fact in given}
        mentioned = dict(shown)
        shown.clear()
        premises = [f"(h{fact} : {formula(fact)})" for fact in facts]
        formula(self._goal)
        fixed = set(shown)
        premises += [f"({names[c]} : {stated(c)})" for c in clashes if c.tactic]
        shown |= mentioned
        conclusion = f": {formula(self._goal)} := Classical.byContradiction fun goal =>"
        atoms = f"{{{' '.join(f'p{k}' for k in sorted(shown) if k in self.atoms)} : Prop}}"
        conditions = (parts[0] for k, (op, parts) in self._parts.items() if op == "ite" and k in shown)
        atoms += "".join(f" {{d{k} : Decidable {formula(k)}}}" for k in dict.fromkeys(conditions))
        text = "\n  ".join([atoms, *premises, conclusion, *lines])
        loose = {f"p{k}": self.atoms[k] for k in shown if k in self.atoms and k not in fixed}
        return Logic(text, list(facts.values()), [c.tactic for c in clashes if c.tactic], loose)
