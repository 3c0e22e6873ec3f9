"""Whether the rules keep the value: a move that does not, however large its indices."""

from collections.abc import Mapping
from itertools import islice

from zeckproof.claims.checks.proofs import Proof
from zeckproof.claims.checks.replays import replay
from zeckproof.claims.findings import Finding, Verdict
from zeckproof.games.recurrence import LARGEST_INDEX, Recurrence
from zeckproof.games.rules import Position
from zeckproof.prover.examples import windows_of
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


def _differ(F: Recurrence, before: Position, after: Position) -> bool:
    if max(*before, *after, 0) <= LARGEST_INDEX:
        return sum(map(F, before)) != sum(map(F, after))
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
            for window in islice(windows_of(rule), 300):
                if _differ(game.sequence, window, rule.rewrite(window) or ()):
                    moves = (m for m in game.moves(game.position(window)) if m.rule is rule)
                    move = next(m for m in moves if _differ(game.sequence, m.position, m.next))
                    detail = f"rule {rule.name!r}, {rule}, changes the value"
                    if max(*move.position, *move.next, 0) < 60:
                        detail += f" from {game.value(move.position)} to {game.value(move.next)}"
                    return Finding(Verdict.REFUTED, ("search",), detail, counterexample=replay(game, [move]).data)
        return super().run(deep)
