"""Games that exercise the corners of counting and of random play."""

from zeckproof import Game, Recurrence, indices, load_game, rule

ORDERED, CLASSICAL = load_game("ordered"), load_game("classical")
F, RULES = ORDERED.sequence, list(ORDERED.rules)
i, j = indices("i j")
SWITCH = rule("switch", (i, j), to=(j, i), when=i > j)


def tribonacci(ordered):
    rules = [
        rule("merge", (i, i + 1, i + 2), to=(i + 3,)),
        rule("merge from the start", (1, 1, 2), to=(3,)),
        rule("carry", (i, i), to=(i + 1,), when=i < 3),
        rule("split threes", (3, 3), to=(1, 4)),
        rule("split", (i, i), to=(i - 3, i + 1), when=i > 3),
    ]
    sequence = Recurrence("T", first=[1, 2, 4], coefficients=[1, 1, 1])
    return Game("tribonacci", sequence, ordered=ordered, rules=rules + [SWITCH] * ordered)


def doubled(ordered):
    """(c, k) = (2, 2), whose rules take up to four terms and give up to three."""
    rules = [
        rule("merge", (i, i, i + 1, i + 1), to=(i + 2,)),
        rule("carry", (1, 1, 1), to=(2,)),
        rule("split at 2", (2, 2, 2), to=(1, 3)),
        rule("split", (i, i, i), to=(i - 2, i - 2, i + 1), when=i > 2),
    ]
    sequence = Recurrence("S", first=[1, 3], coefficients=[2, 2])
    return Game("doubled", sequence, ordered=ordered, rules=rules + [SWITCH] * ordered)


def repeated(ordered):
    """The Fibonacci game with further rules that only reach what its own rules reach, some from another place."""
    again = [
        rule("merge ones again", (1, 1), to=(2,)),
        rule("merge ones after a term", (i, 1, 1), to=(i, 2)),
        rule("merge before a one", (i, i + 1, 1), to=(i + 2, 1)),
    ]
    return Game(
        "repeated", F, ordered=ordered, rules=again[1:] + list((ORDERED if ordered else CLASSICAL).rules) + again[:1]
    )


def reverse(ordered):
    """Terms are broken up, so positions grow longer."""
    rules = [rule("break", (i + 2,), to=(i, i + 1)), rule("break twos", (2,), to=(1, 1))]
    return Game("reverse", F, ordered=ordered, rules=rules + [SWITCH] * ordered, start=F.greedy)
