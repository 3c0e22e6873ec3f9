"""Heap games for the tests, and a brute force of its own, which runs their functions on plain numbers."""

import inspect
from functools import cache
from itertools import product

from zeckproof import heap_game

GAMES = {}


def listed(name=None, **options):
    def keep(rules):
        GAMES[name or rules.__name__] = rules, options
        return rules

    return keep


def game(name):
    rules, options = GAMES[name]
    return heap_game(**options)(rules)


class BruteForce:
    def __init__(self, name):
        self.rules, options = GAMES[name]
        self.misere, self.where = options.get("misere", False), options.get("where", lambda *heaps: True)
        parameters = inspect.signature(self.rules).parameters.values()
        self.chosen = [p.name for p in parameters if p.kind == p.KEYWORD_ONLY]
        self.width = len(parameters) - len(self.chosen)
        self.options, self.is_lost, self.grundy = cache(self.options), cache(self.is_lost), cache(self.grundy)

    def positions(self, side):
        return [position for position in product(range(side), repeat=self.width) if self.where(*position)]

    def options(self, position):
        found = set()
        for values in product(range(-1, sum(position) + 5), repeat=len(self.chosen)):
            for after, when in self.rules(*position, **dict(zip(self.chosen, values, strict=True))):
                if when and min(after) >= 0 and self.where(*after):
                    found.add(after)
        return found

    def is_lost(self, position):
        options = self.options(position)
        return not any(map(self.is_lost, options)) if options else not self.misere

    def grundy(self, position):
        values = {self.grundy(option) for option in self.options(position)}
        return min(set(range(len(values) + 1)) - values)


def subtraction(*amounts):
    def subtraction(n):
        for amount in amounts:
            yield (n - amount,), True

    return subtraction


listed("subtract_2_5_7")(subtraction(2, 5, 7))
listed("subtract_2_4_7")(subtraction(2, 4, 7))
listed("subtract_2_4_7_misere", misere=True)(subtraction(2, 4, 7))
listed("long_period")(subtraction(5, 22, 27))


@listed()
def up_to_forty(n, *, k):
    yield (n - k,), (k >= 1) & (k <= 40)


@listed()
def by_parity(n):
    yield (n - 1,), n % 2 == 1
    yield (n - 4,), n % 3 != 0
    yield (n - 6,), True


@listed(where=lambda n: n <= 30)
def race_to_thirty(n, *, k):
    yield (n + k,), (k >= 1) & (k <= 4)


@listed()
@listed("two_heaps_misere", misere=True)
def two_heaps(a, b, *, k):
    yield (a - k, b), k >= 1
    yield (a, b - k), k >= 1


@listed()
def small_bites(a, b, *, k):
    yield (a - k, b), (k >= 1) & (k <= 3)
    yield (a, b - k), (k >= 1) & (k <= 2)


@listed()
def king(a, b):
    yield (a - 1, b), True
    yield (a, b - 1), True
    yield (a - 1, b - 1), True


@listed()
def change_a_coin(a, b):
    yield (a - 1, b + 3), True
    yield (a, b - 2), True


@listed()
def refill(a, b, *, k):
    yield (a - 1, k), k <= a + b
    yield (a, b - 1), True


@listed()
def odd_bites(a, b, *, k):
    yield (a - k, b), (k >= 1) & (k % 2 == 1)
    yield (a, b - k), k >= 1


@listed(where=lambda a, b, c: (a <= b) & (b <= c))
def staircase(a, b, c, *, k):
    yield (a - k, b, c), k >= 1
    yield (a, b - k, c), k >= 1
    yield (a, b, c - k), k >= 1


@listed()
def two_of_three(a, b, c, *, k, j):
    some = (k >= 0) & (j >= 0) & (k + j >= 1)
    yield (a - k, b - j, c), some
    yield (a - k, b, c - j), some
    yield (a, b - k, c - j), some


@listed(where=lambda a, b: (a >= 1) & (b >= 1), misere=True)
def divide_misere(a, b, *, k):
    yield (k, a - k), True
    yield (k, b - k), True


@listed()
def at_most_half(n, *, k):
    yield (n - k,), (k >= 1) & (k <= n // 2)


@listed()
def halve_or_take_one(n):
    yield (n // 2,), (n % 2 == 0) & (n > 0)
    yield (n - 1,), True


@listed()
@listed("no_more_than_before_misere", misere=True)
def no_more_than_before(n, q, *, k):
    yield (n - k, k), (k >= 1) & (k <= q)


@listed()
@listed("fibonacci_misere", misere=True)
def fibonacci(n, q, *, k):
    yield (n - k, 2 * k), (k >= 1) & (k <= q)


@listed("nim_misere", misere=True)
def nim(a, b, c, *, k):
    yield (a - k, b, c), k >= 1
    yield (a, b - k, c), k >= 1
    yield (a, b, c - k), k >= 1


@listed()
def even_bites(a, b, c, *, k):
    yield (a - k, b, c), (k >= 1) & (k % 2 == 0)
    yield (a, b - k, c), k >= 1
    yield (a, b, c - k), k >= 1


@listed(where=lambda a, b: a <= b)
def sorted_queen(a, b, *, k):
    yield (a - k, b), k >= 1
    yield (a, b - k), k >= 1
    yield (b - k, a), k >= 1
    yield (a - k, b - k), k >= 1


@listed()
def wide_queen(a, b, *, k, j):
    yield (a - k, b), k >= 1
    yield (a, b - k), k >= 1
    yield (a - k, b - j), (k >= 1) & (j >= 1) & (k - j < 2) & (j - k < 2)


@listed()
def three_times(n, q, *, k):
    yield (n - k, 3 * k), (k >= 1) & (k <= q)


@listed()
def queen_and_knight(a, b, *, k):
    yield (a - k, b), k >= 1
    yield (a, b - k), k >= 1
    yield (a - k, b - k), k >= 1
    yield (a - 1, b - 2), True
    yield (a - 2, b - 1), True


@listed()
def squares(n, *, k):
    yield (n - k * k,), k >= 1
