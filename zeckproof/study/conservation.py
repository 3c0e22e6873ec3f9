"""Does every move keep the value? Proved rule by rule, or refuted by a move, however large its indices."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from zeckproof.arguments.conservation import conservation_in_words
from zeckproof.games.recurrence import LARGEST_INDEX, Recurrence
from zeckproof.games.rewriting import Move, Rewriting
from zeckproof.games.rules import Position
from zeckproof.notation.prose import Argument
from zeckproof.prover.examples import instances_of
from zeckproof.prover.lemmas import Lemma
from zeckproof.prover.proposals import Proposal
from zeckproof.semantics.statements import conserves_value
from zeckproof.study.question import Conclusion, Inquiry, Question
from zeckproof.verdicts.findings import Finding, Verdict
from zeckproof.verdicts.replays import replay

PRIME = 2**61 - 1


def term_modulo(F: Recurrence, index: int, modulus: int) -> int:
    """F(index) mod `modulus`, by repeated squaring modulo the characteristic polynomial."""
    from sympy import ZZ
    from sympy.polys.galoistools import gf_pow_mod

    order = len(F.coefficients)
    skipped = len(F.first) - order
    if index <= len(F.first):
        return F(index) % modulus
    characteristic = [1, *(-c % modulus for c in F.coefficients)]
    power = gf_pow_mod([1, 0], index - skipped - 1, characteristic, modulus, ZZ)
    return sum(int(c) * F(skipped + 1 + k) for k, c in enumerate(reversed(power))) % modulus


def _differ(game: Rewriting, before: Position, after: Position) -> bool:
    F = game.sequence
    if max(*before, *after, 0) <= LARGEST_INDEX:
        change = game.value(after) - game.value(before)
        return bool(change % game.modulo if game.modulo else change)
    if F.varies or game.modulo:
        return False
    # Too large to write out; but numbers with different remainders are different.
    left, right = (sum(term_modulo(F, index, PRIME) for index in side) % PRIME for side in (before, after))
    return left != right


class ConservesValue(Question[None]):
    """There is nothing to choose, so it has no certificate."""

    name = "conserves-value"
    asks = "Does every move keep the value?"

    def standing_words(self, game: Rewriting) -> str:
        value = f"value modulo {game.modulo}" if game.modulo else "value"
        return f"Every move keeps the total {value}, and every index stays at least 1."

    def proposals(self, inquiry: Inquiry) -> Iterator[Proposal[None]]:
        yield Proposal(None, inquiry.logic.conserves)

    def conclusion(self, inquiry: Inquiry, certificate: None) -> Conclusion:
        return Conclusion("a move keeps the value", conserves_value(inquiry.game), self.standing_words(inquiry.game))

    def argument(self, inquiry: Inquiry, certificate: None, conclusion: Conclusion) -> Argument:
        return conservation_in_words(inquiry.game)

    def refutation(self, inquiry: Inquiry, deep: bool) -> Finding | None:
        game = inquiry.game
        move = next(_moves_that_change_the_value(game), None)
        if move is None:
            return None
        detail = f"rule {move.name!r}, {move.rule}, changes the value"
        if max(*move.position, *move.next, 0) < 60:
            detail += f" from {game.value(move.position)} to {game.value(move.next)}"
        if game.modulo:
            detail += f", even modulo {game.modulo}"
        return Finding(Verdict.REFUTED, ("search",), detail, counterexample=replay(game, [move]).data)

    def without_proof(self, inquiry: Inquiry, tried: str, deep: bool) -> Finding:
        """The check of a proof looks further for a counterexample, and tries the obvious cures."""
        stated = Lemma("a move keeps the value", conserves_value(inquiry.game)).by(inquiry.logic.conserves(), depth=0)
        return replace(inquiry.proof(stated).run(deep), words=self.standing_words(inquiry.game))


def _moves_that_change_the_value(game: Rewriting) -> Iterator[Move]:
    for rule in game.rules:
        for window in islice(instances_of(rule), 300):
            if _differ(game, window.left, window.right):
                # A last resort is no move where another rule applies.
                moves = game.moves(game.position(window.left))
                yield from (move for move in moves if move.rule is rule and _differ(game, move.position, move.next))


CONSERVES_VALUE = ConservesValue()


def value_is_kept(inquiry: Inquiry) -> bool:
    """Whether it is proved that no move changes the value at all."""
    return not inquiry.game.modulo and inquiry.answer(CONSERVES_VALUE).finding.verdict is Verdict.PROVED
