"""Lemma 1.9: under the Long Game Strategy at most one index from 3 up repeats."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from zeckproof.prelude import *

from .game import LGS, game
from .notation import G, H, k, lgs, m, n

N = 0  # the state with no repetition; the others are 1, 2 and 3

# Each transition, with the least n whose LGS game shows it.
PRINTED = {(N, N): 3, (N, 1): 6, (1, N): 6, (1, 2): 11, (2, N): 10, (2, 3): 18, (3, N): 16, (3, 3): 29}
TRANSITIONS = PRINTED | {(N, 2): 10, (N, 3): 16}


@define
def settled(P: List) -> Bool:
    """Sorted, with at most one 1."""
    return ascending(P) & (count(1, P) <= 1)


@define
def repeated(P: List) -> Int:
    """The largest index that occurs more than once, or 0 if none does."""
    later = repeated(tail(P))
    return if_(empty(P), 0, if_((count(head(P), tail(P)) >= 1) & (head(P) > later), head(P), later))


@define
def state(P: List) -> Int:
    """0 (for N) if no index from 3 up repeats; else 1, 2 or 3, as the repeated index is 3, 4 or larger."""
    return if_(repeated(P) < 3, N, if_(repeated(P) < 5, repeated(P) - 2, 3))


@define
def settles(H: Lists) -> Bool:
    """The last of these positions is settled, and no other is."""
    return ~empty(H) & if_(settled(head(H)), empty(tail(H)), settles(tail(H)))


def transition(n: Term, G: Term, H: Term) -> Term:
    """An LGS game on n reaches a settled position by the moves G, and the next one by the moves H."""
    here = end(ones(n), G)
    return lgs.plays(ones(n), G) & settled(here) & lgs.plays(here, H) & settles(H)


def between(before: Term | int, after: Term | int, n: Term, G: Term, H: Term) -> Term:
    """Those two positions are in the states `before` and `after`."""
    here = end(ones(n), G)
    return (state(here) == before) & (state(end(here, H)) == after)


@define
def occurs(before: Int, after: Int, n: Int, *, G: Lists, H: Lists) -> Bool:
    """Some LGS game on n goes from the state `before` to the state `after`."""
    return transition(n, G, H) & between(before, after, n, G, H)


# The same notions in plain Python, for games that are really played.


def state_of(position: Position) -> int | None:
    """The state in the words of Lemma 1.9, or None if the position is in none of the four."""
    c = Counter(position)
    match [(index, c[index]) for index in c if index >= 3 and c[index] > 1]:
        case []:
            return N
        case [(3, 2)]:
            return 1
        case [(4, 2)] if not c[3]:
            return 2
        case [(index, 2)] if index >= 5 and not c[index - 1] and not c[index - 2]:
            return 3
    return None


@cache
def lgs_game(n: int) -> list[Move]:
    return game.play(n, LGS)


def settled_states(n: int) -> Iterator[tuple[int, int | None]]:
    """For each settled position of the LGS game on n, the number of moves that led to it, and its state."""
    for moves, position in enumerate([game.position(n), *(move.next for move in lgs_game(n))]):
        if position.count(1) <= 1 and list(position) == sorted(position):
            yield moves, state_of(position)


def stays_in_the_four_states(n: int) -> bool:
    return all(found is not None for _, found in settled_states(n))


def first_shown_where_listed(n: int) -> object:
    seen = {(before, after) for (_, before), (_, after) in pairwise(settled_states(n))}
    due = {pair for pair, least in TRANSITIONS.items() if least == n}
    allowed = {pair for pair, least in TRANSITIONS.items() if least <= n}
    return observed(due <= seen <= allowed)


reached = end(ones(n), G)

one_repetition = lemma(
    "one-repetition",
    implies(
        lgs.plays(ones(n), G) & (k >= 3) & (count(k, reached) >= 2),
        all_of(
            count(k, reached) == 2,
            (m < 3) | (m == k) | (count(m, reached) <= 1),
            any_of(
                k == 3,
                (k == 4) & (count(3, reached) == 0),
                (k >= 5) & (count(k - 1, reached) == 0) & (count(k - 2, reached) == 0),
            ),
        ),
    ),
)

no_other_transition = lemma(
    "only the ten transitions occur",
    implies(transition(n, G, H), any_of(between(*pair, n, G, H) for pair in TRANSITIONS)),
)
each_transition = lemma(
    "each of the ten transitions occurs", all_of(occurs(*pair, least) for pair, least in TRANSITIONS.items())
)


def claims(spec: Game) -> None:
    spec.state(
        "one-repetition",
        """In every position of a game of the Long Game Strategy (LGS), either no index from 3 up repeats (state N), or
        exactly one does, and it occurs twice. Then it is 3 (state 1); or it is 4, and 3 is absent (state 2); or it is
        k ≥ 5, and k − 1 and k − 2 are absent (state 3).""",
        by=one_repetition,
        source="Lemma 1.9",
        support=exhaustive(stays_in_the_four_states, n=range(1, 31), deep=range(1, 101)),
        latex=r"\sum_{i \geq 3} \max(c_i - 1,\, 0) \leq 1",
    )
    spec.state(
        "repetition-transitions",
        """From one settled position of an LGS game to the next, exactly ten transitions occur among the states of Lemma
        1.9. A position is settled if it is sorted and holds at most one 1. Each with an n that shows it, they are N→N
        3, N→1 6, 1→N 6, 1→2 11, 2→N 10, 2→3 18, 3→N 16, 3→3 29, and two that the printed proof lacks, N→2 10 and N→3
        16. The formulas write N as 0.""",
        by=[no_other_transition, each_transition],
        source="proof of Lemma 1.9",
        support=exhaustive(first_shown_where_listed, n=range(1, 31), deep=range(1, 101)),
        latex=r"N \to N, 1, 2, 3; \quad 1 \to N, 2; \quad 2 \to N, 3; \quad 3 \to N, 3",
    )

    @spec.claim(n=range(1, 31), source="proof of Lemma 1.9", expect="refuted")
    def repetition_transitions_as_printed(n: int) -> object:
        """Only the eight transitions that the printed proof lists occur in the Long Game Strategy. That proof supposes
        two twos at hand, so it meets no merge. A transition leads from one settled position to the next: one that is
        sorted and holds at most one 1. Its state is N if no index from 3 up repeats; 1 or 2 if the index 3 or 4 does;
        and 3 if a larger one does. The full list is in repetition-transitions."""
        for (moves, before), (later, after) in pairwise(settled_states(n)):
            if (before, after) not in PRINTED:
                shown, transition = lgs_game(n)[:later], f"{before or 'N'}→{after or 'N'}"
                marks = {
                    moves: f"{shown[moves].position} is settled, in state {before or 'N'}",
                    later: f"{shown[-1].next} is settled, in state {after or 'N'}. The proof has no {transition}",
                }
                return game.counterexample(shown, transition=transition, marks=marks)
        return True
