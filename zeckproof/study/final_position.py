"""Do all games end alike? Proved for all n if that can be done, and otherwise searched."""

from collections.abc import Iterator

from zeckproof.arguments.endings import ending_in_words
from zeckproof.errors import InputError, TooLarge, Unbounded
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.kernel.theorems import NotProved
from zeckproof.notation.prose import Argument
from zeckproof.prover.confluence import by_confluence
from zeckproof.prover.endings import ending_of, propose_ending
from zeckproof.prover.lemmas import Hint
from zeckproof.prover.proposals import Proposal
from zeckproof.semantics.endings import AmongFew, AtTheGreedy, Confluent, Ending
from zeckproof.semantics.lists import P
from zeckproof.semantics.statements import always_ends_at, ends_alike, ends_at
from zeckproof.semantics.sums import value_of
from zeckproof.solve.walk import Walk, walk
from zeckproof.study.question import Conclusion, Inquiry, Question
from zeckproof.verdicts.findings import Finding, Verdict
from zeckproof.verdicts.replays import moves_along, replay

POSITIONS = 40_000  # searched in all, if there is no proof; ten times as many with --deep
QUICK = 1500  # searched even if there is one
LARGEST_N = 60

FROM_ANY_START = "All games from one start end in the same position."
ON_EACH_N = "For each n ≥ 1, all games on n end in the same position."


class FinalPosition(Question[Ending]):
    name = "final-position"
    asks = "Do all games from one start end alike, for every n?"
    ceiling = Verdict.CHECKED  # not every true statement has a proof that is found
    needs_an_end = True

    def standing_words(self, game: Rewriting) -> str:
        return ON_EACH_N

    def proposals(self, inquiry: Inquiry) -> Iterator[Proposal[Ending]]:
        try:
            yield propose_ending(inquiry.logic)
        except NotProved as error:
            inquiry.answer(self).failures.append(error)
        yield Proposal(Confluent(), by_confluence(inquiry.logic))

    def conclusion(self, inquiry: Inquiry, certificate: Ending) -> Conclusion:
        game, F = inquiry.game, inquiry.game.sequence
        if isinstance(certificate, AtTheGreedy):
            formula = always_ends_at(game, F.greedy(value_of(F)(P)))
            detail = "at the greedy decomposition of its value, in ascending order"
            return Conclusion("every game ends greedy", formula, FROM_ANY_START, detail, {"greedy": True})
        found = {"greedy": False if _seen_to_end_otherwise(game) else None}
        if isinstance(certificate, AmongFew):
            formula = ends_at(game, inquiry.start, certificate.position(game, inquiry.start))
            return Conclusion(
                "every game on n ends alike", formula, ON_EACH_N, f"at {_in_words(F, certificate)}", found
            )
        detail = "since any two moves from one position can be brought together again"
        return Conclusion("all games from one position end alike", ends_alike(game), FROM_ANY_START, detail, found)

    def argument(self, inquiry: Inquiry, certificate: Ending, conclusion: Conclusion) -> Argument:
        return ending_in_words(inquiry.game, certificate)

    def refutation(self, inquiry: Inquiry, deep: bool) -> Finding | None:
        finding = _searched(inquiry.game, QUICK, deep)
        return finding if finding.verdict is Verdict.REFUTED else None

    def without_proof(self, inquiry: Inquiry, tried: str, deep: bool) -> Finding:
        return _searched(inquiry.game, POSITIONS, deep)

    def hints(self, inquiry: Inquiry) -> Hint:
        """Where the games on n end, and where all games do. Neither needs to know that they end."""
        try:
            ending = ending_of(inquiry.logic)
        except NotProved:
            return super().hints(inquiry), inquiry.logic.ends()[0]()
        return [stated() for stated in (ending.general, ending.lemma) if stated]


def _in_words(F: Recurrence, ending: AmongFew) -> str:
    terms = ", ".join(f"{F.name}{index}" for index in sorted(ending.indices))
    if not ending.indices:
        return "the empty position"
    if len(ending.indices) == 1 and not ending.modulus:
        return f"copies of {terms} alone"
    value = f"its value modulo {ending.modulus}" if ending.modulus else "its value"
    return f"the greedy decomposition of {value} into {terms} alone"


def _seen_to_end_otherwise(game: Rewriting) -> bool:
    """Whether some small game ends away from the greedy decomposition of its value."""
    for n in range(1, LARGEST_N + 1):
        start = game.start(n)
        first_moves = walk(start, lambda position: game.successors(position)[:1], QUICK)
        try:
            greedy = game.sequence.greedy(game.value(start))
        except InputError:  # there is none
            return bool(first_moves.finals)
        except TooLarge:
            return False
        if any(final != greedy for final in first_moves.finals):
            return True
    return False


def _searched(game: Rewriting, positions: int, deep: bool) -> Finding:
    """Take n = 1, 2, … for as long as the budget of positions lasts, and report the range that was finished."""
    budget, largest = (10 * positions, 2 * LARGEST_N) if deep else (positions, LARGEST_N)
    done, endless = 0, ""
    for n in range(1, largest + 1):
        try:
            found = _watched_walk(game, game.start(n), budget)
        except Unbounded as error:
            endless = endless or f"on n = {n} {error}"
            break
        if len(found.finals) > 1:
            return _two_endings(game, n, found)
        if not endless and found.cycle():  # go on, as two endings at a larger n would refute the claim outright
            endless = f"some games on n = {n} never end, and so have no final position"
        if not found.is_complete:
            break
        budget -= found.spent
        done = n
    if endless or done < 5:
        why = endless or f"out of budget: the positions of n = {done + 1} did not fit the budget"
        return Finding(Verdict.UNKNOWN, ("search",), why)
    return Finding(Verdict.CHECKED, ("search",), range={"n": [1, done]})


def _watched_walk(game: Rewriting, start: Position, budget: int) -> Walk[Position]:
    watch = game.watch(start)

    def successors(position: Position) -> list[Position]:
        watch(position)
        return game.successors(position)

    return walk(start, successors, budget, cost=lambda position, options: 1 + len(position) * len(options) // 500)


def _two_endings(game: Rewriting, n: int, found: Walk[Position]) -> Finding:
    finals = found.finals[:2]
    one, other = (replay(game, moves_along(game, found.way_to(final)) or []).data for final in finals)
    shown = {"n": n, "final_positions": list(map(game.as_json, finals)), **one, "other_game": other["game"]}
    detail = f"n = {n} can end in {game.show(finals[0])} or in {game.show(finals[1])}"
    return Finding(Verdict.REFUTED, ("search",), detail, counterexample=shown)


FINAL_POSITION = FinalPosition()
