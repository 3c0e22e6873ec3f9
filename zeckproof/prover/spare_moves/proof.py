"""The theorems that nobody wins: for a given number of players in an ordered game, and for every p ≥ 3 in any game."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.kernel.terms import Term, implies, substitute
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.lemmas import Hint, Lemma, lemma
from zeckproof.prover.moves.multiset import MultisetPlay
from zeckproof.prover.players import Turntaking
from zeckproof.prover.proposals import Proposal
from zeckproof.prover.run_starts import run_in, start_by_counts
from zeckproof.prover.spare_moves.blocking import Blocking, Place, Step, least_value
from zeckproof.prover.spare_moves.boards import Board, OnCounts, OnLists
from zeckproof.prover.spare_moves.long_runs import SpareMove, find_spare_move, large_games
from zeckproof.prover.stealing.opening import (
    counts_of,
    find_opening,
    first_position,
    least_n_for,
    options_of,
    require_a_finite_opening,
)
from zeckproof.prover.stealing.proof import StrategyStealing, played_out
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.lists import n
from zeckproof.semantics.players import a, p
from zeckproof.solve.players import teams_of

MOST_TERMS = 50_000  # in all the positions of the small games that the kernel plays out
MOST_TERMS_SEARCHED = 5_000_000
MOST_PLIES = 40  # of the play that stops a player in a small game
OPENING_PLIES = 12  # the same, in the opening of a large game on multisets
STEALING_PLIES = 45


class Blocked(NamedTuple):
    """The certificate that nobody wins an ordered game. The n from `proved_from` up to `spare.least` are played out."""

    spare: SpareMove
    proved_from: int
    steps: int  # in those small games

    @property
    def winner(self) -> None:
        return None

    @property
    def solved_to(self) -> int:
        """How far the solver is to be compared with the proof."""
        return self.proved_from


def _positions(steps: Iterable[Step[Place]]) -> list[Place]:
    return [position for step in steps for position in (step.position, *step.options)]


def _is_stopped(turns: Turntaking, premise: Term, start: Term) -> Term:
    return implies(premise & (a >= 1) & (a <= p), ~turns.forcing.forces(start, [a], p))


class _SmallGames:
    """The searches of one proof, which share their budgets. Past either, they raise NotProved."""

    def __init__(self, game: Rewriting, misere: bool) -> None:
        self._game, self._misere = game, misere
        self._known: dict[Position, list[Position]] = {}
        self._searched = 0
        self._played = 0

    def _options(self, position: Position) -> list[Position]:
        if position not in self._known:
            self._known[position] = self._game.successors(position)
            self._searched += sum(map(len, self._known[position]))
            if self._searched > MOST_TERMS_SEARCHED:
                raise NotProved("the small games are too large to search")
        return self._known[position]

    def steps(self, size: int, players: int | None) -> list[Step[Position]] | None:
        """The play that stops every player in the game on `size`, if there is one."""
        steps = Blocking(self._options, players, self._misere).shortest(self._game.start(size), MOST_PLIES)
        self._played += sum(len(step.position) for step in steps or ())
        if self._played > MOST_TERMS:
            raise NotProved(f"the small games are too large to play out, at n = {size}: raise from_n")
        return steps


def _small_game(logic: Vocabulary, turns: Turntaking, size: int, premise: Term, steps: list[Step[Position]]) -> Lemma:
    """That the steps stop every player in the game on `size`, if p meets the premise."""
    board: Board[Position] = OnLists(logic)
    if isinstance(logic.all, MultisetPlay):
        board = OnCounts(logic.all, Counter, _positions(steps))
    first = logic.game.start(size)
    start = substitute(run_in(logic.game).start, {n: size})
    written = lemma(f"the start on {size}", start == board.term(first)).by_evaluation()
    return lemma(f"nobody wins the game on {size}", _is_stopped(turns, premise, start)).by(
        written(), list(board.hints(turns, first, steps)), depth=0
    )


def _down_to_a_winner(games: _SmallGames, least: int, players: int) -> dict[int, list[Step[Position]]]:
    """The games below `least`, until one has a winner. None at all if they are too large: the solver must do them."""
    played = {}
    for size in reversed(range(1, least)):
        try:
            steps = games.steps(size, players)
        except NotProved:
            return {}
        if steps is None:
            break
        played[size] = steps
    return played


def propose_blocking(logic: Vocabulary, players: int, misere: bool) -> Iterator[Proposal[Blocked]]:
    """For an ordered game: first with the small games played out, if they are few, and then without."""
    spare = find_spare_move(logic.game)
    logic.ends()
    turns = logic.winning_in(misere).turns
    everyone = [{a: player, p: players} for player in range(1, players + 1)]
    large = large_games(logic, turns, spare)
    played = _down_to_a_winner(_SmallGames(logic.game, misere), spare.least, players)
    if played:
        small = [_small_game(logic, turns, size, p == players, steps) for size, steps in played.items()]
        hints = [made.at(player) for made in (large, *small) for player in everyone]
        yield Proposal(Blocked(spare, min(played), sum(map(len, played.values()))), hints)
    yield Proposal(Blocked(spare, spare.least, 0), [large.at(player) for player in everyone])


def among_many(logic: Vocabulary, first: int) -> Hint:
    """For `nobody_wins`: among any p ≥ 3, from n = `first` on. Raises NotProved if no play is found that shows it."""
    logic.ends()
    turns = logic.winning.turns
    if isinstance(logic.all, MultisetPlay):
        large, least, fewest = _large_multisets(logic, logic.all, turns)
    else:
        spare = find_spare_move(logic.game)
        large, least, fewest = large_games(logic, turns, spare), spare.least, 3
    hints: list[Hint] = [large()]
    games = _SmallGames(logic.game, misere=False)
    for size in range(first, least):
        steps = _for_every_p(games, size, fewest)
        hints.append(_small_game(logic, turns, size, p >= fewest, steps)())
    return hints, [_by_stealing(logic, players, first) for players in range(3, fewest)]


def _for_every_p(games: _SmallGames, size: int, fewest: int) -> list[Step[Position]]:
    """One play serves all large p, and each smaller p from `fewest` up has its own."""
    steps = games.steps(size, None)
    if steps is None:
        raise NotProved(f"at n = {size} no play was found that stops each of many players")
    for players in range(fewest, least_value("p", steps)):
        more = games.steps(size, players)
        if more is None:
            raise NotProved(f"at n = {size} no play was found that stops each of {players} players")
        steps += more
    return steps


def _large_multisets(logic: Vocabulary, moves: MultisetPlay, turns: Turntaking) -> tuple[Lemma, int, int]:
    """The lemma that an opening stops every player; and the least n and the fewest players that it serves."""
    game = logic.game
    require_a_finite_opening(game)
    run, start = run_in(game), first_position(game)
    steps = Blocking(partial(options_of, game), None, misere=False).shortest(start, OPENING_PLIES)
    if steps is None:
        raise NotProved(f"the opponents reach no spare move in the first {OPENING_PLIES} plies")
    fewest = max(3, least_value("p", steps))
    least = max(run.least, *(position.spent for position in _positions(steps)))
    least = max(least, *(least_n_for(game, position) for position in _movers(steps)))
    board = OnCounts(moves, partial(counts_of, game), _positions(steps))
    made = lemma("nobody wins a large game among many", _is_stopped(turns, (n >= least) & (p >= fewest), run.start))
    made.by(start_by_counts(game, board.position)(), list(board.hints(turns, start, steps)), depth=0)
    return made, least, fewest


def _movers(steps: Iterable[Step[Place]]) -> Iterator[Place]:
    """The positions from which the steps make a move."""
    for step in steps:
        yield step.position
        if step.kind == "spare":
            yield step.options[0]


def _by_stealing(logic: Vocabulary, players: int, first: int) -> Hint:
    """With few players the opponents have few turns in a row, and it takes a wider search."""
    assert isinstance(logic.all, MultisetPlay)
    teams = teams_of(players, None)
    opening = find_opening(logic.game, STEALING_PLIES, teams, False)
    if opening.winner is not None:
        raise NotProved(f"among {players} players, the opening shows that player {opening.winner} wins all large games")
    sizes = dict.fromkeys(range(first, opening.least), True)
    small = played_out(logic.game, teams, sizes)
    if small is None:
        raise NotProved(f"the games from n = {first} to {opening.least - 1} are too large to play out: raise from_n")
    lemmas = StrategyStealing(logic.all, logic.winning, teams, opening, small)
    holds = logic.winning.winner_is(None, teams, run_in(logic.game).start)
    return lemmas.large(), [lemmas.small(holds, sizes)()] if sizes else []
