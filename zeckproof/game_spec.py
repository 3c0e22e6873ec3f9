"""The claims side of a game: its vocabulary, and the standard claims that every game gets."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any, Unpack

from zeckproof.checks.conservation import Conservation
from zeckproof.checks.endings import OneEnding
from zeckproof.checks.findings import Verdict, read_expectation
from zeckproof.checks.proofs import Proof
from zeckproof.checks.termination import Termination
from zeckproof.checks.windows import GuardsCanHold
from zeckproof.claims import Claim
from zeckproof.errors import SpecError, describe
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position, Rule
from zeckproof.games.strategies import Strategy
from zeckproof.logic.invariants import Measure, counts_down, invariant, length_bound
from zeckproof.logic.lemmas import Hint, Lemma
from zeckproof.logic.lists import G, P, Q, n
from zeckproof.logic.vocabulary import Vocabulary
from zeckproof.spec import About, Evidence, Spec
from zeckproof.terms.notation import show
from zeckproof.terms.syntax import Term, lift

STANDARD = {
    "conserves-value": "Every move keeps the total value, and every index stays at least 1.",
    "terminates": "Every game ends, from any position.",
    "final-position": "All games from one start end in the same position.",
}


class GameSpec(Spec):
    def __init__(
        self,
        name: str,
        sequence: Recurrence,
        *,
        rules: Sequence[Rule],
        ordered: bool = True,
        start: Callable[[int], Sequence[int]] | None = None,
    ) -> None:
        super().__init__(name)
        if start is not None and not callable(start):
            raise SpecError("start= takes a function from n to a tuple of indices, such as F.greedy")
        self.rewriting = Rewriting(sequence, tuple(rules) if isinstance(rules, Sequence) else (rules,), bool(ordered))
        self.sequence, self.rules, self.ordered = sequence, self.rewriting.rules, self.rewriting.ordered
        self.starts_from_ones = start is None
        self.strategies: dict[str, Strategy] = {}
        self._start = start
        self._monovariants: list[tuple[str, Lemma]] = []
        self._expected: dict[str, Verdict] = {}

    def start(self, n: int) -> Position:
        """The position that the game on n starts from."""
        try:
            given = (1,) * n if self._start is None else self._start(n)
        except Exception as error:
            raise SpecError(f"start({n}) failed: {describe(error)}") from None
        if not isinstance(given, Sequence) or not all(type(k) is int and k >= 1 for k in given):
            raise SpecError(f"start({n}) gave {given!r}: return a tuple of indices, each at least 1")
        return self.rewriting.position(given)

    @cached_property
    def logic(self) -> Vocabulary:
        """The game's moves as formulas, for statements and proofs."""
        return Vocabulary(self.rewriting)

    def _stated(self) -> list[Claim]:
        """The standard claims, unless the spec states its own of the same name, then the spec's."""
        own = {claim.id: claim for claim in super()._stated()}
        claims = {id: claim for id, claim in self._standard.items() if id not in own} | own
        return [replace(c, expect=self._expected[id]) if id in self._expected else c for id, c in claims.items()]

    def expect(self, claim: str, verdict: str) -> None:
        """Say how one of the standard claims should come out, such as `expect("terminates", "refuted")`."""
        if claim not in STANDARD:
            raise SpecError(f"{claim!r} is not one of {', '.join(STANDARD)}: give your own claims expect=")
        self._expected[f"{self.name}/{claim}"] = read_expectation(verdict)

    def monovariant(self, measure: Measure, *hints: Hint) -> None:
        """Offer `terminates` a function of the position that stays at least 0, and that every move lowers."""
        words = f"{show(lift(measure(P)))} falls"
        self._monovariants.append((words, counts_down(self.logic, "the monovariant", measure, hints)))

    def invariant(
        self, name: str, statement: str, holds: Callable[[Term, Term], Term], *hints: Hint, **about: Unpack[About]
    ) -> Lemma:
        """Claim that `holds(P, n)` is true of every position P that a game from n ones reaches."""
        return self._from_ones(name, statement, invariant(self.logic, name, holds, hints), about)

    def length_bound(
        self, name: str, statement: str, measure: Measure, at_most: Measure, *hints: Hint, **about: Unpack[About]
    ) -> Lemma:
        """Claim that no game from n ones is longer than `at_most(n)`.

        The proof: `measure(P)` starts at or below that, stays at least 0, and falls with every move.
        """
        return self._from_ones(name, statement, length_bound(self.logic, name, measure, at_most, hints), about)

    def _from_ones(self, name: str, statement: str, stated: Lemma, about: About) -> Lemma:
        if not self.starts_from_ones:
            raise SpecError(f"{name!r} would be about games from n ones, but this game has its own start=")
        self.state(name, statement, by=stated, **about)
        return stated

    @cached_property
    def _standard(self) -> dict[str, Claim]:
        checks: list[Evidence] = [
            self.logic.conserves,
            Termination(self.logic, self.start, self._monovariants, f"{self.name}/terminates", self._guesses),
            OneEnding(self.rewriting, self.start),
        ]
        claims = [self._claim(name, words, by, {}) for (name, words), by in zip(STANDARD.items(), checks, strict=True)]
        return {claim.id: claim for claim in claims}

    def _claim(self, name: str, statement: str, by: Evidence | Sequence[Evidence], about: About) -> Claim:
        claim = super()._claim(name, statement, by, about)
        return replace(claim, by=(*claim.by, GuardsCanHold(self.rewriting))) if name == "conserves-value" else claim

    def _proof(self, stated: Lemma) -> Proof:
        if stated is self.logic.conserves:
            return Conservation(self.logic, self._guesses)
        return Proof(stated, self.rewriting, self._guesses)

    def _guesses(self) -> Iterator[dict[Term, Any]]:
        """Real moves, and games that favour each rule in turn, as likely values for P, Q, G and n."""
        for rule in self.rules:
            for window in map(self.rewriting.position, islice(rule.telling_windows(), 40)):
                yield from ({P: window, Q: after, G: (after,)} for after in self.rewriting.successors(window))
        for size in range(1, 13):
            for rule in self.rules:
                game = [(1,) * size]
                while len(game) < 100 and len(game[-1]) < 100:
                    yield {P: game[0], G: tuple(game[1:]), n: size}
                    if not (moves := self.rewriting.moves(game[-1])):
                        break
                    game.append(next((move for move in moves if move.rule is rule), moves[0]).next)
                    yield {P: game[-2], Q: game[-1], n: size}
