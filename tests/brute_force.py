"""Games played by code that shares nothing with the engine, as a second opinion on its verdicts."""

from collections import Counter
from functools import cache
from graphlib import CycleError, TopologicalSorter
from itertools import product

from zeckproof import Game, Recurrence, indices, rule

HIGHEST = 40  # index that a rule is tried at


def random_rules(rng):
    """A recurrence, and rules as (left, right, least). With a `least`, the indices are counted from some i ≥ least."""
    first, coefficients = rng.choice([([1, 2], [1, 1]), ([1], [2]), ([1, 2, 3], [1, 0, 1])])
    sound = [((1, 1), (2,), None), ((0, 0), (1,), 1), ((0, 1), (2,), 1), ((0, 0), (-2, 1), 3), ((2, 2), (1, 3), None)]
    rules = [sound[0], *rng.sample(sound[1:], rng.randint(0, 2))]
    for _ in range(rng.randint(1, 2)):
        left = tuple(rng.randint(1, 3) for _ in range(rng.randint(1, 3)))
        right = tuple(rng.randint(1, 3) for _ in range(rng.randint(0, len(left))))
        rules.append((left, right, None))
    return first, coefficients, rules


class Plain:
    def __init__(self, first, coefficients, rules, ordered):
        self.first, self.coefficients, self.rules, self.ordered = first, coefficients, rules, ordered
        self.terms = [0, *first]
        while len(self.terms) < 2 * HIGHEST:
            self.terms.append(sum(c * t for c, t in zip(coefficients, self.terms[::-1], strict=False)))
        self.windows = [
            tuple(tuple(k + i for k in side) for side in (left, right))
            for left, right, least in rules
            for i in ([0] if least is None else range(least, HIGHEST))
        ]
        self.moves, self.lengths, self.forces = cache(self.moves), cache(self.lengths), cache(self.forces)

    def game(self):
        (i,) = indices("i")
        rules = [
            rule(f"r{k}", left, to=right) if least is None
            else rule(f"r{k}", [i + x for x in left], to=[i + x for x in right], when=i >= least)
            for k, (left, right, least) in enumerate(self.rules)
        ]  # fmt: skip
        return Game("random", Recurrence("S", self.first, self.coefficients), rules=rules, ordered=self.ordered)

    def value(self, position):
        return sum(self.terms[k] for k in position)

    def moves(self, p):
        if self.ordered:
            return {
                p[:k] + right + p[k + len(left) :]
                for left, right in self.windows
                for k in range(len(p))
                if p[k : k + len(left)] == left
            }
        held = Counter(p)
        return {
            tuple(sorted((held - Counter(left) + Counter(right)).elements()))
            for left, right in self.windows
            if left[0] in held and Counter(left) <= held
        }

    def small_positions(self):
        return {
            p if self.ordered else tuple(sorted(p)) for size in (1, 2, 3) for p in product(range(1, 5), repeat=size)
        }

    def reachable(self, start):
        graph, waiting = {}, [start]
        while waiting:
            if (position := waiting.pop()) not in graph:
                graph[position] = self.moves(position)
                waiting += graph[position]
        return graph

    def cycles(self, graph):
        try:
            TopologicalSorter(graph).prepare()
        except CycleError:
            return True
        return False

    def finals(self, graph):
        return [position for position, options in graph.items() if not options]

    def lengths(self, position):
        later = [self.lengths(after) for after in self.moves(position)]
        return (1 + min(a for a, _ in later), 1 + max(b for _, b in later)) if later else (0, 0)

    def forces(self, position, turns, players):
        """Whether the player who is to move in `turns` turns can make sure of the last move."""
        later = [self.forces(after, (turns - 1) % players, players) for after in self.moves(position)]
        return (any if turns == 0 else all)(later) if later else turns == players - 1

    def winner(self, position, players=2):
        return next((seat + 1 for seat in range(players) if self.forces(position, seat, players)), None)

    def replays(self, counterexample):
        def indices_of(values):
            return tuple(map(self.terms.index, values))

        moves = counterexample.get("game", [])
        return bool(moves) and all(indices_of(m["next"]) in self.moves(indices_of(m["position"])) for m in moves)
