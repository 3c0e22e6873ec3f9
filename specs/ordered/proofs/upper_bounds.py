from collections.abc import Callable

from zeckproof.prelude import *

from ..decomposition import existence, largest_term, zeckendorf
from ..game import F, i
from ..logarithm import phi
from ..notation import A, B, G, P, Q, f, logic, m, move, n, plays, value
from ..termination import exact_drops
from ..upper_bounds import (
    REMARK,
    STONE_RULES,
    THEOREM,
    around,
    f_pays,
    f_pays_for_stones,
    few_handle_stones,
    height,
    merges_and_splits,
    pile,
    potential,
    potential_falls,
    quarter,
    quarter_bound,
    quarter_bound_by_log,
    refined,
    remark_bound,
    remark_bound_by_log,
    stones_bound,
    switches,
    theorem_bound,
    theorem_bound_by_log,
    weight,
)
from .decomposition import at_most_doubles, first_terms, positive, recurrence, sequence
from .logarithm import carry_over, ell_n, largest_term_share, mn, phi_bounds, scaled
from .shortest import games_from_ones_end
from .termination import f_at_least_value, f_of_ones

FOLDED = [f, pile, F.function]
take, top, greedy = F.take, logic.largest, logic.greedy

# Only these lemmas look inside `pile`, so the rest of the arithmetic on moves is linear.
_first_piles = lemma("the first piles", (pile(1) == 1) & (pile(2) == 4) & (pile(3) == 9))
_merge_lifts = lemma(
    "how far a merge lifts the stones", implies(i >= 1, pile(i + 2) - pile(i + 1) - pile(i) == F(i + 1) + 2 * F(i))
).by(recurrence(), opaque=[F.function])
_split_lifts = lemma(
    "how far a split lifts the stones",
    implies(i > 2, pile(i + 1) + pile(i - 2) - 2 * pile(i) == F(i + 1) - 2 * F(i - 2)),
).follows_from(_merge_lifts(i=i - 1), _merge_lifts(i=i - 2), recurrence(i=i - 1), recurrence(i=i - 2))

# What the four rules that change the terms need to know of F.
_arithmetic: Hint = [
    [first_terms(), _first_piles(), _merge_lifts(), _split_lifts(), sequence.value_at_least_length(P=A)],
    [(positive(i=k), at_most_doubles(i=k), recurrence(i=k)) for k in (i, i - 1, i - 2)],
]
_drops = [drop() for drop in exact_drops]

potential_falls.follows_from(logic.each_rule(_drops, _arithmetic, opaque=FOLDED, only_mentioned=True))


def _handles_stones(rule: Rule) -> Term:
    """The paper's two steps for a move on s stones, and a third that it lacks."""
    before, after = around(rule)
    stones_rise_two_at_most = height(after) - height(before) <= 2 * value(list(rule.left))
    weight_falls = weight(after) <= weight(before) - 1
    return implies(valid(A) & rule.condition, f_pays(rule) & stones_rise_two_at_most & weight_falls)


stone_steps = {rule: lemma(f"what {rule.name} does to the stones", _handles_stones(rule)) for rule in STONE_RULES}
for played, step in stone_steps.items():
    sides = [cons(*side, B) for side in (played.left, played.right)]
    step.by(_drops, _arithmetic, [additive(t)(B=X) for t in (height, weight) for X in sides], opaque=FOLDED)
f_pays_for_stones.follows_from([step() for step in stone_steps.values()])


def _stone_potential(P: Term) -> Term:
    """The paper's count of handlings: a stone rises by at most 2 each time, and f pays 1/4 for it."""
    return f(P) + height(P) / 8 + weight(P)


_stone_potential_falls = lemma(
    "f pays for each move and for each handling of a stone",
    implies(valid(P) & move(P, Q), _stone_potential(Q) <= _stone_potential(P) - 1),
).follows_from(
    logic.each_rule([step() for step in stone_steps.values()], exact_drops[-1](), opaque=FOLDED, only_mentioned=True)
)


def _over_a_game(name: str, measure: Callable[[Term], Term], falls: Lemma) -> Lemma:
    statement = implies(valid(P) & plays(P, G), length(G) <= measure(P) - measure(end(P, G)))
    return lemma(f"a game lowers {name} by at least its length", statement).by_induction_on_the_game(
        [falls(Q=head(G)), logic.conserves(Q=head(G))],
        opaque=[move, valid, value, f, height, weight],
    )


_weight_nonnegative = lemma("a total weight is at least 0", implies(valid(P), weight(P) >= 0)).by(induct=P)
_only_switches_keep = lemma(
    "every move but a switch lowers the weight",
    implies(valid(P) & move(P, Q), weight(Q) <= weight(P) - if_(switches.move(P, Q), 0, 1)),
).by(induct=P, cases=[{P: tail(P), Q: tail(Q)}])
_weight_counts = lemma(
    "the weight bounds the number of merges and splits",
    implies(valid(P) & plays(P, G), merges_and_splits(P, G) <= weight(P)),
).by_induction_on_the_game(
    [_only_switches_keep(Q=head(G)), logic.conserves(Q=head(G)), _weight_nonnegative()],
    opaque=[move, switches.move, valid, value, weight],
)
few_handle_stones.follows_from(_weight_counts(P=ones(n)), valid_copies(x=1), of_copies(weight)())

_start_and_end: Hint = [
    [valid_copies(x=1), f_of_ones(), of_copies(height)(), of_copies(weight)(), _first_piles(), positive(i=m)],
    [games_from_ones_end(), existence(), f_at_least_value(P=zeckendorf(n)), _weight_nonnegative(P=zeckendorf(n))],
]

_nearly_all_high = lemma(
    "the greedy terms fall short of height m by at most F(m + 2) in all",
    implies((m >= 0) & (n >= 0) & (n < F(m + 1)), height(take(n, B)) >= height(B) + m * n - F(m + 2)),
).by(
    [greedy.step(), greedy.only_largest_fits(), definition(height)(P=cons(m, B)), definition(pile)(i=m)],
    [first_terms(), recurrence(i=m), at_most_doubles(i=m)],
    induct=m,
    cases=[{m: m - 1, n: n - F(m), B: cons(m, B)}],
)
_final_height = lemma(
    "the final height is at least (m − 3)·n", implies(largest_term(m, n), height(zeckendorf(n)) >= m * n - 3 * n)
).follows_from(
    [_nearly_all_high(B=[]), definition(zeckendorf)(), definition(height)(P=[])],
    [positive(i=m), recurrence(i=m), at_most_doubles(i=m)],
)
quarter_bound.follows_from(
    _over_a_game("the potential", potential, potential_falls)(P=ones(n)), _start_and_end, _final_height()
)
carry_over(quarter_bound, length(G) <= quarter(mn), quarter_bound_by_log, length(G) <= quarter(ell_n))

_pile_counts = lemma("every stone has height at least 1", implies(i >= 1, pile(i) >= F(i))).follows_from(
    positive(), definition(pile)()
)
_greedy_height = lemma("the greedy terms add at least n to the height", height(take(n, B)) >= height(B) + n).by(
    [greedy.step(), definition(height)(P=cons(top(n), B)), greedy.largest_fits(), positive(i=top(n))],
    _pile_counts(i=top(n)),
    induct=n,
    cases=[{n: n - F(top(n)), B: cons(top(n), B)}],
)
_largest_pile = lemma(
    "the stones of the largest pile have each risen by m − 1",
    implies(largest_term(m, n), height(zeckendorf(n)) >= n + (m - 1) * F(m)),
).follows_from(
    [definition(zeckendorf)(), greedy.step(B=[]), greedy.only_largest_fits(), positive(i=m)],
    _greedy_height(n=n - F(m), B=[m]),
    [definition(height)(P=[m]), definition(height)(P=[]), definition(pile)(i=m)],
)
stones_bound.follows_from(
    _over_a_game("the paper's potential", _stone_potential, _stone_potential_falls)(P=ones(n)),
    [_start_and_end, _largest_pile()],
)


# Each stone is handled (m − 1)/2 times. The theorem counts on n/2 stones, and the remark on n/φ.
theorem_bound.follows_from([stones_bound(), at_most_doubles(i=m), positive(i=m), scaled(x=n / 2, y=F(m), z=m - 1)])
remark_bound.by(
    [stones_bound(), largest_term_share(), positive(i=m), phi_bounds(), scaled(x=(phi - 1) * n, y=F(m), z=m - 1)],
    depth=0,
)

for constant, known, wanted in (
    (THEOREM, theorem_bound, theorem_bound_by_log),
    (REMARK, remark_bound, remark_bound_by_log),
):
    in_m, in_ell = (length(G) <= refined(constant, product) for product in (mn, ell_n))
    carry_over(known, in_m, wanted, in_ell, phi_bounds(), scaled(x=ell_n, y=mn, z=phi - 1))
