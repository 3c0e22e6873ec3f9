"""A segment has 0 at one end and 1 at the other. Players add points labelled 0 or 1.

Player 1 wins if some small segment runs from a 0 to a 1. A position is the list of labels, and a move puts the
label c between points i and i + 1 (from 0).
"""

from itertools import pairwise, product

from zeckproof.prelude import *

from .notation import second

(P,), (G,) = variables("P", LIST), variables("G", LISTS)
i, c = variables("i c", INT)


@define
def legal(P: List, i: Int, c: Int) -> Bool:
    """The label is 0 or 1, and there are points i and i + 1."""
    return ~empty(P) & ~empty(tail(P)) & if_(i == 0, (c == 0) | (c == 1), legal(tail(P), i - 1, c))


@define
def after(P: List, i: Int, c: Int) -> List:
    """The labels with c put in after point i."""
    return if_(empty(P), P, cons(head(P), if_(i == 0, cons(c, tail(P)), after(tail(P), i - 1, c))))


@define
def binary(P: List) -> Bool:
    """Every label is 0 or 1."""
    return empty(P) | (((head(P) == 0) | (head(P) == 1)) & binary(tail(P)))


@define
def mixed(P: List) -> Int:
    """The number of 0–1 segments."""
    return if_(empty(P) | empty(tail(P)), 0, if_(head(P) != second(P), 1, 0) + mixed(tail(P)))


rules = Turns(legal, after)
change = mixed(after(P, i, c)) - mixed(P)
none_or_two = lemma(
    "a new label adds no 0–1 segment or two",
    implies(binary(P) & legal(P, i, c), binary(after(P, i, c)) & ((change == 0) | (change == 2))),
)
final = mixed(rules.end([0, 1], G))
always_odd = lemma("the number stays odd", implies(rules.plays([0, 1], G), (final % 2 == 1) & (final >= 1)))


def moves(labels: tuple[int, ...]) -> list[tuple[int, ...]]:
    """The game could go on for ever, so play stops at 8 points."""
    return rules.options(labels, among=product(range(len(labels)), (0, 1))) if len(labels) < 8 else []


def as_played() -> bool:
    counts = {line: sum(a != b for a, b in pairwise(line)) for line in MoveGame(moves).positions((0, 1))}
    return len(counts) == 2**7 - 1 and all(n % 2 == 1 and n == evaluate(mixed(line)) for line, n in counts.items())


def claims(spec: Spec) -> None:
    spec.state(
        "line-game",
        """A new label raises the number of 0–1 segments by 0 or 2. So from the ends 0 and 1 their number stays odd,
        and player 1 wins however the game is played.""",
        by=[none_or_two, always_odd],
        support=exhaustive(as_played),
        source="talk, The Line Game",
        latex=r"\#\{\mathrm{segments\ labelled\ } 0, 1\} \equiv 1\ (\mathrm{mod}\ 2)",
    )


# The proof.
none_or_two.by(induct=P)

gain = mixed(rules.end(P, G)) - mixed(P)
even_gain = lemma("a game adds an even number", implies(binary(P) & rules.plays(P, G), (gain % 2 == 0) & (gain >= 0)))
even_gain.by(none_or_two, induct=G, opaque=[legal, after, binary, mixed])
always_odd.by(even_gain(P=[0, 1]), opaque=[rules.plays, rules.end])
