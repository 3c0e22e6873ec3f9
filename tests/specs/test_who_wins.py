"""The theorems on who wins for every k, c and p, and on alliances: against the solver, and with false variants."""

import pytest
from zeckproof.specs.knacci import general, theorems, unordered
from zeckproof.specs.knacci.game import family, ordered_game, unordered_game
from zeckproof.specs.knacci.general import in_the_family
from zeckproof.specs.knacci.membership import is_a_member
from zeckproof.specs.knacci.notation import a, c, n, p
from zeckproof.specs.knacci.proofs.membership import prove_membership
from zeckproof.specs.knacci.proofs.theorems import prove
from zeckproof.specs.ordered import alliances
from zeckproof.specs.ordered.game import ordered_game as papers_game
from zeckproof.specs.ordered.notation import T, g

from zeckproof.prelude import *

THEOREMS = theorems.claims(Spec("knacci"))
prove(THEOREMS)

seated = in_the_family & (a >= 1) & (a <= p)
is_stopped = ~general.players.forces(ones(n), a, p)
first_wins = unordered.players.wins(ones(n))
FALSE_VARIANTS = {
    "two players": ("no_winner", seated & (p >= 2) & (n >= 4 * c + 5), is_stopped),
    "one carry": ("no_winner", seated & (p >= 3) & (n >= c + 1), is_stopped),
    "the other parity": ("eventual_winner", in_the_family & (n >= (c + 1) ** 3 + c + 1), first_wins == (c % 2 == 1)),
    "small games": ("eventual_winner", in_the_family & (n >= (c + 1) ** 2), first_wins == (c % 2 == 0)),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", FALSE_VARIANTS)
def test_a_false_variant_is_not_proved(name):
    which, premise, conclusion = FALSE_VARIANTS[name]
    theorem = getattr(THEOREMS, which)
    assert theorem.variant(theorem.statement).theorem()
    with pytest.raises(NotProved, match="a variant"):
        theorem.variant(implies(premise, conclusion)).theorem()


@pytest.mark.parametrize(("k", "c"), [(2, 1), (6, 1), (2, 2), (4, 2), (3, 3)])
def test_the_solver_agrees_at_the_thresholds(k, c):
    large = (c + 1) ** 3 + c + 1
    assert {unordered_game(k, c).winner(size, engine="reference") for size in (large, large + 1)} == {1 + c % 2}
    assert {ordered_game(k, c).winner(4 * c + 5, players=players) for players in (3, 4, 9)} == {None}


RULES = family(3, 2).rules


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [RULES[1:], RULES[:-1], [*RULES, rule("more", (1, 1, 1, 1), to=(1, 2))], family(4, 2).rules]
)
def test_an_unordered_game_with_other_moves_is_no_member(rules):
    prove_membership(member := is_a_member(Game("slip", family(3, 2).S, ordered=False, rules=rules), 3, 2))
    with pytest.raises(NotProved, match=r"the moves are the family's.*does not follow"):
        member.same_moves.theorem()


@pytest.mark.parametrize("size", [1, 6, 7])
def test_one_search_gives_the_solvers_winner_for_every_seating(size):
    game, won = papers_game(), alliances.won_by_the_first_team(size)
    assert len(alliances.SEATINGS) == 57
    for seating in alliances.SEATINGS:
        teams = [[seat for seat, team in enumerate(seating, 1) if team == name] for name in "AB"]
        assert (game.winner(size, teams=teams) == 1) == (seating in won)


def test_the_smaller_team_can_win_at_six():
    assert "ABABB" in alliances.won_by_the_first_team(6)


@pytest.mark.slow
def test_a_team_with_neighbours_or_too_few_ones_is_not_covered():
    game = papers_game()
    alliances.claims(game)
    theorem = game._claims["scattered-team-loses"].by[0].lemma
    assert theorem.theorem()
    opponents = (g >= 1) & (g <= p) & ~in_team(g, T) & ~in_team(next_player(g, p), T)
    for premise in (opponents & (n >= 4 * g - 1), opponents & ~has_neighbours(T, p) & (n >= g)):
        with pytest.raises(NotProved):
            theorem.variant(implies(premise, ~game.logic.forces(ones(n), T, p))).theorem()
