"""Proposing monovariants. Nothing here is trusted: a proposal counts only once the kernel has proved it."""

from collections.abc import Iterator
from itertools import accumulate, islice

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position, Rule, Window
from zeckproof.kernel.terms import INT, Runs, Term, all_of, lift, variable, variables
from zeckproof.prover.examples import instances_of, solve
from zeckproof.semantics.monovariants import LinearWeight, Monovariant

EXCEPTIONS = (0, 2, 4, 8, 12)  # how many small indices may have a weight of their own
ROUNDS = 12  # corrections of a weight that a rule turns out not to lower

Examples = dict[Rule, list[tuple[Position, Position]]]


def _examples(game: Rewriting) -> Examples:
    return {rule: [(w.left, w.right) for w in islice(instances_of(rule), 60)] for rule in game.rules}


def _moves_f(game: Rewriting, examples: Examples, direction: int) -> set[Rule]:
    """The rules that seem to move f, the sum of the prefix sums, in this direction at any place."""

    def moves(left: Position, right: Position) -> bool:
        if max(*left, *right, 0) > 5000:
            return True
        before, after = (sum(accumulate(game.values(side))) for side in (left, right))
        same_value = game.value(left) == game.value(right)
        return same_value and (after - before) * direction > 0 and (len(right) - len(left)) * direction >= 0

    if not (direction and game.ordered):
        return set()
    return {rule for rule, pairs in examples.items() if all(moves(*pair) for pair in pairs)}


def rules_that_move_f(game: Rewriting, direction: int) -> set[Rule]:
    """Those that seem to lower it (-1) or to raise it (+1), wherever they apply."""
    return _moves_f(game, _examples(game), direction)


def f_falls(game: Rewriting) -> bool:
    return len(rules_that_move_f(game, -1)) == len(game.rules)


def _miss(weight: LinearWeight, rule: Rule, least: int) -> Window | None:
    """A window on which the rule lowers the weight by less than `least`."""

    def weighed(side: Runs) -> Term:
        return sum((copies * weight.of(index) for index, copies in side.runs), lift(0))

    values = solve(rule.condition & (weighed(rule.takes) - weighed(rule.gives) < least))
    return None if values is None else rule.at(tuple(values.get(v, 1) for v in rule.variables))


def _found(examples: Examples, least: dict[Rule, int], exceptions: int, signed: bool) -> LinearWeight | None:
    """Ask z3 for a weight that suits the examples, add an example where it fails, and ask again."""
    slope, offset = variables("slope offset", INT)
    small = [variable(f"w{k}", INT) for k in range(1, exceptions + 1)]
    unknowns = [slope, offset, *small]

    def weigh(side: Position) -> Term:
        return sum((small[k - 1] if k <= exceptions else k * slope + offset for k in side), lift(0))

    for _ in range(ROUNDS):
        suits = all_of(weigh(a) - weigh(b) >= least[rule] for rule, pairs in examples.items() for a, b in pairs)
        values = None
        for size in (10**9, 1000, 100, 30, 10, 3):  # the smallest numbers that will do
            bounds = all_of((x >= (-size if signed else 0)) & (x <= size) for x in unknowns)
            if (smaller := solve(suits & bounds)) is None:
                break
            values = smaller
        if values is None:
            return None
        weight = LinearWeight(values[slope], values[offset], tuple(values[w] for w in small))
        misses = [(rule, window) for rule in examples if (window := _miss(weight, rule, least[rule]))]
        if not misses:
            return weight
        for rule, window in misses:
            examples[rule].append((window.left, window.right))
    return None


def monovariants_for(game: Rewriting) -> Iterator[Monovariant]:
    """The known monovariants that fit the rules, then those that z3 finds."""
    examples = _examples(game)
    helped = {direction: _moves_f(game, examples, direction) for direction in (0, -1, 1)}
    by_f = [Monovariant(None, d) for d, rules in helped.items() if len(rules) == len(game.rules)]
    if not any(rule.repeats for rule in game.rules):
        yield from by_f
    # The prefix sums of a run are cubic, which the solvers find hard. So first ask repeats to lower the weight.
    demands = {}  # for each direction of f, by how much each rule must lower the weight
    for direction, rules in helped.items():
        if rules or direction == 0:
            demands[direction] = {rule: 0 if rule in rules and not rule.repeats else 1 for rule in game.rules}
    for direction, least in demands.items():
        for weight in (LinearWeight(0, 1), LinearWeight(1, 0)):
            if not any(_miss(weight, rule, least[rule]) for rule in game.rules):
                yield Monovariant(weight, direction)
    for signed in (False, True):
        for direction, least in demands.items():
            # With the most freedom first, since that settles at once that there is none.
            if _found(examples, least, EXCEPTIONS[-1], signed):
                found = (_found(examples, least, exceptions, signed) for exceptions in EXCEPTIONS)
                yield from (Monovariant(weight, direction) for weight in islice(filter(None, found), 1))
    if any(rule.repeats for rule in game.rules):
        yield from by_f
