"""From a weight to a theorem about every finished game on n."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import gcd
from typing import NamedTuple

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Rule
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import TRUE, Term, all_of, cons, head, implies, lift, replaced, substitute, subterms
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover import reach
from zeckproof.prover.balance import constant_shares
from zeckproof.prover.endings import KnownEnding, ending_of, starts_among
from zeckproof.prover.invariants import along_games, every_move, never_negative
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.prover.lengths.last_resort import TwoWeights, by_two_weights, two_weights
from zeckproof.prover.lengths.recursion import RecursiveWeight, has_a_recursion
from zeckproof.prover.lengths.weights import IndexWeight, best_weight, linear
from zeckproof.prover.library.holding import holding
from zeckproof.prover.library.lists import count_nonnegative, of_copies
from zeckproof.prover.moves.stuck import stuck_in
from zeckproof.prover.proposals import Proposal
from zeckproof.prover.starts import is_a_position, worked_out
from zeckproof.prover.termination.highest_index import only_reorders
from zeckproof.prover.termination.monovariants import products
from zeckproof.prover.termination.weights import f_falls, rules_that_move_f
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.lists import A, B, G, P, Q, end, length, n, ones, total, valid


class LengthBound(NamedTuple):
    """The certificate of a bound on the length of the finished games on n."""

    moves: Term  # in n
    weight: Function | None = None  # the total that every move raises by at least 1, or by at most 1, times `scale`
    scale: int = 1
    rise_of_f: int = 0  # if not 0: a move lowers f and keeps the weight, or gains 1 and raises f by less than this·n
    two_weights: TwoWeights | None = None  # in place of `weight`, for a game with a last resort


def propose_bounds(logic: Vocabulary, start: Term, *, above: bool) -> Iterator[Proposal[LengthBound]]:
    """Bounds from above or from below, the best first."""
    game = logic.game
    held = reach.from_the_start(game)
    for rule in game.rules:
        if rule.is_unbounded and not above:
            raise NotProved(f"rule {rule.name!r} takes any number of terms, so no weight limits what one move gains")
    yield from _by_known_ending(logic, start, held, above)
    if above:
        aims = [_gain(_starting(game, size), {}) for size in (1, 1000, *range(2, 30))]
        weight = best_weight(game, aims, above=True, held=held, shifts=(), never_positive=True)
        if found := _with_a_rare_last_resort(logic, start, weight):
            yield found
        if weight:
            yield _by_the_start(logic, start, weight, held)
        if f_falls(game):
            yield _by_prefix_sums(logic, start)
        elif found := _by_prefix_sums_and_recursion(logic, start):
            yield found
        if found := _by_recursion_to_any_end(logic, start):
            yield found
        ends, most = logic.ends()
        yield _proposal(logic, start, LengthBound(substitute(most, {P: start})), ends.at({P: start}))
    elif held and not game.ordered and (found := _with_few_left(logic, start, held)):
        yield found


def _starting(game: Rewriting, size: int) -> Counter[int]:
    return Counter({1: size} if game.starts is None else game.start(size))


def _gain(before: Mapping[int, int], after: Mapping[int, int]) -> dict[int, int]:
    return {index: after.get(index, 0) - before.get(index, 0) for index in {*before, *after}}


def _by_known_ending(
    logic: Vocabulary, start: Term, held: frozenset[int] | None, above: bool
) -> Iterator[Proposal[LengthBound]]:
    """If it is known where games end, so is the weight that they gain."""
    game, F = logic.game, logic.game.sequence
    try:
        ending = ending_of(logic)
    except NotProved:
        return
    if ending.lemma is None:
        return
    # The weight is made as tight as it can be at these n, in turn.
    sizes = [5040, *range(1, 30)] if held else [F(i) for i in range(1, 50)]
    if game.starts is not None and max(_starting(game, 1000).values(), default=0) > 100:
        sizes = [size for size in sizes if size < 10**5]  # a larger start is too long to write out
    aims = [_gain(_starting(game, size), ending.counts(size)) for size in sizes]
    order = 1 if F.varies else len(F.coefficients)  # shifted terms obey the recurrence only if it is constant
    for shifts in [()] if held else dict.fromkeys([tuple(range(order)), (0,)]):
        if weight := best_weight(game, aims, above=above, held=held, shifts=shifts):
            yield _by_the_ending(logic, start, ending, weight, held, above)
    if above and all(map(has_a_recursion, game.rules)):
        yield _by_recursion(logic, start, ending)


def _proposal(logic: Vocabulary, start: Term, bound: LengthBound, *hints: Hint) -> Proposal[LengthBound]:
    return Proposal(bound, [hints, is_a_position(logic.game, start)()])


class _Gain:
    """`total(P)` is the weight of a position, and `hints` bound the length of a game from the start by its gain."""

    def __init__(
        self, logic: Vocabulary, start: Term, g: IndexWeight, held: frozenset[int] | None, above: bool
    ) -> None:
        F = g.F
        self.g = g
        self.function = total("weight", g.of)
        self.is_constant = not (held or g.small or g.shifts or g.slope)

        def gains(before: Term, after: Term, moves: Term) -> Term:
            gain = self.total(after) - self.total(before)
            return gain >= g.scale * moves if above else gain <= g.scale * moves

        def shifted(rule: Rule) -> Hint:
            shares = [(v, share) for v in rule.variables for share in constant_shares(F, rule, v)]
            return [share.at({v: v + k}) for v, share in shares for k in g.shifts]

        numbers = [number for rule in logic.game.rules for number in rule.numbers]
        highest = min(200, max(g.small, default=0) + 2 * max(numbers, default=0) + 3 * len(F.first) + 2)
        first = lemma(f"the first terms of {F.name}", all_of(F(lift(k)) == F(k) for k in range(1, highest)))
        hints: list[Hint] = [first.by_evaluation()() if g.shifts else (), holding(held).append if held else ()]
        each_rule = logic.each_rule(hints, for_rule=shifted, opaque=[F.function], only_mentioned=True)
        region = holding(held).only(P) if held else TRUE
        self.hints: list[Hint] = [along_games(logic, "the weight that a game gains", region, gains, each_rule)(P=start)]
        self.hints += [starts_among(logic, start, held)()] if held else []
        self.at_first, self.spare = self.parts(start), 0
        if found := worked_out(logic.game, start, self.total(P)):
            self.at_first, self.spare = [(found[0], n)], -found[1]
            self.hints.append(found[2])

    def parts(self, position: Term) -> list[tuple[int, Term]]:
        return [(self.g.offset, length(position))] if self.is_constant else [(1, self.function(position))]

    def total(self, position: Term) -> Term:
        return linear(self.parts(position))

    def by_counts(self, indices: frozenset[int], position: Term) -> Hint:
        if self.is_constant:
            return holding(indices).by_length(P=position)
        return holding(indices).by_counts(self.function, *(self.g(index) for index in sorted(indices)))(P=position)

    def bound(self, at_last: list[tuple[int, Term]], spare: int, above: bool) -> LengthBound:
        """The gain from the start to a position of weight `at_last` + `spare`, in whole moves."""
        parts = [*at_last, *((-a, term) for a, term in self.at_first)]
        scale = self.g.scale
        rounding = 0 if above else scale - 1
        return LengthBound(_in_lowest_terms(parts, spare + self.spare + rounding, scale), self.function, scale)


def _in_lowest_terms(parts: list[tuple[int, Term]], constant: int, divisor: int) -> Term:
    """⌊(the sum of these multiples + constant)/divisor⌋. Cancelling takes from the constant only a fraction."""
    common = gcd(divisor, *(a for a, _ in parts))
    above_the_line = linear((a // common, term) for a, term in parts) + constant // common
    return above_the_line if divisor == common else above_the_line // (divisor // common)


def _by_the_ending(
    logic: Vocabulary, start: Term, ending: KnownEnding, g: IndexWeight, held: frozenset[int] | None, above: bool
) -> Proposal[LengthBound]:
    assert ending.term is not None and ending.lemma
    gain = _Gain(logic, start, g, held, above)
    at_last = gain.parts(ending.term)
    hints = list[Hint]([ending.lemma()])
    if ending.by_counts:
        amounts, counted = ending.by_counts
        at_last = [(g(index), amounts[index]) for index in sorted(amounts) if amounts[index].op != "const"]
        hints = [counted(), gain.by_counts(frozenset(amounts), end(start, G))]
    bound = gain.bound(at_last, 0, above)
    terms = length(logic.game.sequence.decomposition(n))
    if any(t is terms for t in subterms(bound.moves)):
        bound = bound._replace(moves=replaced(bound.moves, {terms: logic.Z(n)}))
        hints.append(unfold(logic.Z(n)))
    return _proposal(logic, start, bound, gain.hints, hints)


def _by_the_start(logic: Vocabulary, start: Term, g: IndexWeight, held: frozenset[int] | None) -> Proposal[LengthBound]:
    """Where the game ends does not matter, if no weight is positive."""
    gain = _Gain(logic, start, g, held, True)
    floor = never_negative(logic, "the weight, turned round", -gain.total(P))
    return _proposal(logic, start, gain.bound([], 0, True), gain.hints, floor(P=end(start, G)))


def _with_a_rare_last_resort(logic: Vocabulary, start: Term, one: IndexWeight | None) -> Proposal[LengthBound] | None:
    """If two weights give a smaller multiple of n than the weight `one` does."""
    weights = two_weights(logic.game) if start is ones(n) else None
    if weights is None:
        return None
    of_a_one = weights.early.small[0]
    if one and Fraction(-one(1), one.scale) <= Fraction(of_a_one, weights.scale):
        return None
    moves = _in_lowest_terms([(of_a_one, n)], weights.spare, weights.scale)
    return _proposal(logic, start, LengthBound(moves, two_weights=weights), by_two_weights(logic, weights))


def _with_few_left(logic: Vocabulary, start: Term, held: frozenset[int]) -> Proposal[LengthBound] | None:
    """Nor does it matter much, if a position with no move has few copies of each index that has a weight."""
    game = logic.game
    last = end(start, G)
    most = dict[int, int]()
    hints: list[Hint] = [logic.games_stay_valid(P=start), [count_nonnegative(x=index, A=last) for index in held]]
    for window in reach.all_windows(game, held):
        if len(set(window.left)) == 1 and (made := stuck_in(logic.all).unless(window.rule)):
            most[window.left[0]] = min(len(window.left) - 1, most.get(window.left[0], len(window.left)))
            hints.append(made.at({**window.rule.values_in(window.left), P: last}))
    aims = [{index: -c for index, c in Counter(game.start(1000)).items()}, *({index: 1} for index in most)]
    weight = best_weight(game, aims, above=False, held=held, shifts=(), at_least_0=held - most.keys())
    if weight is None:
        return None
    gain = _Gain(logic, start, weight, held, False)
    bound = gain.bound([], sum(min(0, weight(index)) * copies for index, copies in most.items()), False)
    return _proposal(logic, start, bound, gain.hints, hints, gain.by_counts(held, last))


def _by_prefix_sums(logic: Vocabulary, start: Term) -> Proposal[LengthBound]:
    """f, the sum of the prefix sums, falls with each move, and is never below the value."""
    facts, first = logic.sequence, logic.game.sequence(1)
    room = facts.prefix_sums(P, 0) - logic.value(P)
    step = every_move(logic, "every move lowers f", facts.prefix_sums(Q, 0) < facts.prefix_sums(P, 0))
    falls = lemma(
        "no game outlasts f less the value", implies(valid(P) & logic.plays(P, G), length(G) <= room)
    ).by_induction_on_the_game(
        [step(Q=head(G)), logic.conserves(Q=head(G)), facts.prefix_sums_at_least_value(a=0)],
        unfold(logic.plays(P, G), length(G)),
        depth=0,
    )
    if start is not ones(n):
        return _proposal(logic, start, LengthBound(substitute(room, {P: start})), falls(P=start))
    moves = linear([(first, n * (n - 1))]) // 2
    hints = [falls(P=start), facts.prefix_sums_of_ones(a=0), of_copies(logic.value)(), facts.first_terms()]
    return _proposal(logic, start, LengthBound(moves), hints)


def _gained_along_games(logic: Vocabulary, g: RecursiveWeight) -> Lemma:
    def gains(before: Term, after: Term, moves: Term) -> Term:
        return g.total(after) - g.total(before) >= moves

    each_rule = logic.each_rule(for_rule=lambda rule: g.gained_by(rule)(), opaque=[g.g], only_mentioned=True)
    return along_games(logic, "the weight that a game gains", TRUE, gains, each_rule)


def _by_recursion_to_any_end(logic: Vocabulary, start: Term) -> Proposal[LengthBound] | None:
    """Wherever a game ends, it has at most n terms there, and none outweighs the largest term that fits in n."""
    game, F = logic.game, logic.game.sequence
    if not (start is ones(n) and F(1) == 1 and F.increases and all(map(has_a_recursion, game.rules))):
        return None
    g = RecursiveWeight(dict.fromkeys(game.rules, 1), never_falls=True)
    hints: list[Hint] = [_gained_along_games(logic, g)(P=start), g.at_most(F)(P=end(start, G)), unfold(g.g(1))]
    hints += [
        logic.games_conserve(P=start),
        of_copies(g.total)(),
        of_copies(logic.value)(),
        logic.sequence.first_terms(),
    ]
    return _proposal(logic, start, LengthBound(n * g.total(cons(F.largest(n), [])), g.total), hints)


def _by_recursion(logic: Vocabulary, start: Term, ending: KnownEnding) -> Proposal[LengthBound]:
    """Every move gains at least 1 of a weight that is defined for that very purpose."""
    assert ending.term is not None and ending.lemma
    g = RecursiveWeight(dict.fromkeys(logic.game.rules, 1))
    hints: list[Hint] = [_gained_along_games(logic, g)(P=start)]
    moves = g.total(ending.term) - g.total(start)
    if found := worked_out(logic.game, start, g.total(P)):
        moves = linear([(1, g.total(ending.term)), (-found[0], n)]) - found[1]
        hints.append(found[2])
    return _proposal(logic, start, LengthBound(moves, g.total), hints, ending.lemma())


def _by_prefix_sums_and_recursion(logic: Vocabulary, start: Term) -> Proposal[LengthBound] | None:
    """In a list, a rule that makes more terms can raise f. A weight limits how often such rules are used."""
    game, facts, F = logic.game, logic.sequence, logic.game.sequence
    lowering = rules_that_move_f(game, -1)
    weighed = [rule for rule in game.rules if not (only_reorders(rule) and rule in lowering)]
    if not (game.ordered and start is ones(n) and F(1) == 1 and all(map(has_a_recursion, weighed))):
        return None
    try:
        ending = ending_of(logic)
    except NotProved:
        return None
    assert ending.term is not None and ending.lemma
    g = RecursiveWeight({rule: 0 if rule in lowering else 1 for rule in weighed})
    rise = max(max(1, len(rule.right) - 1) for rule in weighed if rule not in lowering)

    def f(position: Term) -> Term:
        return facts.prefix_sums(position, 0)

    def for_rule(rule: Rule) -> Hint:
        return logic.arithmetic(rule), g.gained_by(rule)() if rule in weighed else ()

    gain = g.total(Q) - g.total(P)
    either = ((gain >= 0) & (f(Q) < f(P))) | ((gain >= 1) & (f(Q) < f(P) + rise * logic.value(P)))
    around = [facts.value_at_least_length(P=part) for part in (A, B)]
    step = lemma("a move lowers f, or gains weight", implies(logic.move(P, Q) & valid(P), either))
    step.by(logic.each_rule(around, for_rule=for_rule, opaque=[F.function, g.g]))

    after, last = head(G), end(P, G)
    paid = length(G) + f(last) <= f(P) + rise * n * (g.total(last) - g.total(P))
    whole = lemma(
        "the weight pays for each rise of f", implies(valid(P) & (logic.value(P) == n) & logic.plays(P, G), paid)
    )
    whole.by_induction_on_the_game(
        [step(Q=after), logic.conserves(Q=after), facts.value_at_least_length()],
        [products(a=n, b=g.total(after) - g.total(P) - least) for least in (0, 1)],
        unfold(logic.plays(P, G), last, length(G)),
        depth=0,
    )
    weightless = lemma("ones have no weight", implies(n >= 0, g.total(start) == 0)).by(of_copies(g.total)(), depth=1)
    hints: list[Hint] = [whole(P=start), ending.lemma(), weightless(), logic.games_conserve(P=start)]
    hints += [facts.prefix_sums_at_least_value(P=end(start, G), a=0), facts.prefix_sums_of_ones(a=0)]
    hints += [of_copies(logic.value)(), facts.first_terms()]
    moves = n * (n - 1) // 2 + linear([(rise, n)]) * g.total(ending.term)
    return _proposal(logic, start, LengthBound(moves, g.total, rise_of_f=rise), hints)
