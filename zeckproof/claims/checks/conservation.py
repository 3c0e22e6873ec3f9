"""Whether the rules keep the value: a move that does not, however large its indices."""

from collections.abc import Mapping
from itertools import islice

from zeckproof.claims.checks.proofs import Proof
from zeckproof.claims.checks.replays import replay
from zeckproof.claims.findings import Finding, Verdict
from zeckproof.games.recurrence import LARGEST_INDEX, Recurrence
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.prover.examples import instances_of
from zeckproof.prover.lemmas import Lemma
from zeckproof.prover.vocabulary import Vocabulary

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


class Conservation(Proof):
    def __init__(self, logic: Vocabulary, owners: Mapping[Lemma, str]) -> None:
        super().__init__(logic.conserves, logic, owners)
        self._rules = logic.game

    def run(self, deep: bool) -> Finding:
        game = self._rules
        for rule in game.rules:
            for window in islice(instances_of(rule), 300):
                if _differ(game, window.left, window.right):
                    moves = (m for m in game.moves(game.position(window.left)) if m.rule is rule)
                    if (move := next((m for m in moves if _differ(game, m.position, m.next)), None)) is None:
                        continue  # a last resort, where another rule applies
                    detail = f"rule {rule.name!r}, {rule}, changes the value"
                    if max(*move.position, *move.next, 0) < 60:
                        detail += f" from {game.value(move.position)} to {game.value(move.next)}"
                    detail += f", even modulo {game.modulo}" * bool(game.modulo)
                    return Finding(Verdict.REFUTED, ("search",), detail, counterexample=replay(game, [move]).data)
        return super().run(deep)
