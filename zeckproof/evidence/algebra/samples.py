"""The values at which an identity is tried."""

import random
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice, product
from typing import Any

import sympy

SMALL = [*map(Fraction, (0, 1, 2, 3, 4, 5, 8, -1, -2)), Fraction(1, 2)]
LARGER = [*map(Fraction, (6, 7, 12, 31, 100, 1009, -3, -7, -100)), Fraction(-1, 2), Fraction(-7, 3), Fraction(22, 7)]
SAMPLES, SEED = 60, 0  # small values in order, and as many again at random
Values = dict[Any, Fraction]


def as_sympy(values: Values) -> dict[Any, Any]:
    return {x: sympy.Rational(y.numerator, y.denominator) for x, y in values.items()}


def allowed(values: Values) -> bool:
    """Whether the values agree with what was assumed of their variables."""
    for x, number in as_sympy(values).items():
        if any(getattr(number, f"is_{name}", None) != assumed for name, assumed in x.assumptions0.items()):
            return False
    return True


def samples(unknowns: Iterable[Any], mentioned: Iterable[Any]) -> Iterator[Values]:
    """Small values, and then larger ones. An identity often changes its nature next to a rational that it mentions."""
    unknowns = sorted(unknowns, key=str)
    landmarks = {x for number in mentioned for x in (number.p, -number.p, number.q)}
    near = sorted({Fraction(x + step) for x in landmarks for step in (-2, -1, 0, 1, 2)}, key=lambda y: (abs(y), y))

    def for_each_unknown(numbers: Iterable[Fraction]) -> list[list[Fraction]]:
        distinct = list(dict.fromkeys(numbers))
        return [[y for y in distinct if allowed({x: y})] for x in unknowns]

    rows = list(islice(product(*for_each_unknown(SMALL)), SAMPLES))
    every = for_each_unknown([*SMALL, *LARGER, *near])
    if len(every) == 1:
        rows += product(*every)
    elif all(every):
        rng = random.Random(SEED)
        rows += [tuple(map(rng.choice, every)) for _ in range(SAMPLES)]
    for row in dict.fromkeys(rows):
        yield dict(zip(unknowns, row, strict=True))


def at_in_words(values: Values) -> str:
    """As in " at n = 3", or nothing if there are no variables."""
    return " at " + ", ".join(f"{x} = {y}" for x, y in values.items()) if values else ""
