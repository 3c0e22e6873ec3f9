"""From an opening to a theorem, by the game's own moves. The games too small for the opening are played out."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from zeckproof.errors import TooLarge
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.kernel.terms import BOOL, Like, Term, all_of, implies, substitute, variable
from zeckproof.prover.by_counts import by_counts
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.prover.moves.multiset import MultisetPlay
from zeckproof.prover.proposals import Proposal
from zeckproof.prover.run_starts import run_in, start_by_counts
from zeckproof.prover.stealing.opening import (
    Allies,
    Opening,
    allies_in,
    counts_of,
    first_position,
    rivals,
    seatings,
    sides,
)
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.prover.winning import Winning, turned
from zeckproof.semantics.lists import P, n
from zeckproof.solve.players import Teams

MOST_STEPS = 500  # positions in all the small games that the kernel plays out

Played = dict[tuple[Position, Allies], None]


def played_out(game: Rewriting, teams: Teams, sizes: Iterable[int], misere: bool = False) -> Played | None:
    """The positions that show who wins these games: one good move from each that is won, and all from the rest."""
    shown: dict[tuple[Position, Allies], tuple[bool, list[Position]]] = {}

    def wins(position: Position, allies: Allies) -> bool:
        if (position, allies) not in shown:
            if len(shown) > 10 * MOST_STEPS:
                raise TooLarge
            options = sorted(game.successors(position), key=lambda after: (after, turned(allies)) not in shown)
            good = next((after for after in options if wins(after, turned(allies)) == allies[0]), None)
            if good is not None:
                shown[position, allies] = True, [good]
            else:  # with no move at all, the win goes to whoever moved last, or in misère play to the mover
                shown[position, allies] = not options and (misere or allies[-1]), options
        return shown[position, allies][0]

    needed = [(game.start(size), allies_in(seats)) for size in sizes for seats in seatings(teams)[: len(teams)]]
    found: Played = {}
    try:
        for position, allies in needed:
            if (position, allies) not in found:
                found[position, allies] = None
                wins(position, allies)
                needed += [(after, turned(allies)) for after in shown[position, allies][1]]
    except (TooLarge, RecursionError):
        return None
    return found if len(found) <= MOST_STEPS else None


class StrategyStealing:
    """Lemmas about the games on n, from an opening and from some small games played out."""

    def __init__(self, moves: MultisetPlay, winning: Winning, teams: Teams, opening: Opening, small: Played) -> None:
        self._winning = winning
        game = winning.game
        run = run_in(game)
        self._teams = teams
        self._players = sum(map(len, teams))
        held = [p.rest for p in (first_position(game), *opening.positions, *opening.contested)]
        held += [position for position, _ in small]
        # Whole ranges of indices, so that the claims of one game often share their lemmas.
        counts = by_counts(
            moves, frozenset(range(1, 1 + max(index for rest in held for index in (run.repeated, *rest))))
        )
        self._position = counts.position
        self._outcome = counts.outcome(winning, self._players)
        self._small = [self._step(Counter(position), allies) for position, allies in small]

        who = "nobody" if opening.winner is None else f"player {opening.winner}"
        large = implies(n >= opening.least, winning.winner_is(opening.winner, teams, run.start))
        self.large = lemma(f"{who} wins, since otherwise the opening contradicts itself", large).by(
            [
                self._step(counts_of(game, position), allies)
                for position in opening.positions
                for allies in sides(teams)
            ],
            [self._one_winner(counts_of(game, position)) for position in opening.contested],
            self._start(start_by_counts(game, self._position)(), counts_of(game, first_position(game))),
            depth=0,
        )

    def small(self, holds: Term, sizes: Mapping[int, bool]) -> Lemma:
        """That `holds`, a formula in n, is true or false at each of these sizes, as given."""
        cases = [substitute(holds if true else ~holds, {n: size}) for size, true in sizes.items()]
        game = self._winning.game
        starts = []
        for size in sizes:
            counts = Counter(game.start(size))
            written = self._position(counts) == substitute(run_in(game).start, {n: size})
            starts.append(self._start(lemma(f"the start on {size}", written).by_evaluation()(), counts))
        return lemma("the small games, played out", all_of(cases)).by(self._small, starts, depth=0)

    def _step(self, counts: Mapping[int, Like], allies: Allies) -> Hint:
        marks = {variable(f"ally{k}", BOOL): ally for k, ally in enumerate(allies, 1)}
        return self._outcome.at({**self._position.values(counts), **marks})

    def _start(self, has_the_counts: Hint, counts: Mapping[int, Like]) -> Hint:
        if self._players == 2:
            return has_the_counts
        seats = [self._winning.by_seats(team, self._players)(P=self._position(counts)) for team in self._teams]
        return has_the_counts, seats, self._position.shape(counts, 1)

    def _one_winner(self, counts: Mapping[int, Like]) -> Hint:
        at = self._position(counts)
        forces = self._winning.forces(self._players)
        names = [variable(f"{name}{k}", BOOL) for name in ("we", "they") for k in range(1, self._players + 1)]
        return self._position.shape(counts, 1), [
            (
                self._winning.one_winner(self._players).at({P: at, **dict(zip(names, one + other, strict=True))}),
                unfold(forces(at, *one), forces(at, *other)),
            )
            for one, other in rivals(self._teams)
        ]


class StolenStrategy(NamedTuple):
    """The certificate of a winner for all large n."""

    opening: Opening
    proved_from: int  # the kernel's theorem covers every n from here on
    is_least: bool  # and it says that the outcome is another for the n before

    @property
    def winner(self) -> int | None:
        return self.opening.winner

    @property
    def solved_to(self) -> int:
        """How far the solver is to be compared with the proof."""
        return self.opening.least


def propose_stealing(
    logic: Vocabulary, teams: Teams, opening: Opening, winners: Mapping[int, int | None], misere: bool = False
) -> Proposal[StolenStrategy]:
    """`winners` are those of the small games. The kernel plays out the ones below the opening, if they are few."""
    assert isinstance(logic.all, MultisetPlay)
    exceptions = [size for size, winner in winners.items() if winner != opening.winner]
    threshold = max(exceptions, default=0) + 1
    sizes = {size: size >= threshold for size in range(max(1, threshold - 1), opening.least)}
    small = played_out(logic.game, teams, sizes, misere) if len(winners) >= opening.least - 1 else None
    winning = logic.winning_in(misere)
    lemmas = StrategyStealing(logic.all, winning, teams, opening, small or {})
    if not small:
        return Proposal(StolenStrategy(opening, opening.least, False), lemmas.large())
    holds = winning.winner_is(opening.winner, teams, run_in(logic.game).start)
    return Proposal(StolenStrategy(opening, threshold, threshold > 1), [lemmas.large(), lemmas.small(holds, sizes)()])
