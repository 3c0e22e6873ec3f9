"""Conjecture 1.7, for every n and indeed from every position: no game is longer than one of the LGS."""

from zeckproof.prelude import *

from .notation import G, H, P, lgs, lgs_ends, logic, n, plays


def lgs_is_longest_from(start: Term) -> Term:
    """The LGS finishes; and however it switches, its game G is a finished game that no game H outlasts."""
    outlasts = logic.finishes(start, G) & (length(H) <= length(G))
    return lgs_ends(start) & implies(lgs.finishes(start, G) & plays(start, H), outlasts)


from_any_position = lemma("the LGS is longest from any position", implies(valid(P), lgs_is_longest_from(P)))
lgs_is_longest = lemma("the LGS is longest", implies(n >= 1, lgs_is_longest_from(ones(n))))
