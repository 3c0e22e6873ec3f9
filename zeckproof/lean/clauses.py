"""Conflict-driven clause learning, which splits a large step into small facts of arithmetic and lists.

Lean's `grind` does not learn from a failed branch, so it drowns in a step with many cases. This search does learn. It
numbers the subformulas. A *literal* is such a number, negative for "is false". A *conflict* is a list of literals that
cannot all hold: the negation of a clause. If 3 stands for `p1 ∧ p2`, then [3, −1] is a conflict.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from zeckproof.kernel.terms import BOOL, Term
from zeckproof.lean.branches import Branching, branching
from zeckproof.lean.formulas import plain
from zeckproof.lean.parts import LeftOut

FEW_CONFLICTS = 20  # until there have been so many, the formulas are taken in the order in which they come
MOST_CONFLICTS = 5000

# For each connective, the signs of the whole and of its parts that conflict. Logic.lean has the same rows.
CONNECTIVES: dict[str, tuple[str, list[tuple[int, ...]]]] = {
    "not": ("¬{}", [(1, 1), (-1, -1)]),
    "and": ("{} ∧ {}", [(1, -1, 0), (1, 0, -1), (-1, 1, 1)]),
    "or": ("{} ∨ {}", [(-1, 1, 0), (-1, 0, 1), (1, -1, -1)]),
    "=>": ("{} → {}", [(-1, -1, 0), (-1, 0, 1), (1, 1, -1)]),
    "=": ("{} ↔ {}", [(1, 1, -1), (1, -1, 1), (-1, 1, 1), (-1, -1, -1)]),
    "ite": ("if {} then {} else {}", [(1, 1, -1, 0), (1, -1, 0, -1), (-1, 1, 1, 0), (-1, -1, 0, 1)]),
}


@dataclass(eq=False)
class Conflict:
    """It comes from a connective's `row`, from the theory by a `tactic`, from a `chain` of others, or is given."""

    literals: Sequence[int]
    row: int = 0  # counted from 1
    tactic: str = ""
    chain: list["Link"] = field(default_factory=list)

    @property
    def is_given(self) -> bool:
        return not (self.row or self.tactic or self.chain)

    @property
    def whole(self) -> int:
        """The formula that it is a row of."""
        return abs(self.literals[0])

    def outer_literals(self) -> list[int]:
        """Those that its chain uses, and neither assumes nor derives."""
        own = {abs(literal) for literal in self.literals} | {abs(literal) for literal, _ in self.chain}
        used = (literal for _, reason in self.chain for literal in reason.literals)
        return list(dict.fromkeys(literal for literal in used if abs(literal) not in own))


Link = tuple[int, Conflict]  # a literal, and the conflict that forces it. In place of a literal, 0 means False


# Given literals of atoms, some that conflict, if it finds any. Its second argument says that no more will come.
Theory = Callable[[list[int], bool], Conflict | None]


def is_connective(term: Term) -> bool:
    return term.op in CONNECTIVES and term.args[-1].sort == BOOL


class Refutation:
    """That the facts contradict the negation of the goal. Each of `splits` lists cases, to be tried one by one."""

    def __init__(self, facts: Sequence[Term], goal: Term, splits: Iterable[Iterable[Term]] = ()) -> None:
        self.atoms: dict[int, Term] = {}
        self.terms: dict[int, Term] = {}
        self.branchings: dict[int, Branching] = {}
        self._numbers: dict[Term, int] = {}
        self._lengths: dict[int, int] = {}
        self.parts: dict[int, tuple[str, list[int]]] = {}
        self._conflicts: dict[int, list[Conflict]] = defaultdict(list)  # by each literal in them
        self.reason: dict[int, Conflict | None] = {}  # the literals that hold now, and why
        self._level: dict[int, int] = {}
        self._trail: list[int] = []
        self._guesses: list[tuple[int, int]] = []  # the length of the trail at each, and of its justified beginning
        self._followed = self._justified = 0
        self.settled: list[int | Conflict] = []  # literals that rest on no guess, and learnt conflicts, in order
        self.goal = self._number(goal)
        self.facts = [self._number(fact) for fact in facts]
        self._splits = [[self._number(case) for case in cases] for cases in splits]
        self.last = Conflict(())

    def _number(self, term: Term) -> int:
        if term in self._numbers:
            return self._numbers[term]
        op, args, split = term.op, term.args, None
        if is_connective(term) and op != "ite":
            if op in ("and", "or") and len(args) > 2:
                args = (args[0], plain(op, *args[1:]))
        elif split := branching(term):
            op, args = "ite", split.parts
        else:
            args = ()
        parts = [self._number(a) for a in args]
        whole = self._numbers[term] = len(self._numbers) + 1
        self.terms[whole] = term
        self._lengths[whole] = 1 + sum(self._lengths[part] for part in parts)
        if split:
            self.branchings[whole] = split
        if parts:
            self.parts[whole] = op, parts
            for row, signs in enumerate(CONNECTIVES[op][1], 1):
                self._add(Conflict([s * part for s, part in zip(signs, [whole, *parts], strict=True) if s], row=row))
        else:
            self.atoms[whole] = term
        return whole

    def _add(self, conflict: Conflict) -> None:
        for literal in dict.fromkeys(conflict.literals):
            self._conflicts[literal].append(conflict)

    def _assume(self, literal: int, reason: Conflict | None) -> None:
        self.reason[literal], self._level[literal] = reason, len(self._guesses)
        self._trail.append(literal)
        if not self._guesses:
            self.settled.append(literal)

    def _apply(self, conflict: Conflict) -> bool:
        """If all but one of its literals hold, that one fails. True if they all hold."""
        other = 0
        for literal in conflict.literals:
            if literal not in self.reason:
                if other not in (0, literal) or -literal in self.reason:
                    return False
                other = literal
        if other:
            self._assume(-other, conflict)
        return not other

    def _propagate(self) -> Conflict | None:
        while self._followed < len(self._trail):
            self._followed += 1
            for conflict in self._conflicts[self._trail[self._followed - 1]]:
                if self._apply(conflict):
                    return conflict
        return None

    def _is_open(self, literal: int) -> bool:
        """Whether the value of this formula is not yet explained by its parts."""
        op, parts = self.parts.get(abs(literal), ("", []))
        unknown = [p for p in parts if p not in self.reason and -p not in self.reason]
        return bool(unknown) and (unknown == parts or (op == "ite" and unknown[0] == parts[0]))

    def _next_case(self) -> int | None:
        undecided = (cases for cases in self._splits if not any(case in self.reason for case in cases))
        return next((case for cases in undecided for case in cases if -case not in self.reason), None)

    def _guess(self, *, longest: bool) -> int | None:
        """A value for a part of the first open formula, or of the longest.

        In a step about a game's moves, the longest says that one of the rules applies. Taking it first splits the step
        by its rules. Guessing first which of the facts about each rule apply takes time exponential in their number.
        """
        while self._justified < len(self._trail) and not self._is_open(self._trail[self._justified]):
            self._justified += 1
        if self._justified == len(self._trail):
            return None
        chosen = abs(self._trail[self._justified])
        if longest:
            waiting = filter(self._is_open, self._trail[self._justified :])
            chosen = max(map(abs, waiting), key=self._lengths.__getitem__)
        op, parts = self.parts[chosen]
        return -parts[0] if op in ("and", "=>") else parts[0]

    def _learn(self, conflict: Conflict) -> None:
        """Trace the conflict back to one literal of its last guess, and take back the guesses that played no part."""
        level = max(self._level[literal] for literal in conflict.literals)
        literals, chain = set(conflict.literals), [(0, conflict)]
        for literal in reversed(self._trail):
            if literal in literals and self._level[literal] == level:
                if sum(self._level[other] == level for other in literals) == 1:
                    break
                reason = self.reason[literal]
                assert reason is not None
                chain.insert(0, (literal, reason))
                literals = (literals | set(reason.literals)) - {literal, -literal}
        if len(chain) > 1:
            conflict = Conflict(sorted(x for x in literals if self._level[x]), chain=chain)
            self._add(conflict)
            self.settled.append(conflict)
        keep = max((self._level[x] for x in conflict.literals if self._level[x] < level), default=0)
        self._followed, self._justified = self._guesses[keep]
        for literal in self._trail[self._followed :]:
            del self.reason[literal]
        del self._trail[self._followed :], self._guesses[keep:]
        self._apply(conflict)

    def search(self, theory: Theory, known: Sequence[Conflict]) -> None:
        given = [Conflict([self.goal]), *(Conflict([-fact]) for fact in self.facts), *known]
        for each in given:
            self._add(each)
        conflict = next((each for each in given if self._apply(each)), None)
        for count in range(MOST_CONFLICTS):
            while not (conflict := conflict or self._propagate()):
                guess = self._next_case() or self._guess(longest=count >= FEW_CONFLICTS)
                if conflict := theory([x for x in self._trail if abs(x) in self.atoms], guess is None):
                    self._add(conflict)
                elif guess is None:
                    raise LeftOut("the export found no argument for it that Lean can follow")
                else:
                    self._guesses.append((len(self._trail), self._justified))
                    self._assume(guess, None)
            if not any(self._level[literal] for literal in conflict.literals):
                self.last = conflict
                return
            self._learn(conflict)
            conflict = None
        raise LeftOut(f"it falls into more than {MOST_CONFLICTS:,} cases")

    def needed(self) -> dict[int | Conflict, None]:
        """The settled literals and the conflicts that the contradiction rests on."""
        needed: dict[int | Conflict, None] = {}
        waiting: list[int | Conflict] = [self.last, *self.last.literals]
        while waiting:
            if (item := waiting.pop()) in needed:
                continue
            needed[item] = None
            if isinstance(item, int):
                reason = self.reason[item]
                assert reason is not None
                waiting += [reason, *(x for x in reason.literals if x != -item)]
            else:
                waiting += [reason for _, reason in item.chain]
                waiting += item.outer_literals()
        return needed
