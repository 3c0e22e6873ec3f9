"""A bound from two weights, for a game on multisets with a rule of last resort.

Such a rule applies only where no ordinary rule does, and by then few terms are left. So the game falls into two parts.
Up to the first position with no ordinary move, count with a weight u that only the ordinary rules need lower. From
there on, count with a weight w that all rules lower. The second may be far heavier on ones, at the cost of a constant.

In the quilt game, one weight gives about 4.9·n. With two, u(1) = 2.3 and w(1) = 4.9, but w meets one 1 at most.
"""

from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations
from math import ceil, lcm
from typing import Any, NamedTuple

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Rule, Window
from zeckproof.games.strategies import anywhere
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import INT, TRUE, Term, all_of, head, if_, implies, lift, variable
from zeckproof.prover import reach
from zeckproof.prover.invariants import along_games
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.prover.library.lists import count_nonnegative, of_copies
from zeckproof.prover.moves.multiset import MultisetPlay
from zeckproof.prover.moves.stuck import pattern, stuck_in
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.lists import B, G, P, Q, count, end, length, n, ones, total, valid
from zeckproof.semantics.monovariants import LinearWeight

SMALL = 20  # indices with weights of their own
LARGEST_GROUP = 3
STEPS = 5_000_000  # of z3, for each search

i = variable("i", INT)

Group = tuple[int, ...]


class Scarce(NamedTuple):
    """A position with no ordinary move holds at most `most` terms with these indices. Each is charged `price`."""

    indices: Group
    most: int
    price: int


class TwoWeights(NamedTuple):
    """Ordinary moves lower `early` by `scale` or more, and all moves lower `late` by as much."""

    scale: int
    early: LinearWeight
    late: LinearWeight
    scarce: tuple[Scarce, ...]  # their prices cover what `late` exceeds `early` by
    least_value: int  # of a position to which a last resort applies
    floor: int  # of `late`, on a position of that value or more

    @property
    def excess(self) -> int:
        return sum(group.most * group.price for group in self.scarce)

    @property
    def spare(self) -> int:
        """What the second part of a game adds to the bound, times `scale`."""
        return max(0, self.excess - self.floor)


def _blockers(game: Rewriting) -> list[Window]:
    """The ordinary moves on small indices."""
    rules = [rule for rule in game.ordinary if pattern(rule)]
    return [window for rule in rules for window in rule.windows(range(1, SMALL + 1))]


def _scarce_groups(game: Rewriting) -> dict[Group, int]:
    """Groups of indices, with the most terms from each that a position with no ordinary move can hold."""
    lefts = {tuple(sorted(window.left)) for window in _blockers(game)}
    most: dict[Group, int] = {}
    for left in sorted(lefts, key=lambda left: (len(left), left)):
        if len(set(left)) == 1:
            most.setdefault(left[:1], len(left) - 1)
    single = [group[0] for group, copies in most.items() if copies == 1]
    for size in range(2, LARGEST_GROUP + 1):
        for group in combinations(single, size):
            if all(pair in lefts for pair in combinations(group, 2)):
                most[group] = 1
    return most


def _least_value(game: Rewriting, windows: list[Window]) -> int:
    """0 if moves change the value, which then says nothing of where a game ends."""
    if any(game.value(window.left) != game.value(window.right) for window in windows):
        return 0
    lefts = [rule.left for rule in game.rules if rule.last_resort]
    return min(sum(game.sequence(t.label) if t.op == "const" else 1 for t in left) for left in lefts)


class _Program:
    """The conditions on two weights, as a linear program.

    With a `scale`, each has a margin, so that it still holds when the weights are rounded to multiples of 1/scale.
    """

    def __init__(self, game: Rewriting, scale: int | None = None) -> None:
        import z3

        self.context = z3.Context()
        self._scale = scale
        windows = reach.all_windows(game, range(1, 2 * SMALL + 10))
        self._groups = _scarce_groups(game)
        self._least_value = _least_value(game, windows)
        # The weights of the small indices, then the slope and the offset for the others.
        self._early, self._late = ([z3.Real(f"{name}{k}", self.context) for k in range(SMALL + 2)] for name in "uw")
        self._prices = {group: z3.Real(f"price {group}", self.context) for group in self._groups}
        self._floor = z3.Real("floor", self.context)
        self._unknowns = [*self._early, *self._late, *self._prices.values(), self._floor]
        self.slope = self._early[0]
        self.spare = sum(self._groups[group] * price for group, price in self._prices.items()) - self._floor

        def margin(*indices: int) -> Any:
            roundings = sum(1 if index <= SMALL else index + 1 for index in indices)
            return z3.Q(roundings, 2 * scale, self.context) if scale else 0

        self.conditions = [price >= 0 for price in self._prices.values()]
        for rule, left, right in windows:
            for weight in [self._late] if rule.last_resort else [self._early, self._late]:
                fall = sum(_at(weight, index) for index in left) - sum(_at(weight, index) for index in right)
                self.conditions.append(fall >= 1 + margin(*left, *right))
        self.conditions += [self._early[SMALL] >= self._late[SMALL], self._late[SMALL] >= 0]
        self.conditions += [self._floor >= 0, self.spare >= 0]
        if not self._least_value:
            self.conditions.append(self._floor == 0)
        for index in range(1, SMALL + 2):
            early, late = _at(self._early, index), _at(self._late, index)
            charged = sum(price for group, price in self._prices.items() if index in group)
            share = min(self._least_value, game.sequence(index)) if index <= SMALL else self._least_value
            self.conditions += [early >= margin(index), late >= margin(index)]
            self.conditions.append(late - early + margin(index, index) <= charged)
            self.conditions.append(self._least_value * (late - margin(index)) >= share * self._floor)

    def solved(self, least: Any, *limits: Any) -> Any:
        """A model of z3's, with `least` as small as can be; or None."""
        import z3

        solver = z3.Optimize(ctx=self.context)
        solver.set(rlimit=STEPS, ctrl_c=False)
        solver.add(*self.conditions, *limits)
        solver.minimize(least)
        return solver.model() if solver.check() == z3.sat else None

    def weights(self, model: Any) -> TwoWeights:
        """In whole numbers."""
        scale = self._scale or lcm(*(_value(model, unknown).denominator for unknown in self._unknowns))

        def scaled(unknown: Any) -> Fraction:
            return _value(model, unknown) * scale

        def weight(unknowns: list[Any]) -> LinearWeight:
            *small, slope, offset = (round(scaled(unknown)) for unknown in unknowns)
            return LinearWeight(slope, offset, tuple(small))

        prices = {group: ceil(scaled(price)) for group, price in self._prices.items()}
        scarce = tuple(Scarce(group, self._groups[group], price) for group, price in prices.items() if price)
        early, late = weight(self._early), weight(self._late)
        return TwoWeights(scale, early, late, scarce, self._least_value, int(scaled(self._floor)))


def _at(unknowns: list[Any], index: int) -> Any:
    return unknowns[index - 1] if index <= SMALL else index * unknowns[SMALL] + unknowns[SMALL + 1]


def _value(model: Any, term: Any) -> Fraction:
    return Fraction(model.eval(term, model_completion=True).as_string())


def two_weights(game: Rewriting) -> TwoWeights | None:
    """Those with the least multiple of n, to two decimal places, and then with a small constant."""
    if game.ordered or game.is_plain or any(rule.repeats for rule in game.rules):
        return None
    program = _Program(game)
    model = program.solved(program.slope)
    if model is None:
        return None
    slope = _value(model, program.slope)
    if slope.denominator > 100:
        slope = Fraction(ceil(100 * slope), 100)
    # Short numbers are easier to check, so they come first, though their constant is a little larger.
    for scale in (lcm(slope.denominator, 100), lcm(slope.denominator, 1000), None):
        program = _Program(game, scale)
        model = program.solved(program.spare, slope.denominator * program.slope == slope.numerator)
        if model is not None:
            return program.weights(model)
    return None


class _Weight:
    """A weight whose long definition stays folded. Lean is slow to compare several copies of it."""

    def __init__(self, name: str, line: LinearWeight, scale: int) -> None:
        self.of = Function(f"{name}_weight_of", (i,), INT, lambda: line.of(i))
        self.total = total(f"{name}_weight", self.of)
        self._scale = scale
        listed = all_of(self.of(index) == weight for index, weight in enumerate(line.small, 1))
        self._small = lemma(f"the first {name} weights", listed).by_evaluation()
        self._large = lemma(f"the other {name} weights", implies(i > SMALL, self.of(i) == line.slope * i + line.offset))

    def at(self, *indices: Term) -> Hint:
        return self._small(), [self._large(i=index) for index in indices if index.op != "const" or index.label > SMALL]

    def lowered_by(self, rule: Rule) -> Hint:
        left, right = ([self.of(index) for index in side] for side in (rule.left, rule.right))
        stated = implies(rule.condition, sum(left, lift(0)) >= sum(right, lift(self._scale)))
        return lemma(f"what {rule.name} takes from {self.total.name}", stated).by(
            self.at(*rule.left, *rule.right), depth=0
        )()

    def at_each_rule(self, logic: Vocabulary) -> Hint:
        return logic.each_rule(for_rule=self.lowered_by, opaque=[self.of])

    def never_negative(self) -> Lemma:
        each = lemma(f"{self.of.name} is never negative", implies(i >= 1, self.of(i) >= 0)).by(self.at(i), depth=0)
        stated = lemma(f"{self.total.name} is never negative", implies(valid(P), self.total(P) >= 0))
        return stated.by(each(i=head(P)), induct=P, opaque=[self.of], depth=1)


def by_two_weights(logic: Vocabulary, weights: TwoWeights) -> Hint:
    """Hints that `scale` times the length of a finished game on n ones is at most early(1)·n + spare."""
    game, scale = logic.game, weights.scale
    u, w = _Weight("early", weights.early, scale), _Weight("late", weights.late, scale)
    early, late = u.total, w.total
    ordinary = logic.only(anywhere(*game.ordinary))
    last_resort = logic.only(anywhere(*(rule for rule in game.rules if rule.last_resort)))
    assert isinstance(logic.all, MultisetPlay)
    assert isinstance(ordinary, MultisetPlay) and isinstance(last_resort, MultisetPlay)

    either = if_(ordinary.can_move(P), ordinary.move(P, Q), last_resort.move(P, Q))
    kinds = lemma("a move is ordinary, or else a last resort", implies(logic.move(P, Q), either)).by(
        [kind.applies[rule].at(logic.all.values(rule)) for kind in (ordinary, last_resort) for rule in kind.rules],
        logic.all.has_a_place(),
        depth=0,
    )
    first_part = lemma(
        "an ordinary move lowers the early weight",
        implies(ordinary.move(P, Q) & valid(P), early(Q) + scale <= early(P)),
    ).by(u.at_each_rule(logic))

    def pays(before: Term, after: Term, moves: Term) -> Term:
        return late(after) + scale * moves <= late(before)

    second_part = along_games(logic, "each move lowers the late weight", TRUE, pays, w.at_each_rule(logic))
    after = head(G)
    bounded = scale * length(G) <= early(P) + weights.spare
    whole = lemma("a game in two parts", implies(valid(P) & logic.plays(P, G), bounded)).by_induction_on_the_game(
        [kinds(Q=after), first_part(Q=after), logic.stays_valid(Q=after), u.never_negative()()],
        [second_part(), _excess(ordinary, game, weights, u, w)(), _floor(logic, last_resort, weights, w)],
        unfold(logic.plays(P, G), length(G)),
        depth=0,
    )
    return whole(P=ones(n)), of_copies(early)(), u.at()


def _excess(ordinary: MultisetPlay, game: Rewriting, weights: TwoWeights, u: _Weight, w: _Weight) -> Lemma:
    """On a position with no ordinary move, the late weight exceeds the early one by a constant at most."""
    charges: dict[int, int] = {}
    hints: list[Hint] = []
    for group in weights.scarce:
        for index in group.indices:
            charges[index] = charges.get(index, 0) + group.price
        held = _counted(dict.fromkeys(group.indices, 1))
        scarce = lemma(f"few terms among {group.indices}", ordinary.can_move(P) | (held <= group.most))
        moves = [window for window in _blockers(game) if set(window.left) <= set(group.indices)]
        hints.append(scarce.by([_has_a_move(ordinary, window.rule, window.left) for window in moves], depth=0)())
    early, late = u.total, w.total
    charged = sum((charge * if_(i == index, 1, 0) for index, charge in sorted(charges.items())), lift(0))
    each = lemma("the two weights of one term", implies(i >= 1, w.of(i) - u.of(i) <= charged))
    each.by(u.at(i), w.at(i), depth=0)
    by_counts = lemma("the late weight, less the early one", implies(valid(P), late(P) - early(P) <= _counted(charges)))
    stated = implies(valid(P) & ~ordinary.can_move(P), late(P) <= early(P) + weights.excess)
    return lemma("with no ordinary move, the two weights are close", stated).by(
        hints, by_counts.by(each(i=head(P)), induct=P, opaque=[u.of, w.of], depth=1)(), depth=0
    )


def _counted(factors: Mapping[int, int]) -> Term:
    return sum((factor * count(index, P) for index, factor in sorted(factors.items())), lift(0))


def _has_a_move(moves: MultisetPlay, rule: Rule, left: Group) -> Hint:
    made = stuck_in(moves).unless(rule)
    assert made
    return made.at(rule.values_in(left)), [count_nonnegative(x=index, A=P) for index in left]


def _floor(logic: Vocabulary, last_resort: MultisetPlay, weights: TwoWeights, w: _Weight) -> Hint:
    """A game that starts with a last resort ends at a position with some value, and so with some weight."""
    last, least = end(P, G), weights.least_value
    if not weights.floor:
        return w.never_negative()(P=last)
    F, facts, late = logic.game.sequence, logic.sequence, w.total

    def heavy(weight: Term, value: Term) -> Term:
        return least * weight >= weights.floor * if_(value <= least, value, least)

    first = lemma(f"the first terms of {F.name}", all_of(F(lift(k)) == F(k) for k in range(1, SMALL + 1)))
    each = lemma("the late weight of one term", implies(i >= 1, heavy(w.of(i), F(i))))
    each.by(first.by_evaluation()(), w.at(i), depth=0)
    floor = lemma("the late weight, by the value", implies(valid(P), heavy(late(P), logic.value(P)))).by(
        [each(i=head(P)), facts.positive(i=head(P)), facts.value_at_least_length],
        induct=P,
        opaque=[F.function, w.of],
        depth=1,
    )
    needed = lemma("the value of a last resort", implies(last_resort.move(P, Q) & valid(P), logic.value(P) >= least))
    needed.by(logic.each_rule(facts.value_at_least_length(P=B), facts.positive))
    return needed(Q=head(G)), logic.games_conserve(), floor(P=last)
