"""One step of the kernel as a Lean proof: a goal that follows from some facts by arithmetic and logic."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from zeckproof.kernel import solvers
from zeckproof.kernel.smtlib import Script
from zeckproof.kernel.terms import BOOL, REAL, Term, implies, lift, subterms, variable
from zeckproof.lean.arithmetic import Linear, simplified
from zeckproof.lean.cases import ranging, values_to_try
from zeckproof.lean.clauses import Conflict, Refutation, is_connective
from zeckproof.lean.formulas import Scope, plain, put
from zeckproof.lean.names import subscript
from zeckproof.lean.parts import LeftOut
from zeckproof.lean.resolution import as_logic

FEW_ATOMS = 14  # a step with no more goes to `grind` whole
MOST_WORK = 500_000_000  # z3's own count of its steps, in splitting one step of the kernel


class Fact(NamedTuple):
    formula: Term
    proof: str
    arguments: tuple[Term, ...] = ()  # the terms in the proof


class Cores:
    """Which of some formulas contradict each other, by z3. They are numbered, and −k is the negation of k."""

    def __init__(self, formulas: dict[int, Term], *, least: bool = True) -> None:
        import z3

        marks = {k: variable(f"mark {k}", BOOL) for k in formulas}
        script = Script([plain("=", marks[k], formula) for k, formula in formulas.items()])
        self._solver = solvers.z3_solver(str(script), incremental=True)
        self._solver.set("core.minimize", least)
        self._marks: dict[int, Any] = {k: z3.Bool(script.names[mark], self._solver.ctx) for k, mark in marks.items()}
        self._marks |= {-k: z3.Not(mark) for k, mark in self._marks.items()}
        self._numbers = {mark.get_id(): k for k, mark in self._marks.items()}

    def _conflict(self, literals: Sequence[int]) -> bool | None:
        import z3

        # Solver.check converts each assumption anew, which would take most of the time.
        assumed = (z3.Ast * len(literals))(*(self._marks[k].ast for k in literals))
        answer = z3.Z3_solver_check_assumptions(self._solver.ctx.ref(), self._solver.solver, len(literals), assumed)
        return {z3.Z3_L_FALSE: True, z3.Z3_L_TRUE: False}.get(answer)

    def __call__(self, literals: Sequence[int]) -> list[int] | None:
        if not self._conflict(literals):
            return None
        return sorted(self._numbers[mark.get_id()] for mark in self._solver.unsat_core())

    def implied(self, literals: Sequence[int], wanted: Iterable[int]) -> Iterator[int]:
        """Those of the wanted that follow. Values that make one of them false often do so for many others."""
        import z3

        waiting = list(wanted)
        while waiting:
            if conflict := self._conflict([*literals, -(k := waiting.pop())]):
                yield k
            elif conflict is False:
                model = self._solver.model()
                waiting = [k for k in waiting if not z3.is_false(model[self._marks[k]])]

    @property
    def work(self) -> int:
        return int(self._solver.statistics().get_key_value("rlimit count"))


class _HiddenCases(Exception):
    def __init__(self, term: Term) -> None:
        self.term = term


class _Theory:
    def __init__(self, atoms: dict[int, Term], scope: Scope, split_on: Container[Term]) -> None:
        self._split_on = split_on
        self._atoms = atoms
        self._scope = scope
        self._linear = Linear()
        self._seen = {k: self._linear(atom) for k, atom in atoms.items()}
        self._cores = Cores(self._seen)
        self._consistent = set[int]()

    def known(self) -> list[Conflict]:
        """Atoms that the kernel simplifies to true or false, or to each other."""
        first: dict[Term, int] = {}
        conflicts = []
        for k, atom in self._atoms.items():
            if (short := simplified(atom)).op == "const":
                conflicts.append(Conflict([-k if short.label else k], tactic="zeck_plain"))
            elif (other := first.setdefault(short, k)) != k:
                conflicts += [Conflict([sign * k, -sign * other], tactic=self._tactic([k])) for sign in (1, -1)]
        return conflicts

    def __call__(self, literals: list[int], last: bool) -> Conflict | None:
        if not self._consistent.issuperset(literals):
            if core := self._cores(literals):
                if self._cores.work > MOST_WORK:
                    raise LeftOut("it is too large to split into pieces for Lean")
                for term in ranging([self._atoms[abs(k)] for k in core]):
                    if term not in self._split_on:
                        raise _HiddenCases(term)
                return Conflict(core, tactic=self._tactic(core))
            self._consistent = set(literals)
        if not (last and self._linear.weakened):
            return None
        return self._with_hints(literals, Linear(wary=True)) or self._with_hints(literals, self._linear)

    def _tactic(self, literals: Sequence[int]) -> str:
        terms = subterms(*(self._atoms[abs(k)] for k in literals))
        cases = "".join(f"have := {self._scope.applied('Classical.em', [atom])}; " for atom in _in_arguments(terms))
        if any(t.sort == REAL for t in terms):
            # `grind` does not see that two inequalities make two real arguments equal.
            calls = combinations((t for t in terms if t.op == "call"), 2)
            pairs = [p for s, t in calls if s.label is t.label for p in zip(s.args, t.args, strict=True)]
            pairs = [(a, b) for a, b in pairs if a.sort == REAL and a is not b]
            hints = "".join(f"have := Zeck.compared {' '.join(map(self._scope.typed, pair))}; " for pair in pairs)
            return f"{cases}first | zeck_reals | ({hints}zeck_reals)" if hints else f"{cases}zeck_reals"
        taken_apart = any(t.op == "head" for t in terms) and any(t.op == "=" and t.args[0].sort.item for t in terms)
        return cases + ("zeck_lists" if taken_apart else "zeck_close")

    def _with_hints(self, literals: list[int], linear: Linear) -> Conflict | None:
        known = {abs(k): linear(self._atoms[abs(k)]) for k in literals}
        first = max(self._atoms) + 1

        def implied(formulas: list[Term]) -> set[Term]:
            numbered = dict(enumerate(dict.fromkeys(formulas), first))
            cores = Cores(known | {k: linear(formula) for k, formula in numbered.items()}, least=False)
            return {numbered[k] for k in cores.implied(literals, numbered)}

        facts = [simplified(self._atoms[k] if k > 0 else ~self._atoms[-k]) for k in literals]
        for hints in linear.hints(facts, implied):
            numbered = dict(enumerate(hints, first))
            cores = Cores(known | {k: linear(implies(h.premise, h.conclusion)) for k, h in numbered.items()})
            if core := cores([*literals, *numbered]):
                for k in reversed(core):
                    core = (k in core and cores([other for other in core if other != k])) or core
                used = [numbered[k] for k in core if k in numbered]
                core = [k for k in core if k not in numbered]
                haves = [f"have := {h.lemma} {' '.join(map(self._scope.typed, h.arguments))}" for h in used]
                real = any(t.sort == REAL for t in subterms(*(h.conclusion for h in used)))
                return Conflict(core, tactic="; ".join([*haves, "zeck_reals" if real else self._tactic(core)]))
        return None


def follows(name: str, goal: Term, facts: Sequence[Fact], scope: Scope, hide: str = "") -> tuple[str, list[str]]:
    """A theorem of logic to declare first, if one is needed, and the tactics. `hide` is a hypothesis for all values."""
    terms = subterms(goal, *(fact.formula for fact in facts))
    facts = [*facts, *(_root(t, scope) for t in terms if t.op == "sqrt")]
    clear = [f"clear {hide}"] if hide else []
    linear = Linear()
    for term in terms:
        linear(term)
    if linear.weakened:  # hints are found for one branch of an `if` at a time
        conditions = dict.fromkeys(t.args[0] for t in terms if t.op == "ite" and t.sort != BOOL)
        facts += [Fact(plain("or", c, plain("not", c)), scope.applied("Classical.em", [c])) for c in conditions]
    atoms = Refutation([fact.formula for fact in facts], goal).atoms
    delicate = linear.weakened or _in_arguments(terms) or any(t.sort == REAL for t in terms)
    if len(atoms) <= FEW_ATOMS and not delicate:
        return "", [*(f"have := {fact.proof}" for fact in facts), *clear, "zeck_close"]
    refutation = _refuted([fact.formula for fact in facts], goal, scope)
    logic, used, branches, tactics, loose = as_logic(refutation)
    arguments = [f"({p} := {scope(atom)})" for p, atom in loose.items()]
    arguments += [f"({facts[k].proof})" for k in used]
    for row in branches:
        around, hole, _ = refutation.branchings[row.whole]
        arguments.append(f"(Zeck.ite{subscript(row.row)} fun{scope.binders([hole])} => {scope(around)})")
    arguments += ["?_"] * len(tactics)
    lines = [" ".join([f"refine {name}", *arguments]), *(f"· {'; '.join([*clear, t])}" for t in tactics)]
    return f"theorem {name} {logic}\n", lines


def _refuted(facts: Sequence[Term], goal: Term, scope: Scope) -> Refutation:
    """The search starts again whenever a conflict shows that some integer is better tried value by value."""
    values: dict[Term, list[int]] = {}
    while True:
        splits = [[plain("=", term, lift(value)) for value in tried] for term, tried in values.items()]
        refutation = Refutation(facts, goal, splits)
        theory = _Theory(refutation.atoms, scope, values)
        try:
            refutation.search(theory, theory.known())
        except _HiddenCases as hidden:
            values[hidden.term] = values_to_try(hidden.term, [*facts, goal])
        else:
            return refutation


def _in_arguments(terms: Sequence[Term]) -> list[Term]:
    """The atoms of the formulas that are passed to functions. `grind` does not try their two values unless told to."""
    arguments = [argument for term in terms if term.op in ("call", "cons") for argument in term.args]
    passed = subterms(*(argument for argument in arguments if argument.sort == BOOL))
    return [t for t in passed if t.sort == BOOL and t.op != "const" and not is_connective(t)]


def _root(root: Term, scope: Scope) -> Fact:
    x = variable("x", REAL)
    y = plain("sqrt", x, like=root)
    says = plain("=>", x >= 0, (y >= 0) & (y * y == x))
    return Fact(put(says, {x: root.args[0]}), scope.applied("Reals.root", root.args))
