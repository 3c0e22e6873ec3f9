"""A game by rules, as a spec holds it: a spec that refers to an immutable `Rewriting`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal, Unpack, cast

from zeckproof.api.move_lists import MoveList
from zeckproof.api.outdated import without
from zeckproof.api.proved_shortcuts import is_proved_for
from zeckproof.api.solvable import Solvable
from zeckproof.api.spec import About, Grounds
from zeckproof.errors import SpecError
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rewriting import Move, Rewriting
from zeckproof.games.rules import Position, Rule
from zeckproof.games.strategies import Priority, Strategy
from zeckproof.kernel.terms import INT, TRUE, Like, Term
from zeckproof.kernel.theorems import NotProved
from zeckproof.kernel.values import flag, integer
from zeckproof.notation.tables import View
from zeckproof.prover import reach
from zeckproof.prover.invariants import bounds, counts_down, keeps
from zeckproof.prover.lemmas import Hint, Lemma
from zeckproof.prover.losing.guesses import Table
from zeckproof.prover.losing.search import table_hints
from zeckproof.prover.proposals import Proposal
from zeckproof.prover.spare_moves.proof import among_many
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.lists import P, n
from zeckproof.semantics.multisets import only
from zeckproof.semantics.starts import start_of
from zeckproof.semantics.statements import bound_in, filled, formula, lost_exactly, no_game_longer, throughout
from zeckproof.semantics.strategies import all_moves, games_in
from zeckproof.solve.counting.longest import longest_by_counts
from zeckproof.study.conservation import CONSERVES_VALUE
from zeckproof.study.losing_positions import scope_in_words
from zeckproof.study.many_players import NobodyWins
from zeckproof.study.question import Answer, Inquiry
from zeckproof.study.questions import QUESTIONS, STANDARD, studied
from zeckproof.study.termination import TERMINATES
from zeckproof.verdicts.as_stated import as_stated
from zeckproof.verdicts.emptiness import GuardsCanHold
from zeckproof.verdicts.findings import Check, Outcome, Verdict, read_expectation
from zeckproof.verdicts.judging import Claim
from zeckproof.verdicts.proofs import Proof
from zeckproof.verdicts.replays import replay
from zeckproof.verdicts.shortcuts import Shortcut

Size = Callable[[Term], Like]


class Game(Solvable[Position, Move]):
    """Rules on the terms of a recurrence.

    Wherever a method takes `start`, that is n, or a tuple of indices, or values as text such as "1 1 2 5".

    >>> from zeckproof import Recurrence, indices, rule
    >>> (i,) = indices("i")
    >>> B = Recurrence("B", first=[1], coefficients=[2])
    >>> game = Game("binary", B, ordered=False, rules=[rule("carry", (i, i), to=(i + 1,))])
    >>> game.winner(6), game.lengths(6)
    (2, (4, 4))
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
        modulo = 0 if modulo is None else integer(modulo, "modulo=", least=2)
        super().__init__(name, Rewriting(sequence, listed, flag(ordered, "ordered"), as_stated(start), modulo))
        self._expected: dict[str, Verdict] = {}
        self._studied = frozenset[str]()  # the names of the questions that `study` has added

    def _view(self) -> View:
        modulo = f", with values modulo {self.rewriting.modulo}" if self.rewriting.modulo else ""
        caption = f"The {'ordered' if self.ordered else 'unordered'} game {self.name!r}{modulo}.\n{self.sequence!r}"
        return View(caption, [{"rule": rule.name, "on indices": str(rule)} for rule in self.rules])

    def __repr__(self) -> str:
        return self._view().text()

    def _repr_html_(self) -> str:
        return self._view().html()

    @property
    def rewriting(self) -> Rewriting:
        return cast(Rewriting, self._playable)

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
    def _starts_from_ones(self) -> bool:
        return self.rewriting.starts is None

    def value(self, start: Any) -> int:
        """The sum of the position's terms."""
        return self.rewriting.value(self.position(start))

    def moves(self, start: Any) -> list[Move]:
        """Every way to apply a rule. Two of them may reach the same position."""
        return MoveList(map(self.rewriting.labelled_move, self.rewriting.moves(self.rewriting.locate(start))))

    def strategy(self, name: str, *priorities: Priority) -> Strategy:
        """Define a strategy that takes the first available of these kinds of move."""
        new = Strategy(name, self.rewriting, priorities)
        old = self.strategies.get(name)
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
        """Let `find(position)` give the "shortest" or "longest" game, or None. `claim` says that it does.

        It answers when `engine=` names it. Only a built-in shortcut, on the game it is proved for, answers by default.
        `for_n(n)` does the same for the start on n, which may be too long to write out.
        """
        if measure not in ("shortest", "longest") or not callable(find) or not callable(for_n or find):
            raise SpecError('a shortcut is for "shortest" or "longest", and takes a function of the position')
        claim = claim and f"{self.name}/{claim}"
        if self._typed.again("shortcut", measure, name):
            self.shortcuts[:] = [s for s in self.shortcuts if (s.measure, s.name) != (measure, name)]
        proved = all(is_proved_for(self.rewriting, self.strategies, f) for f in (find, for_n or find))
        proved_with = dict(self.strategies) if proved else None
        self.shortcuts.append(Shortcut(name, measure, as_stated(find), claim, as_stated(for_n), proved_with))

    def longest_by_counts(self, *, proved_for: str, claim: str | None = None) -> None:
        """Offer the counting game as the shortcut "counts", if `game.rewriting.fingerprint` is still `proved_for`."""

        def by_counts(start: Position) -> int | None:
            return longest_by_counts(self.rewriting, start)

        if proved_for == self.rewriting.fingerprint:
            self.shortcut("longest", by_counts, name="counts", claim=claim)

    def counterexample(self, moves: Sequence[Move], **data: object) -> Outcome:
        """For a claim's function to return: False, as these moves show."""
        return replay(self.rewriting, moves, **data)

    @cached_property
    def logic(self) -> Vocabulary:
        """The game's moves as formulas, for statements and proofs."""
        return Vocabulary(self.rewriting, self._ends)

    def _ends(self) -> tuple[Lemma, Term]:
        """From the spec's own `terminates` if that gives a bound in whole numbers, or else from the standard one."""
        own = self._claims["terminates"].by if "terminates" in self._claims else ()
        for check in (*own, self._inquiry.answer(TERMINATES)):
            for proof in check.proofs():
                bound = bound_in(all_moves(self.rewriting), proof.statement) if isinstance(proof, Proof) else None
                if isinstance(proof, Proof) and bound is not None and bound.sort == INT:
                    proof.lemma.theorem()
                    return proof.lemma, bound
        raise NotProved("the game must first be proved to end: `terminates` must bound the length of every game from P")

    @cached_property
    def _inquiry(self) -> Inquiry:
        return Inquiry(self.name, self.rewriting, self.logic, self._owners)

    def _asked(self) -> list[Answer[Any]]:
        """The answers to the standard questions, or after `study` to its too, less the spec's own."""
        names = (STANDARD.keys() | self._studied) - self._claims.keys()
        return [self._inquiry.answer(question) for name, question in QUESTIONS.items() if name in names]

    def _stated(self) -> list[Claim]:
        """The claims that come from the questions, and then the spec's own."""
        self._owners.setdefault(self.logic.conserves, f"{self.name}/conserves-value")
        automatic = [claim for answer in self._asked() if (claim := self._claim_from(answer))]
        claims = {claim.id: claim for claim in [*automatic, *super()._stated()]}
        for shortcut in self.shortcuts:
            if shortcut.claim and shortcut.claim not in claims and shortcut.proved_with is None:
                raise SpecError(f"a shortcut rests on {shortcut.claim}, which has not been stated")
        return [replace(c, expect=self._expected[id]) if id in self._expected else c for id, c in claims.items()]

    def _claim_from(self, answer: Answer[Any]) -> Claim | None:
        """None if the question is open."""
        name, words = answer.question.name, answer.claimed_words()
        return None if words is None else replace(self._claim(name, words, answer, {}), automatic=True)

    def _changed(self, name: str) -> None:
        if name == "terminates":  # what was found without it, or with another, is looked for again
            self._inquiry.forget()

    def study(self, *, misere: bool = False) -> None:
        """Add the usual theorems to the claims: those that can be found and proved from the rules alone.

        With `misere`, those on who wins are about misère play, in which whoever has no move wins.
        """
        self._studied |= studied(flag(misere, "misere"))

    def automatic(self, name: str) -> Hint:
        """A hint: the theorem that `verify` or `study` finds under this name, for a claim in words of your own."""
        if name not in QUESTIONS:
            raise SpecError(f"{name!r} is not one of {', '.join(QUESTIONS)}")
        return lambda _: QUESTIONS[name].hints(self._inquiry)

    def losing(
        self,
        name: str,
        statement: str,
        lost: Callable[[Term], Term],
        *,
        within: Callable[[Term], Term] | None = None,
        misere: bool = False,
        **about: Unpack[About],
    ) -> Lemma:
        """Claim that the player to move loses exactly the positions P that meet `lost(P)`, among those `within(P)`.

        It is about the positions whose indices the rules mention, if those are finitely many. Its words then say so.
        """
        table = formula(lost, P)
        region = TRUE if within is None else formula(within, P)
        held = reach.mentioned(self.rewriting)
        whole = only(held)(P) & region if held else region
        wins = self.logic.winning_in(flag(misere, "misere")).wins
        stated = Lemma(name, lost_exactly(self.rewriting, wins, whole, table), f"{self.name}/{name}")
        stated.by(lambda _: table_hints(self.logic, held, Table(region, table), misere=misere), depth=0)
        self.state(name, f"{statement} {scope_in_words(self.sequence.name, whole)}", by=stated, **about)
        return stated

    def no_winner(self, name: str, statement: str, *, from_n: int, **about: Unpack[About]) -> Lemma:
        """Claim that for every number p ≥ 3 of players, nobody can force a win in the game on any n ≥ `from_n`.

        >>> from zeckproof import load_game
        >>> load_game("ordered").no_winner("many", "Nobody wins among three or more.", from_n=3).statement
        p ≥ 3 ∧ a ≥ 1 ∧ a ≤ p ∧ n ≥ 3 ⇒ ¬forces(ones(n), [a], 1, p)
        """
        first = integer(from_n, "from_n=", least=1)
        nobody = self.logic.winning.forcing.nobody_wins(self._start_formula(name), first)
        stated = Lemma(name, nobody, f"{self.name}/{name}").follows_from(lambda _: among_many(self.logic, first))
        self.state(name, statement, by=NobodyWins(self._inquiry, stated, first), **about)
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
            self._inquiry.offered.clear()
        self._changed("terminates")
        self._inquiry.offered.append(Proposal(size, counts_down(self.logic, "the monovariant", size, hints)))

    def invariant(
        self, name: str, statement: str, holds: Callable[[Term, Term], Term], *hints: Hint, **about: Unpack[About]
    ) -> Lemma:
        """Claim that `holds(P, n)` is true of every position P that a game on n reaches."""
        start = self._start_formula(name)
        now = formula(holds, P, n)
        stated = Lemma(name, throughout(all_moves(self.rewriting), start, now))
        self.state(name, statement, by=keeps(self.logic, stated, start, now, hints), **about)
        return stated

    def length_bound(
        self, name: str, statement: str, measure: Size, at_most: Size, *hints: Hint, **about: Unpack[About]
    ) -> Lemma:
        """Claim that no game on n is longer than `at_most(n)`.

        The proof: `measure(P)` starts at or below that, stays at least 0, and falls with every move.
        """
        start = self._start_formula(name)
        size = filled(measure, P)
        bound = filled(at_most, n)
        stated = Lemma(name, no_game_longer(all_moves(self.rewriting), start, bound))
        self.state(name, statement, by=bounds(self.logic, stated, start, size, bound, hints), **about)
        return stated

    def _start_formula(self, claim: str) -> Term:
        start = start_of(self.rewriting)
        if start is None:
            raise SpecError(
                f"{claim!r} is about every n, but this game's own start= gives no formula when n is a variable: "
                "write it as start=F.greedy, or as start=lambda n: (1,) * n + (3,), with no loop, `if` or look-up"
            )
        return start

    def _claim(self, name: str, statement: str, by: Grounds | Sequence[Grounds], about: About) -> Claim:
        claim = super()._claim(name, statement, by, about)
        return replace(claim, by=(*claim.by, GuardsCanHold(self.rewriting))) if name == "conserves-value" else claim

    def _proof(self, stated: Lemma) -> Check:
        if stated is self.logic.conserves:
            return self._inquiry.answer(CONSERVES_VALUE)
        played = {game.fingerprint for game in games_in(stated.statement)}
        if played and self.rewriting.fingerprint not in played:
            raise SpecError(
                f"“{stated.name}” is about the moves of another game than {self.name!r}: "
                "use this game's own logic, or state it on a plain Spec"
            )
        return self._inquiry.proof(stated)
