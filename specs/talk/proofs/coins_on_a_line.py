"""The first player can have all the coins in odd places, or all those in even places, and picks the better."""

from zeckproof.prelude import *

from ..coins_on_a_line import C, Coins, but_last, half, share, shorter, worth

shorter.by(induct=C)


@define
def odd_places(C: Coins) -> Real:
    """The value of the first coin, the third, the fifth and so on."""
    return if_(empty(C), 0, worth(C) - odd_places(tail(C)))


even = length(C) % 2 == 0
last_coin = worth(C) - worth(but_last(C))
without_last = lemma(
    "the last coin is in an odd place if their number is odd",
    implies(~empty(C), odd_places(but_last(C)) == odd_places(C) - if_(even, 0, last_coin)),
).by(induct=C)

either_set = (share(C) >= odd_places(C)) & (share(C) >= worth(C) - odd_places(C))
by_places = lemma(
    "an even row offers either set of places, and an odd row only the odd ones",
    if_(even, either_set, share(C) <= odd_places(C)),
).by(
    [definition(f)() for f in (share, odd_places, worth)],
    [shorter(), without_last(), lemma("no coins", implies(empty(C), length(C) == 0))()],
    induct=length(C),
    cases=[{C: tail(C)}, {C: but_last(C)}],
)
half.by(by_places())
