"""Every move lowers the potential, inversions + heaviest, by at least 1. So no game is longer than that."""

from zeckproof.prelude import *

from ..counting import after, heaviest, inversions, legal, longest, none_longer, weight
from ..game import game, merge, merge_ones, switch
from ..notation import A, B, G, P, Q, logic, move
from .heaviest import bellman, count_after, same_counts, telling
from .inversions import above, above_step, below_step, inversions_insert, inversions_nonnegative


def potential(position: Term) -> Term:
    return substitute(longest, {P: position})


def _sides(rule: Rule) -> tuple[Term, Term]:
    return append(A, cons(*rule.left, B)), append(A, cons(*rule.right, B))


def _recount(rule: Rule) -> Lemma:
    """In terms of counts, a rule is its move of the counting game. A switch is no move at all."""
    old, new = _sides(rule)
    counted = old if rule is switch else after(old, *rule.left)
    x = telling(new, counted)
    hints: list[Hint] = [
        same_counts(new, counted),
        [count_append(x=x, B=cons(*side, B)) for side in (rule.left, rule.right)],
    ]
    claim = heaviest(new) == heaviest(counted)
    if rule is not switch:
        a, b = rule.left
        claim &= legal(old, a, b)
        hints.append(count_after(P=old, a=a, b=b, x=x))
        hints += [
            (count_append(x=y, B=cons(a, b, B)), count_nonnegative(x=y), count_nonnegative(x=y, A=B)) for y in (a, b)
        ]
    stated = lemma(f"the counts after {rule.name}", implies(rule.condition, claim))
    return stated.by(hints, opaque=[after, heaviest, old])


def at_the_edge(rule: Rule) -> Term:
    """Among equal terms, the LGS merges the first two ones, and splits the last two of any other index."""
    return count(1, A) == 0 if rule is merge_ones else (count(rule.left[0], B) == 0) | (rule is merge)


def _reorder(rule: Rule) -> Lemma:
    """A rule adds fewer inversions than its weight, and just one fewer where the LGS plays it."""
    old, new = _sides(rule)
    hints: list[Hint] = [inversions_nonnegative(P=append(A, B))]
    for side in (rule.left, rule.right):
        hints += [inversions_insert(x=x, B=cons(*side[place + 1 :], B)) for place, x in enumerate(side)]
    added = inversions(new) - inversions(old)
    if rule is switch:
        claim = added == -1
    else:
        a, b = rule.left
        most = weight(old, a, b) - 1
        claim = (added <= most) & implies((inversions(old) == 0) & at_the_edge(rule), added == most)
        hints += [(above_step(x=a + k, P=A), below_step(x=a + k - 1, P=B)) for k in range(-1, 3)]
        hints += [count_append(x=x, B=cons(a, b, B)) for x in (a - 1, a, b)]
    stated = lemma(f"the inversions after {rule.name}", implies(rule.condition, claim))
    return stated.by(hints, opaque=[inversions, above, old])


recounts = {rule: _recount(rule) for rule in game.rules}
reorders = {rule: _reorder(rule) for rule in game.rules}

every_move_lowers = lemma(
    "every move lowers inversions + heaviest", implies(move(P, Q), potential(Q) <= potential(P) - 1)
).follows_from(
    logic.each_rule(
        for_rule=lambda rule: [
            recounts[rule](),
            reorders[rule](),
            bellman(P=_sides(rule)[0], a=rule.left[0], b=rule.left[1]),
        ],
        only_mentioned=True,
    )
)
potential_nonnegative = lemma("inversions + heaviest is at least 0", longest >= 0).follows_from(
    inversions_nonnegative(), bellman()
)
none_longer.by_induction_on_the_game(
    every_move_lowers(Q=head(G)),
    potential_nonnegative(),
    opaque=[move, inversions, heaviest],
)
