"""From a weight to a theorem about every finished game on n."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from zeckproof.games.rules import Rule
from zeckproof.kernel.terms import TRUE, Term, all_of, head, implies, lift, substitute, subterms, tail
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover import reach
from zeckproof.prover.balance import steady_shares
from zeckproof.prover.endings import Ending, ending_of, starts_among
from zeckproof.prover.invariants import along_games, every_move, never_negative
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.prover.lengths.weights import IndexWeight, best_weight, linear
from zeckproof.prover.library.holding import holding
from zeckproof.prover.library.lists import count_nonnegative, of_copies
from zeckproof.prover.matching import replaced
from zeckproof.prover.moves.stuck import stuck_in
from zeckproof.prover.starts import is_a_position, worked_out
from zeckproof.prover.termination.weights import f_falls
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.lists import G, P, Q, end, length, n, ones, total, valid
from zeckproof.semantics.statements import finished_within


class Bound(NamedTuple):
    moves: Term  # in n
    where: str  # explains its symbols
    lemma: Lemma


def bounds_on(logic: Vocabulary, start: Term, *, above: bool) -> Iterator[Bound]:
    """The best first. Each has a proof to try."""
    game, F, ending, held = logic.game, logic.game.sequence, ending_of(logic), reach.from_the_start(logic.game)
    for rule in (rule for rule in game.rules if rule.is_unbounded and not above):
        raise NotProved(f"rule {rule.name!r} takes any number of terms, so no weight limits what one move gains")

    def starting(size: int) -> Counter[int]:
        return Counter({1: size} if game.starts is None else game.start(size))

    if isinstance(ending, Ending) and ending.lemma:
        small_starts = game.starts is not None and max(starting(1000).values(), default=0) > 100
        sizes = [5040, *range(1, 30)] if held else [F(i) for i in range(1, 50) if F(i) < 10**5 or not small_starts]
        aims = [
            {k: ending.counts(size).get(k, 0) - starting(size)[k] for k in {*ending.counts(size), *starting(size)}}
            for size in sizes
        ]
        order = 1 if F.varies else len(F.coefficients)  # shifted terms obey the recurrence only if it is constant
        for shifts in [()] if held else dict.fromkeys([tuple(range(order)), (0,)]):
            if weight := best_weight(game, aims, above=above, held=held, shifts=shifts):
                yield _by_the_ending(logic, start, ending, weight, held, above)
    if above:
        aims = [{index: -c for index, c in starting(size).items()} for size in (1, 1000, *range(2, 30))]
        if weight := best_weight(game, aims, above=True, held=held, shifts=(), never_positive=True):
            yield _by_the_start(logic, start, weight, held)
        if f_falls(game):
            yield _by_prefix_sums(logic, start)
        ends, most = logic.ends()
        moves = substitute(most, {P: start})
        yield Bound(moves, "", _stated(logic, start, moves, True, ends.at({P: start})))
    elif held and not game.ordered and (found := _with_few_left(logic, start, held)):
        yield found


def _stated(logic: Vocabulary, start: Term, moves: Term, above: bool, *hints: Hint) -> Lemma:
    stated = Lemma(
        f"a bound from {'above' if above else 'below'}", finished_within(logic.game, start, moves, above=above)
    )
    return stated.by(hints, is_a_position(logic.game, start)(), depth=0)


class _Gain:
    """`total(P)` is the weight of a position, and `hints` bound the length of a game from the start by its gain."""

    def __init__(
        self, logic: Vocabulary, start: Term, g: IndexWeight, held: frozenset[int] | None, above: bool
    ) -> None:
        self.g, self.function, self.held, F = g, total("weight", g.of), held, g.F
        self.is_constant = not (held or g.small or g.shifts or g.slope)

        def gains(before: Term, after: Term, moves: Term) -> Term:
            gain = self.total(after) - self.total(before)
            return gain >= g.scale * moves if above else gain <= g.scale * moves

        def shifted(rule: Rule) -> Hint:
            return [made.at({v: v + k}) for v in rule.variables for made in steady_shares(F, rule, v) for k in g.shifts]

        numbers = [number for rule in logic.game.rules for number in rule.numbers]
        highest = min(200, max(g.small, default=0) + 2 * max(numbers, default=0) + 3 * len(F.first) + 2)
        first = lemma(f"the first terms of {F.name}", all_of(F(lift(k)) == F(k) for k in range(1, highest)))
        hints: list[Hint] = [first.by_evaluation()() if g.shifts else (), holding(held).append if held else ()]
        each_rule = logic.each_rule(hints, for_rule=shifted, opaque=[F.function])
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

    def bound(self, at_last: list[tuple[int, Term]], spare: int, above: bool) -> tuple[Term, str]:
        """The gain in whole moves, and what its words mean."""
        gain, scale = (
            linear([*at_last, *((-a, term) for a, term in self.at_first)]) + (spare + self.spare),
            self.g.scale,
        )
        named = any(t.label is self.function for t in subterms(gain))
        where = f"weight adds g over the indices of a position, and {self.g.words(self.held)}" if named else ""
        return gain if scale == 1 else (gain if above else gain + (scale - 1)) // scale, where


def _by_the_ending(
    logic: Vocabulary, start: Term, ending: Ending, g: IndexWeight, held: frozenset[int] | None, above: bool
) -> Bound:
    assert ending.term is not None and ending.lemma
    gain = _Gain(logic, start, g, held, above)
    at_last, hints = gain.parts(ending.term), list[Hint]([ending.lemma()])
    if ending.by_counts:
        amounts, counted = ending.by_counts
        at_last = [(g(index), amounts[index]) for index in sorted(amounts) if amounts[index].op != "const"]
        hints = [counted(), gain.by_counts(frozenset(amounts), end(start, G))]
    moves, where = gain.bound(at_last, 0, above)
    terms = length(logic.game.sequence.decomposition(n))
    if any(t is terms for t in subterms(moves)):
        moves, where = replaced(moves, {terms: logic.Z(n)}), "Z(n) counts the terms of the greedy decomposition of n"
        hints.append(unfold(logic.Z(n)))
    return Bound(moves, where, _stated(logic, start, moves, above, gain.hints, hints))


def _by_the_start(logic: Vocabulary, start: Term, g: IndexWeight, held: frozenset[int] | None) -> Bound:
    """Where the game ends does not matter, if no weight is positive."""
    gain = _Gain(logic, start, g, held, True)
    moves, where = gain.bound([], 0, True)
    floor = never_negative(logic, "the weight, turned round", -gain.total(P))
    return Bound(moves, where, _stated(logic, start, moves, True, gain.hints, floor(P=end(start, G))))


def _with_few_left(logic: Vocabulary, start: Term, held: frozenset[int]) -> Bound | None:
    """Nor does it matter much, if a position with no move has few copies of each index that has a weight."""
    game, last, most = logic.game, end(start, G), dict[int, int]()
    hints: list[Hint] = [logic.games_stay_valid(P=start), [count_nonnegative(x=index, A=last) for index in held]]
    for window in (window for rule in game.rules for window in reach.windows(rule, held) if len(set(window.left)) == 1):
        if made := stuck_in(logic.all).unless(window.rule):
            most[window.left[0]] = min(len(window.left) - 1, most.get(window.left[0], len(window.left)))
            hints.append(made.at({**window.rule.values_in(window.left), P: last}))
    aims = [{index: -c for index, c in Counter(game.start(1000)).items()}, *({index: 1} for index in most)]
    weight = best_weight(game, aims, above=False, held=held, shifts=(), at_least_0=held - most.keys())
    if weight is None:
        return None
    gain = _Gain(logic, start, weight, held, False)
    moves, where = gain.bound([], sum(min(0, weight(index)) * copies for index, copies in most.items()), False)
    return Bound(moves, where, _stated(logic, start, moves, False, gain.hints, hints, gain.by_counts(held, last)))


def _by_prefix_sums(logic: Vocabulary, start: Term) -> Bound:
    """f, the sum of the prefix sums, falls with each move, and is never below the value."""
    facts, first = logic.sequence, logic.game.sequence(1)
    room = facts.prefix_sums(P, 0) - logic.value(P)
    step = every_move(logic, "every move lowers f", facts.prefix_sums(Q, 0) < facts.prefix_sums(P, 0))
    falls = lemma("no game outlasts f less the value", implies(valid(P) & logic.plays(P, G), length(G) <= room)).by(
        [step(Q=head(G)), logic.conserves(Q=head(G)), facts.prefix_sums_at_least_value(a=0)],
        unfold(logic.plays(P, G), length(G)),
        induct=G,
        cases=[{G: tail(G), P: head(G)}],
        depth=0,
    )
    if start is not ones(n):
        moves = substitute(room, {P: start})
        return Bound(
            moves,
            "prefix_sums adds the running totals of a position",
            _stated(logic, start, moves, True, falls(P=start)),
        )
    moves = linear([(first, n * (n - 1))]) // 2
    hints = [falls(P=start), facts.prefix_sums_of_ones(a=0), of_copies(logic.value)(), facts.first_terms()]
    return Bound(moves, "", _stated(logic, start, moves, True, hints))
