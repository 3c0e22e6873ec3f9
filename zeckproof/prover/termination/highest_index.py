"""Termination of a game whose moves keep the value and raise the highest index that they touch.

Narayana's rule (i, i) → (i − 7, i − 2, i + 1) makes more terms, with a larger sum of indices, so no linear weight
falls. But i + 1 is higher than all that it takes. `semantics/highest_index.py` says what then rises.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice

from zeckproof.games.rules import Rule
from zeckproof.kernel.terms import Term, head, implies
from zeckproof.prover.examples import instances_of
from zeckproof.prover.invariants import counted_down
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.prover.library.lists import append_associates, length_append, length_nonnegative
from zeckproof.prover.library.powers import (
    base,
    below_a_power,
    highest,
    highest_append,
    highest_copies,
    powers_append,
    raises_the_powers,
)
from zeckproof.prover.proposals import Proposal
from zeckproof.prover.termination.monovariants import in_two_digits
from zeckproof.prover.termination.weights import rules_that_move_f
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.highest_index import HighestIndex, headroom_of, power, powers
from zeckproof.semantics.lists import A, B, P, Q, append, copies, length, listed, valid


def seems_to_raise(rule: Rule) -> bool:
    """Whether, in its typical instances, the rule gives a higher index than any that it takes."""
    return all(max(window.right, default=0) > max(window.left) for window in islice(instances_of(rule), 60))


def only_reorders(rule: Rule) -> bool:
    return not rule.repeats and Counter(map(id, rule.left)) == Counter(map(id, rule.right))


def propose_highest_index(logic: Vocabulary) -> Iterator[Proposal[HighestIndex]]:
    """One proposal, if the rules seem to be of this kind."""
    game = logic.game
    switches = {rule for rule in game.rules if not seems_to_raise(rule)}
    if game.modulo or not game.sequence.increases or not all(map(only_reorders, switches)):
        return
    for direction in (-1, 1) if switches else (0,):
        if switches <= rules_that_move_f(game, direction):
            certificate = HighestIndex(direction)
            yield Proposal(certificate, _terminates(logic, certificate, switches))
            return


def _terminates(logic: Vocabulary, certificate: HighestIndex, switches: set[Rule]) -> Lemma:
    F, facts = logic.game.sequence, logic.sequence
    headroom, usual_base = headroom_of(F), logic.value(P) + 1

    def progress(more: Term, same: Term) -> Term:
        if not switches:
            return more
        return more | (same & (certificate.tie_break(F, Q) < certificate.tie_break(F, P)))

    def for_rule(rule: Rule) -> Hint:
        if rule in switches:
            return logic.arithmetic(rule), powers_append
        sides = [listed(rule.takes, B), listed(rule.gives, B)]
        in_front = [powers_append(B=side) for side in sides], length_append(B=sides[0]), length_nonnegative()
        return _raises(rule)(), in_front if logic.game.ordered else _in_front(rule)()

    before, after = powers(P, base), powers(Q, base)
    given = logic.move(P, Q) & valid(P)
    rises = lemma(
        "a move raises the sum of the powers",
        implies(given & (length(P) < base), progress(after > before, after == before)),
    ).by(logic.each_rule(for_rule=for_rule, opaque=[F.function, power]))
    falls = lemma(
        "a move lowers the headroom", implies(given, progress(headroom(Q) < headroom(P), headroom(Q) <= headroom(P)))
    ).by(
        [rises(base=usual_base), logic.conserves(), facts.value_at_least_length(), unfold(headroom(P), headroom(Q))],
        depth=0,
    )
    low = lemma("no index is above the value", implies(valid(P), highest(P) <= logic.value(P))).by(
        [facts.monotone(i=1, j=head(P)), facts.positive(i=1), facts.value_at_least_length],
        induct=P,
        opaque=[F.function],
        depth=1,
    )
    floor = lemma("the headroom is never negative", implies(valid(P), headroom(P) >= 0)).by(
        [below_a_power(A=P, base=usual_base, h=usual_base), low(), facts.value_at_least_length(), unfold(headroom(P))],
        depth=0,
    )
    if not switches:
        return counted_down(logic, "the headroom", headroom(P), falls, floor)
    return in_two_digits(logic, certificate, headroom, falls, floor)


@cache
def _in_front(rule: Rule) -> Lemma:
    left, right = (append(listed(side), B) == listed(side, B) for side in (rule.takes, rule.gives))
    return lemma(f"the sides of {rule.name}, in front of other terms", left & right).by(
        append_associates if rule.repeats else (), opaque=[copies]
    )


def _raises(rule: Rule) -> Lemma:
    """That the rule raises the sum of the powers, with the terms B after its own."""
    left, right = listed(rule.takes), listed(rule.gives)
    higher = lemma(f"{rule.name} raises the highest index", implies(rule.condition, highest(left) < highest(right)))
    higher.by([highest_append, highest_copies] if rule.repeats else (), opaque=[copies, append(A, B)])
    before, after = listed(rule.takes, B), listed(rule.gives, B)
    stated = implies(rule.condition & (length(before) < base), powers(before, base) < powers(after, base))
    return lemma(f"{rule.name} raises the sum of the powers", stated).by(
        higher(), _in_front(rule)(), raises_the_powers(A=left, C=right), depth=0
    )
