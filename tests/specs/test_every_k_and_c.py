"""The theorems for every k and c: they are about the games that are played, and false variants of them fail."""

from itertools import product

import pytest
from variants import result
from zeckproof.specs.knacci import general, theorems
from zeckproof.specs.knacci.game import family, ordered_game
from zeckproof.specs.knacci.general import can_last, finishes, greedy, in_the_family, move, plays, prefix_sums, value
from zeckproof.specs.knacci.members import ordered
from zeckproof.specs.knacci.membership import is_a_member
from zeckproof.specs.knacci.notation import G, P, Q, c, i, j, k, n
from zeckproof.specs.knacci.proofs.membership import prove_membership
from zeckproof.specs.knacci.proofs.theorems import prove
from zeckproof.specs.knacci.theorems import opening

from zeckproof.prelude import *

THEOREMS = theorems.claims(Spec("knacci"))
prove(THEOREMS)


@pytest.mark.parametrize("member", [(2, 1), (3, 1), (4, 1), (2, 2), (7, 3)])
def test_the_definitions_give_the_terms_and_the_greedy_decompositions(member):
    S = family(*member).S
    assert [evaluate(general.S(index, *member)) for index in range(1, 12)] == [S(index) for index in range(1, 12)]
    assert all(evaluate(greedy(size, *member)) == S.greedy(size) for size in range(1, 40))


@pytest.mark.parametrize("member", [(3, 1), (2, 2)])
def test_the_definitions_give_the_moves_that_are_played(member):
    game, is_a_move = ordered_game(*member), move(P, Q, *member)
    lists = [p for size in range(1, 4) for p in product(range(1, 6), repeat=size)]
    for before in [*lists, (2, 2, 3, 3), (1, 1, 1, 2, 2, 1), (4, 3, 3, 3, 1)]:
        worth = game.value(before)
        played = {made.next for made in game.moves(before)}
        rivals = played | {after for after in lists if sum(map(game.sequence, after)) == worth}
        assert {after for after in rivals if evaluate(is_a_move, {P: before, Q: after})} == played


def test_the_opening_is_the_sum_that_the_claim_names():
    for size, copies in product(range(1, 40), range(1, 5)):
        terms = [1 + size - (copies + 1) * j for j in range(1, size // (copies + 1) + 1)]
        assert evaluate(opening(size, copies)) == sum(terms)


last, finished = end(P, G), valid(P) & finishes(P, G, k, c)
FALSE_VARIANTS = {
    "the value rises": ("conserve_value", in_the_family & move(P, Q, k, c), value(Q, k, c) > value(P, k, c)),
    "the length is kept": ("conserve_value", in_the_family & move(P, Q, k, c), length(Q) == length(P)),
    "any k and c": ("conserve_value", move(P, Q, k, c), value(Q, k, c) == value(P, k, c)),
    "a strict monovariant": (
        "monovariant",
        in_the_family & plays(P, G, k, c),
        length(G) < prefix_sums(P, 0, k, c) - value(P, k, c),
    ),
    "a strict bound": ("terminate", in_the_family & (n >= 1) & plays(ones(n), G, k, c), 2 * length(G) < n * (n - 1)),
    "an unfinished game": (
        "end_greedy",
        in_the_family & valid(P) & plays(P, G, k, c),
        last == greedy(value(P, k, c), k, c),
    ),
    "another sequence": ("end_greedy", in_the_family & finished, last == greedy(value(P, k, c), k + 1, c)),
    "one move more": ("have_long_games", in_the_family & (n >= 1), can_last(ones(n), opening(n, c) + 1, k, c)),
    "the opening of c = 1": ("have_long_games", in_the_family & (n >= 1), can_last(ones(n), opening(n, 1), k, c)),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", FALSE_VARIANTS)
def test_a_false_variant_is_not_proved(name):
    which, premise, conclusion = FALSE_VARIANTS[name]
    theorem = getattr(THEOREMS, which)
    assert theorem.variant(theorem.statement).theorem()
    with pytest.raises(NotProved, match=r"a variant.*does not follow"):
        theorem.variant(implies(premise, conclusion)).theorem()


S, RULES = family(3, 2).S, ordered_game(3, 2).rules


def membership(sequence=S, changed=(), without=(), k=3, c=2):
    rules = {r.name: r for r in (*RULES, *changed) if r.name not in without}
    game = Game("slip", sequence, rules=list(rules.values()))
    prove_membership(member := is_a_member(game, k, c))
    return member


@pytest.mark.parametrize(
    "slip",
    [
        *({"without": [r.name]} for r in RULES),
        {"changed": [rule("split at k", (3, 3, 3), to=(4, 1))]},
        {"changed": [rule("split", (i, i, i), to=(i - 3, i - 3, i + 1), when=i > 4)]},
        {"changed": [rule("switch", (i, j), to=(j, i), when=i >= j)]},
        {"changed": [rule("one rule more", (2, 1, 1, 1, 2), to=(3,))]},
        {"k": 4},
        {"c": 1},
    ],
)
def test_a_game_with_other_moves_is_no_member(slip):
    with pytest.raises(NotProved, match=r"the rules are the family's.*does not follow"):
        membership(**slip).same_moves.theorem()


@pytest.mark.parametrize(
    ("first", "coefficients"),
    [([2, 3, 9], [2, 2, 2]), ([1, 3, 8], [2, 2, 2]), ([1, 3, 9], [2, 2, 1]), ([1, 3, 9, 27], [2, 2, 2])],
)
def test_a_game_with_other_terms_is_no_member(first, coefficients):
    with pytest.raises(NotProved, match=r"the terms are the family's.*does not follow"):
        membership(Recurrence("S", first=first, coefficients=coefficients)).same_terms.theorem()


def test_the_verdict_on_a_member_and_on_a_slip():
    assert result(membership().game, "is-a-member").verdict.value == "proved"
    found = result(membership(changed=[rule("split at k", (3, 3, 3), to=(4, 1))]).game, "is-a-member")
    assert found.verdict.value == "refuted" and found.counterexample["variables"] == {"P": [3, 3, 3], "Q": [4, 1]}


@pytest.mark.slow
def test_a_member_that_is_not_built_in_has_the_same_claims():
    game = ordered(6, 2)
    for name in ("conserves-value", "terminates", "longest-game-bound", "final-position"):
        assert result(game, name).verdict == "proved"
