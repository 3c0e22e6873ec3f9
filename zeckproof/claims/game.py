"""A game by rules, as a spec holds it: a spec that refers to an immutable `Rewriting`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Literal, Unpack, cast

from zeckproof.claims.checks.conservation import Conservation
from zeckproof.claims.checks.final_position import FinalPosition
from zeckproof.claims.checks.guards import GuardsCanHold
from zeckproof.claims.checks.outdated import without
from zeckproof.claims.checks.proofs import Proof
from zeckproof.claims.checks.replays import replay
from zeckproof.claims.checks.termination import Termination
from zeckproof.claims.findings import Check, Outcome, Verdict, read_expectation
from zeckproof.claims.spec import About, Grounds, Spec
from zeckproof.claims.study import QUESTIONS, Found, Open, Study
from zeckproof.claims.verdicts import Claim
from zeckproof.errors import SpecError, in_built_in_spec
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rewriting import Move, Rewriting
from zeckproof.games.rules import Position, Rule
from zeckproof.games.strategies import Priority, Strategy
from zeckproof.kernel.closures import steady
from zeckproof.kernel.notation import show
from zeckproof.kernel.terms import INT, TRUE, Like, Term
from zeckproof.kernel.theorems import NotProved
from zeckproof.kernel.values import Listed, integer
from zeckproof.prover import reach
from zeckproof.prover.endings import ending_of
from zeckproof.prover.invariants import bounds, counts_down, keeps
from zeckproof.prover.lemmas import Hint, Lemma
from zeckproof.prover.losing.fitting import Table
from zeckproof.prover.losing.search import table_hints
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.lists import P, n
from zeckproof.semantics.multisets import only
from zeckproof.semantics.starts import start_of
from zeckproof.semantics.statements import bound_in, filled, formula, lost_exactly, no_game_longer, throughout
from zeckproof.semantics.strategies import all_moves
from zeckproof.solve.counting.longest import longest_by_counts
from zeckproof.solve.shortcuts import Shortcut
from zeckproof.solve.solvable import Solvable

Size = Callable[[Term], Like]

STANDARD = {
    "conserves-value": "Every move keeps the total value, and every index stays at least 1.",
    "terminates": "Every game ends, from any position.",
    "final-position": "All games from one start end in the same position.",
}


class Game(Spec, Solvable[Position, Move]):
    """Rules on the terms of a recurrence.

    Wherever a method takes `start`, that is n, or a tuple of indices, or values as text such as "1 1 2 5".
    """

    def __init__(
        self,
        name: str,
        sequence: Recurrence,
        *,
        rules: Sequence[Rule],
        ordered: bool = True,
        start: Callable[[int], Sequence[int]] | None = None,
        modulo: int | None = None,
    ) -> None:
        listed = tuple(rules) if isinstance(rules, Sequence | Iterator) else (rules,)
        Spec.__init__(self, name)
        modulo = 0 if modulo is None else integer(modulo, "modulo=", least=2)
        Solvable.__init__(self, Rewriting(sequence, listed, bool(ordered), steady(start), modulo))
        self._monovariants: list[tuple[str, Lemma]] = []
        self._expected: dict[str, Verdict] = {}
        self._studied = False

    @property
    def rewriting(self) -> Rewriting:
        return cast(Rewriting, self.playable)

    @property
    def sequence(self) -> Recurrence:
        return self.rewriting.sequence

    @property
    def rules(self) -> tuple[Rule, ...]:
        return self.rewriting.rules

    @property
    def ordered(self) -> bool:
        return self.rewriting.ordered

    @property
    def starts_from_ones(self) -> bool:
        return self.rewriting.starts is None

    def value(self, start: Any) -> int:
        return self.rewriting.value(self.position(start))

    def moves(self, start: Any) -> list[Move]:
        """Every way to apply a rule. Two of them may reach the same position."""
        return Listed(map(self.rewriting.labelled_move, self.rewriting.moves(self.rewriting.locate(start))))

    def strategy(self, name: str, *priorities: Priority) -> Strategy:
        """Define a strategy that takes the first available of these kinds of move."""
        new, old = Strategy(name, self.rewriting, priorities), self.strategies.get(name)
        if not self._typed.again("strategy", name) and old:
            raise SpecError(f"{self.name} already has a strategy named {name!r}: rename one")
        if old and old != new:
            self._claims = {key: without(old, claim) for key, claim in self._claims.items()}
        self.strategies[name] = new
        return new

    def shortcut(
        self,
        measure: Literal["shortest", "longest"],
        find: Callable[[Position], int | None],
        *,
        name: str,
        claim: str | None = None,
        for_n: Callable[[int], int | None] | None = None,
    ) -> None:
        """Let `find(position)` give the "shortest" or "longest" game, or None to search. `claim` says that it does.

        `for_n(n)` does the same for the start on n, which may be too long to write out.
        """
        if measure not in ("shortest", "longest") or not callable(find) or not callable(for_n or find):
            raise SpecError('a shortcut is for "shortest" or "longest", and takes a function of the position')
        claim = claim and f"{self.name}/{claim}"
        if self._typed.again("shortcut", measure, name):
            self.shortcuts[:] = [s for s in self.shortcuts if (s.measure, s.name) != (measure, name)]
        self.shortcuts.append(Shortcut(name, measure, find, claim, in_built_in_spec(), for_n))

    def longest_by_counts(self, *, proved_for: str, claim: str | None = None) -> None:
        """Make the counting game a shortcut for `longest`, if `game.rewriting.fingerprint` is still `proved_for`."""
        if proved_for == self.rewriting.fingerprint:
            self.shortcut("longest", partial(longest_by_counts, self.rewriting), name="counts", claim=claim)

    def counterexample(self, moves: Sequence[Move], **data: object) -> Outcome:
        """For a claim's function to return: False, as these moves show."""
        return replay(self.rewriting, moves, **data)

    @cached_property
    def logic(self) -> Vocabulary:
        """The game's moves as formulas, for statements and proofs."""
        return Vocabulary(self.rewriting, self._ends)

    def _ends(self) -> tuple[Lemma, Term]:
        """From the spec's own `terminates` if that gives a bound in whole numbers, or else from the standard one."""
        standard, moves = self._standard[f"{self.name}/terminates"], all_moves(self.rewriting)
        for claim in (self._claims.get("terminates", standard), standard):
            for stated in (p.lemma for check in claim.by for p in check.proofs() if isinstance(p, Proof)):
                if (bound := bound_in(moves, stated.statement)) is not None and bound.sort == INT:
                    stated.theorem()
                    return stated, bound
        raise NotProved("the game must first be proved to end: `terminates` must bound the length of every game from P")

    def _stated(self) -> list[Claim]:
        """The standard claims and those that `study` finds, unless the spec has its own of the name; then its own."""
        own = {claim.id: claim for claim in super()._stated()}
        claims = {id: claim for id, claim in (self._standard | self._found()).items() if id not in own} | own
        for missing in (s.claim for s in self.shortcuts if s.claim and s.claim not in claims and not s.built_in):
            raise SpecError(f"a shortcut rests on {missing}, which has not been stated")
        return [replace(c, expect=self._expected[id]) if id in self._expected else c for id, c in claims.items()]

    def _changed(self, name: str) -> None:
        if name == "terminates":  # what was found without it, or with another, is looked for again
            for kept in ("_standard", "_study"):
                vars(self).pop(kept, None)

    def study(self) -> None:
        """Add the usual theorems to the claims: those that can be found and proved from the rules alone."""
        self._studied = True

    @cached_property
    def _study(self) -> Study:
        return Study(self)

    def answers(self) -> dict[str, Found | Open]:
        """To the questions of `study` that the spec does not answer itself."""
        asked = [name for name in QUESTIONS if self._studied and name not in self._claims]
        return {name: answer for name in asked if (answer := self._study.answer(name))}

    def _found(self) -> dict[str, Claim]:
        proved = {name: answer for name, answer in self.answers().items() if isinstance(answer, Found)}
        return {f"{self.name}/{name}": self._claim(name, found.words, found, {}) for name, found in proved.items()}

    def automatic(self, name: str) -> Hint:
        """A hint: the theorem that `verify` or `study` finds under this name, for a claim in words of your own."""
        if name not in (*STANDARD, *QUESTIONS):
            raise SpecError(f"{name!r} is not one of {', '.join([*STANDARD, *QUESTIONS])}")

        def found(_: Lemma) -> Hint:
            if name == "final-position" and not isinstance(ending := ending_of(self.logic), str):
                return [stated() for stated in (ending.general, ending.lemma) if stated]
            answer = self._standard[f"{self.name}/{name}"].by[0] if name in STANDARD else self._study.answer(name)
            if not isinstance(answer, Check) or not answer.proofs():
                raise NotProved(
                    f"no theorem {name} was found" + (f": {answer.tried}" if isinstance(answer, Open) else "")
                )
            return [proof.lemma() for proof in answer.proofs() if isinstance(proof, Proof)]

        return found

    def losing(
        self,
        name: str,
        statement: str,
        lost: Callable[[Term], Term],
        *,
        within: Callable[[Term], Term] | None = None,
        **about: Unpack[About],
    ) -> Lemma:
        """Claim that the player to move loses exactly the positions P that meet `lost(P)`, among those `within(P)`.

        It is about the positions whose indices the rules mention, if those are finitely many.
        """
        table, region = formula(lost, P), TRUE if within is None else formula(within, P)
        held = reach.mentioned(self.rewriting)
        whole = only(held)(P) & region if held else region
        stated = Lemma(name, lost_exactly(self.rewriting, self.logic.wins, whole, table), f"{self.name}/{name}")
        stated.by(lambda _: table_hints(self.logic, held, Table(region, table)), depth=0)
        self.state(name, statement, by=stated, **about)
        return stated

    def expect(self, claim: str, verdict: str) -> None:
        """Say how one of the standard claims should come out, such as `expect("terminates", "refuted")`."""
        if claim not in STANDARD:
            raise SpecError(f"{claim!r} is not one of {', '.join(STANDARD)}: give your own claims expect=")
        self._expected[f"{self.name}/{claim}"] = read_expectation(verdict)

    def monovariant(self, measure: Size, *hints: Hint) -> None:
        """Offer `terminates` a function of the position that stays at least 0, and that every move lowers."""
        size = filled(measure, P)
        if self._typed.again("monovariant"):
            self._monovariants.clear()
        self._changed("terminates")
        self._monovariants.append((f"{show(size)} falls", counts_down(self.logic, "the monovariant", size, hints)))

    def invariant(
        self, name: str, statement: str, holds: Callable[[Term, Term], Term], *hints: Hint, **about: Unpack[About]
    ) -> Lemma:
        """Claim that `holds(P, n)` is true of every position P that a game on n reaches."""
        start, now = self._start_formula(name), formula(holds, P, n)
        stated = Lemma(name, throughout(all_moves(self.rewriting), start, now))
        self.state(name, statement, by=keeps(self.logic, stated, start, now, hints), **about)
        return stated

    def length_bound(
        self, name: str, statement: str, measure: Size, at_most: Size, *hints: Hint, **about: Unpack[About]
    ) -> Lemma:
        """Claim that no game on n is longer than `at_most(n)`.

        The proof: `measure(P)` starts at or below that, stays at least 0, and falls with every move.
        """
        start, size, bound = self._start_formula(name), filled(measure, P), filled(at_most, n)
        stated = Lemma(name, no_game_longer(all_moves(self.rewriting), start, bound))
        self.state(name, statement, by=bounds(self.logic, stated, start, size, bound, hints), **about)
        return stated

    def _start_formula(self, claim: str) -> Term:
        if (start := start_of(self.rewriting)) is None:
            raise SpecError(
                f"{claim!r} is about every n, but this game's own start= gives no formula when n is a variable: "
                "write it as start=F.greedy, or as start=lambda n: (1,) * n + (3,), with no loop and no `if`"
            )
        return start

    @cached_property
    def _standard(self) -> dict[str, Claim]:
        checks: list[Grounds] = [
            self.logic.conserves,
            Termination(self.logic, self._monovariants, lambda bound: self._check(bound, f"{self.name}/terminates")),
            FinalPosition(self.logic, self.proof, f"{self.name}/terminates"),
        ]
        said = dict(STANDARD)
        if modulo := self.rewriting.modulo:
            said["conserves-value"] = said["conserves-value"].replace("value", f"value modulo {modulo}")
        claims = [self._claim(name, words, by, {}) for (name, words), by in zip(said.items(), checks, strict=True)]
        return {claim.id: claim for claim in claims}

    def _claim(self, name: str, statement: str, by: Grounds | Sequence[Grounds], about: About) -> Claim:
        claim = super()._claim(name, statement, by, about)
        return replace(claim, by=(*claim.by, GuardsCanHold(self.rewriting))) if name == "conserves-value" else claim

    def proof(self, stated: Lemma) -> Proof:
        if stated is self.logic.conserves:
            return Conservation(self.logic, self._owners)
        return Proof(stated, self.logic, self._owners)
