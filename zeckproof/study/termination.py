"""Does every game end? Proved by a monovariant, or refuted by a cycle."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from zeckproof.arguments.termination import termination_in_words
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.kernel.terms import Term, implies, substitute
from zeckproof.kernel.theorems import NotProved
from zeckproof.notation.formulas import show
from zeckproof.notation.prose import Argument
from zeckproof.notation.words import counted, separated
from zeckproof.prover import advice, examples, small_games
from zeckproof.prover.examples import windows_of
from zeckproof.prover.lemmas import Lemma, Stuck
from zeckproof.prover.proposals import Proposal
from zeckproof.prover.termination.highest_index import propose_highest_index
from zeckproof.prover.termination.monovariants import propose_monovariants
from zeckproof.semantics.highest_index import HighestIndex
from zeckproof.semantics.lists import P, Q, valid
from zeckproof.semantics.monovariants import Monovariant
from zeckproof.semantics.statements import bound_in, ends_within
from zeckproof.semantics.strategies import all_moves
from zeckproof.solve.walk import walk
from zeckproof.study.conservation import value_is_kept
from zeckproof.study.question import Conclusion, Inquiry, Question
from zeckproof.verdicts.findings import Finding, Verdict
from zeckproof.verdicts.replays import moves_along, replay

MOST_POSITIONS = 2000  # from each start, in the search for a cycle
TRIED = (
    "f, the sum of the prefix sums; the number of terms; the sum of the indices; "
    "a search for a weight on each index, linear but for small indices; "
    "and whether each move raises the highest index that it touches"
)

Certificate = Monovariant | HighestIndex | Term


class Terminates(Question[Certificate]):
    """The certificate is one of the usual monovariants, or the spec's own: a term in P."""

    name = "terminates"
    asks = "Does every game end?"

    def standing_words(self, game: Rewriting) -> str:
        return "Every game ends, from any position."

    def proposals(self, inquiry: Inquiry) -> Iterator[Proposal[Certificate]]:
        found = propose_monovariants(inquiry.logic), propose_highest_index(inquiry.logic)
        for proposal in chain[Proposal[Certificate]](inquiry.offered, *found):
            if isinstance(proposal.hints, Lemma):  # a proof that uses it then rests on this claim
                inquiry.owners.setdefault(proposal.hints, f"{inquiry.name}/{self.name}")
            yield proposal

    def conclusion(self, inquiry: Inquiry, certificate: Certificate) -> Conclusion:
        game = inquiry.game
        if isinstance(certificate, Term):
            bound, falls = certificate, f"{show(certificate)} falls"
        else:
            bound = certificate.bound(game.sequence)
            falls = str(certificate)
        formula = ends_within(all_moves(game), bound)
        if bound_in(all_moves(game), formula) is None:
            raise NotProved(f"a bound of {show(bound)} does not say that every game ends")
        failures = inquiry.answer(self).failures[: len(inquiry.offered)]
        yours = [
            _why_not(inquiry, offer.certificate, failure)
            for offer, failure in zip(inquiry.offered, failures, strict=False)
        ]
        detail = separated([f"monovariant: {falls}", *(f"yours did not serve ({why})" for why in yours)])
        return Conclusion("every game ends", formula, self.standing_words(game), detail, data={"monovariant": falls})

    def argument(self, inquiry: Inquiry, certificate: Certificate, conclusion: Conclusion) -> Argument:
        uses_the_value = isinstance(certificate, Monovariant) and bool(certificate.direction)
        uses_the_value |= isinstance(certificate, HighestIndex)
        return termination_in_words(inquiry.game, certificate, uses_the_value and value_is_kept(inquiry))

    def without_proof(self, inquiry: Inquiry, tried: str, deep: bool) -> Finding:
        breaks = [_breaking_move(inquiry, offer.certificate) for offer in inquiry.offered]
        yours = [f"yours does not serve ({move})" for move in breaks if move]
        detail = separated([f"no monovariant was proved and no cycle found. Tried: {TRIED}", *(yours or [tried])])
        return _cycle(inquiry.game) or Finding(Verdict.UNKNOWN, ("z3", "search"), detail)


def _why_not(inquiry: Inquiry, size: Term, failure: Exception) -> str:
    return _breaking_move(inquiry, size) or (advice.why_stuck(failure) if isinstance(failure, Stuck) else str(failure))


def _breaking_move(inquiry: Inquiry, size: Term) -> str:
    """A move that does not lower a spec's monovariant, or that takes it below 0, in words. Empty if none is found."""
    game, after = inquiry.game, substitute(size, {P: Q})
    serves = implies(valid(P) & inquiry.logic.move(P, Q), (after <= size - 1) & (after >= 0))
    values = examples.find(~serves, examples.guesses(game, ~serves)) or small_games.counterexample(game, serves)
    if values is None:
        return ""
    old, new = (examples.value_of(term, values) for term in (size, after))
    return f"the move from {game.show(values[P])} to {game.show(values[Q])} takes it from {old} to {new}"


def _cycle(game: Rewriting) -> Finding | None:
    """A refutation from the small games, or else from the left side of a rule."""
    starts: list[tuple[int | None, Position]] = [(n, game.start(n)) for n in range(1, 16)]
    for rule in game.rules:
        starts += [(None, game.position(left)) for left in islice(windows_of(rule), 15)]
    for n, start in starts:
        loop = walk(start, partial(_unless_grown, game, len(start) + 20), MOST_POSITIONS).cycle()
        if loop and (moves := moves_along(game, loop)):
            found = replay(game, moves, **({"n": n} if n else {})).data
            where = f"a position of the game on n = {n}" if n else "this position"
            detail = f"{where} comes back after {counted(len(moves), 'move')}"
            return Finding(Verdict.REFUTED, ("z3", "search"), detail, counterexample=found)
    return None


def _unless_grown(game: Rewriting, most_terms: int, position: Position) -> list[Position]:
    return game.successors(position) if len(position) < most_terms else []


TERMINATES = Terminates()
