"""Who wins the games on small n, by the reference solver."""

from functools import cache

from zeckproof.games.rewriting import Rewriting
from zeckproof.notation.words import in_runs
from zeckproof.solve import reference
from zeckproof.solve.exploring import explore
from zeckproof.solve.players import TWO_PLAYERS, Teams

# Budgets for the solver. A position of the game on n costs n + 100.
SMALL_CASES = 20_000_000  # below the n from which a strategy is stolen
COUNTEREXAMPLES = 600_000  # when there is no proof

WinnersByN = dict[int, int | None]  # for each n, the first player of the team that wins


@cache
def _solved(game: Rewriting, teams: Teams, size: int, misere: bool) -> tuple[int | None, int]:
    """The winner, and what it cost to find."""
    start = game.start(size)
    if teams == TWO_PLAYERS:
        wins = explore(game, start, reference.mover_wins_misere if misere else reference.mover_wins)
        return 1 if wins[start] else 2, len(wins) * (size + 100)
    leaders = {player: team[0] for team in teams for player in team}
    forced = explore(game, start, reference.team_that_wins([leaders[seat] for seat in sorted(leaders)], misere))
    return forced[start][0], 2 * len(forced) * (size + 100)


def small_winners(game: Rewriting, teams: Teams, largest: int, budget: int, misere: bool = False) -> WinnersByN:
    """For n = 1, 2, … up to `largest`, or for as long as the budget lasts."""
    found = {}
    for size in range(1, largest + 1):
        found[size], cost = _solved(game, teams, size, misere)
        budget -= cost
        if budget < 0:
            break
    return found


def who_wins(winner: int | None, teams: Teams) -> str:
    if winner is None:
        return "nobody can force a win"
    team = next(team for team in teams if winner in team)
    return f"player {winner} wins" if len(team) == 1 else f"the team of players {', '.join(map(str, team))} wins"


def by_outcome(winners: WinnersByN, teams: Teams) -> list[str]:
    """Such as "player 2 wins at n = 1–3, 7", for each outcome."""
    words = []
    for winner in dict.fromkeys(winners.values()):
        sizes = [size for size in winners if winners[size] == winner]
        words.append(f"{who_wins(winner, teams)} at n = {in_runs(sizes)}")
    return words


def winners_in_words(game: Rewriting, teams: Teams, misere: bool = False) -> list[str]:
    """A sentence to go with an open question."""
    winners = small_winners(game, teams, 60, COUNTEREXAMPLES, misere)
    return [f"for n up to {len(winners)}: {'; '.join(by_outcome(winners, teams))}"]
