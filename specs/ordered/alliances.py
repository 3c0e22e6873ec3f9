"""Two teams at one table. A seating such as "ABBA" gives the team of each player, and player 1 is in team A."""

from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import Any

from zeckproof.prelude import *

from .game import game
from .notation import T, g, n, p
from .proofs.alliances import prove_scattered

MOST_PLAYERS = 6
SEATINGS = [
    "A" + "".join(others)
    for players in range(2, MOST_PLAYERS + 1)
    for others in product("AB", repeat=players - 1)
    if "B" in others
]

Seatings = frozenset[str]


@cache
def _a_turn_later(seating: str) -> str:
    """With the next player first, and that player's team called A."""
    turned = seating[1:] + seating[0]
    return turned if turned[0] == "A" else turned.translate(str.maketrans("AB", "BA"))


@cache
def _won_before(after_some_move: Seatings, after_every_move: Seatings) -> Seatings:
    """The mover's team needs a move after which the next player wins if an ally, and loses if not."""
    won = set()
    for seating in SEATINGS:
        later = _a_turn_later(seating)
        if later in after_some_move if seating[1] == "A" else later not in after_every_move:
            won.add(seating)
    return frozenset(won)


def won_by_the_first_team(n: int) -> Seatings:
    """The seatings in which player 1's team can force a win. One search serves them all."""

    @cache
    def won(position: Position) -> Seatings:
        options = {won(after) for after in game.rewriting.successors(position)}
        if not options:
            return frozenset(seating for seating in SEATINGS if seating[-1] == "A")
        return _won_before(frozenset.union(*options), frozenset.intersection(*options))

    return won(game.position(n))


def larger_team_wins(n: int) -> object:
    won = won_by_the_first_team(n)
    unequal = [seating for seating in SEATINGS if seating.count("A") != seating.count("B")]
    holds = all((seating in won) == (seating.count("A") > seating.count("B")) for seating in unequal)
    return observed(holds or n < 7, first_team_wins=" ".join(seating for seating in SEATINGS if seating in won))


def alliances(claim: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Every way to seat up to six players in two teams, with the winning team at n = 1, 2, 3, and so on."""
    rows = claim["evidence"][0]["data"]["rows"]
    won = [row["first_team_wins"].split() for row in rows]
    return [
        {"seating": seating, "winners": "".join("A" if seating in at_n else "B" for at_n in won)}
        for seating in SEATINGS
    ]


SCATTERED = """A team with no two neighbours cannot force a win from one position both with player s to move and with
the next player to move: the two ways to seat it share no seat, so two teams with no player in common would each force
a win. Three ones in a row become 1, 2 in one move or in two. So if two opponents are to move and three ones stand in
a row, the team cannot force a win. At the start, three ones stand in a row at n − 2 places. A move takes two terms,
so it spoils at most four of those places. One is therefore left after g − 1 moves, when player g and the next are to
move."""


def claims(spec: Game) -> None:
    two_opponents = (g >= 1) & (g <= p) & ~in_team(g, T) & ~in_team(next_player(g, p), T)
    scattered = spec.theorem(
        "scattered-team-loses",
        "A team in which no two players are neighbours cannot force a win once n ≥ 4g − 1, "
        "if player g and the next are both its opponents.",
        implies(~has_neighbours(T, p) & two_opponents & (n >= 4 * g - 1), ~spec.logic.forces(ones(n), T, p)),
        new=True,
        sketch=SCATTERED,
    )
    prove_scattered(scattered, spec, two_opponents)
    spec.state(
        "larger-team-wins",
        "However up to six players are seated in two teams of different sizes, the larger team wins once n ≥ 7.",
        by=exhaustive(larger_team_wins, n=range(1, 14), deep=range(1, 21)),
        new=True,
    )
    spec.table("larger-team-wins")(alliances)
