"""Whether every game ends: proved by a monovariant, or refuted by a cycle."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

from zeckproof.claims.checks.replays import moves_along, replay
from zeckproof.claims.findings import Check, Finding, Verdict
from zeckproof.errors import TooLarge
from zeckproof.games.rules import Position
from zeckproof.kernel.theorems import NotProved, statement_of
from zeckproof.prover.examples import windows_of
from zeckproof.prover.lemmas import Lemma
from zeckproof.prover.termination.monovariants import terminates_by
from zeckproof.prover.termination.weights import proposals
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.statements import bound_in
from zeckproof.semantics.strategies import all_moves
from zeckproof.solve import reference

MOST_PROPOSALS = 3
MOST_POSITIONS = 2000  # from each start, in the search for a cycle
TRIED = (
    "f, the sum of the prefix sums; the number of terms; the sum of the indices; "
    "and a search for a weight on each index, linear but for small indices"
)


class Termination(Check):
    ceiling = Verdict.PROVED
    in_kernel = True

    def __init__(
        self, logic: Vocabulary, supplied: Sequence[tuple[str, Lemma]], check: Callable[[Lemma], Check]
    ) -> None:
        self.logic, self.supplied, self._check = logic, supplied, check
        self._failures: list[str] = []

    def _candidates(self) -> Iterator[tuple[str, Lemma]]:
        yield from self.supplied
        for monovariant in islice(proposals(self.logic.game), MOST_PROPOSALS):
            yield str(monovariant), terminates_by(self.logic, monovariant)

    @cached_property
    def _proved(self) -> tuple[str, Check] | None:
        for words, bound in self._candidates():
            try:
                if bound_in(all_moves(self.logic.game), statement_of(bound.theorem())) is None:
                    raise NotProved(f"“{bound.name}” does not say that every game ends")
            except NotProved as error:
                self._failures.append(str(error))
            else:
                return words, self._check(bound)
        return None

    def proofs(self) -> list[Check]:
        return [self._proved[1]] if self._proved else []

    def run(self, deep: bool) -> Finding:
        if self._proved:
            words, proof = self._proved
            finding = proof.run(deep)
            notes = [finding.detail, f"monovariant: {words}"]
            notes += [f"yours did not serve ({failure})" for failure in self._failures[: len(self.supplied)]]
            return replace(finding, detail="; ".join(filter(None, notes)), data={"monovariant": words})
        if cycle := self._cycle():
            return cycle
        tried = "; ".join(
            [f"no monovariant was proved and no cycle found. Tried: {TRIED}", *dict.fromkeys(self._failures)]
        )
        return Finding(Verdict.UNKNOWN, ("z3", "search"), tried)

    def _cycle(self) -> Finding | None:
        game = self.logic.game
        windows = [game.position(w) for rule in game.rules for w in islice(windows_of(rule), 15)]
        for n, start in [*((n, game.start(n)) for n in range(1, 16)), *((None, w) for w in windows)]:
            if (loop := _loop_from(start, game.successors)) and (moves := moves_along(game, loop)):
                found = replay(game, moves, **({"n": n} if n else {})).data
                where = f"a position of the game on n = {n}" if n else "this position"
                detail = f"{where} comes back after {len(moves)} move{'s' * (len(moves) > 1)}"
                return Finding(Verdict.REFUTED, ("z3", "search"), detail, counterexample=found)
        return None


def _loop_from(start: Position, successors: Callable[[Position], list[Position]]) -> list[Position] | None:
    budget = MOST_POSITIONS

    def few(position: Position) -> list[Position]:
        nonlocal budget
        if (budget := budget - 1) < 0:
            raise TooLarge
        return successors(position) if len(position) < len(start) + 20 else []

    try:
        reference.label(start, few, len)
    except reference.Cycle as cycle:
        return cycle.positions
    except TooLarge:
        pass
    return None
