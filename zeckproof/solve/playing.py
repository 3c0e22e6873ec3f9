"""One game, move by move, or only how many moves it has."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from zeckproof import progress
from zeckproof.errors import InputError, TooLarge
from zeckproof.games.protocol import AnyGame, AnyMove, Playable
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Counts
from zeckproof.games.strategies import Strategy
from zeckproof.solve import winners
from zeckproof.solve.counting.counts import counting_game, inversions, total_of
from zeckproof.solve.counting.stretches import follow
from zeckproof.solve.reference import Cycle, Measure
from zeckproof.solve.sizing import choose

MOST_TERMS = 50_000_000  # in all the positions of one game
LONGEST_PLAYED = 2000  # terms in one position
MOST_COUNTED = 10**30  # the value of a start whose moves are counted

Chooser = Callable[[Any], Any]  # from a position to the move to make, or None if there is none


def play(
    game: Playable[Any, AnyMove], start: Any, name: str, strategies: Mapping[str, Strategy], seed: int = 0
) -> Iterator[AnyMove]:
    """The moves of a game under the strategy `name`: one of the game's own, or else one worked out by search.

    With two names, as in "long,short", player 1 follows the first and player 2 the second.
    """
    names = names_in(name, strategies)
    if game.size(start) > LONGEST_PLAYED:
        raise too_long(game.size(start))
    yield from moves_chosen(game, start, [_chooser(game, start, one, strategies, seed) for one in names])


def moves_chosen(game: Playable[Any, AnyMove], start: Any, choosers: Sequence[Chooser]) -> Iterator[AnyMove]:
    """The moves of a game in which the choosers take turns."""
    if game.size(start) > LONGEST_PLAYED:
        raise too_long(game.size(start))
    position, turn, terms = start, 0, 0
    seen = {(position, turn): 0}  # a position that comes back with the other strategy to move need not do so again
    watch = game.watch(start)
    with progress.task("moves") as advance:
        while (move := choosers[turn](position)) is not None:
            yield move
            position, turn = move.next, (turn + 1) % len(choosers)
            if (position, turn) in seen:
                loop = [earlier for earlier, _ in seen][seen[position, turn] :]
                raise Cycle([*loop, position], game.show)
            seen[position, turn] = len(seen)
            watch(position)
            if game.size(position) > LONGEST_PLAYED:
                raise TooLarge(f"the game has grown past {LONGEST_PLAYED:,} terms without ending")
            if (terms := terms + game.size(position)) > MOST_TERMS:
                raise TooLarge(f"the game has passed {MOST_TERMS:,} terms in {len(seen):,} positions without ending")
            advance(1)


def names_in(text: str, strategies: Mapping[str, Strategy]) -> list[str]:
    """The strategy that both players follow, or one for each. Capitals and spaces around a name do not matter.

    >>> names_in("Long, short", {}), names_in("best,best", {})
    (['long', 'short'], ['best'])
    """
    known = list(dict.fromkeys(["long", "short", "best", "random", *strategies]))
    spelled = {name.lower(): name for name in known} | {name: name for name in known}
    is_one_name = text in spelled or text.strip().lower() in spelled  # a spec's own may hold a comma
    parts = [text] if is_one_name else text.split(",")
    if len(parts) > 2:
        raise InputError(f"there are two players, so give one strategy or two, as in long,short, not {len(parts)}")
    names = []
    for part in parts:
        name = spelled.get(part) or spelled.get(part.strip()) or spelled.get(part.strip().lower())
        if name is None:
            raise InputError(f"there is no strategy {part.strip()!r}; choose from {', '.join(known)}")
        names.append(name)
    return list(dict.fromkeys(names))


def shared_strategy(text: str, strategies: Mapping[str, Strategy]) -> Strategy | None:
    """The game's own strategy, if both players follow one."""
    names = names_in(text, strategies)
    return strategies.get(names[0]) if len(names) == 1 else None


def too_long(terms: int) -> TooLarge:
    return TooLarge(f"a game is played move by move from at most {LONGEST_PLAYED:,} terms, not {terms:,}")


def count_moves(strategy: Strategy, start: Counts) -> int | None:
    """How many moves `play` makes from the sorted position with these counts. None if counts cannot tell.

    They can for a game on multisets, and for a strategy that makes every switch before any other move: however it
    orders its switches, it needs one for each inversion, and then stands in a sorted position.
    """
    total = total_of(strategy.rewriting, start)
    if total > MOST_COUNTED or not (counting := counting_game(strategy.rewriting, total, strategy)):
        return None
    return follow(counting, start)


def count_from(game: AnyGame, given: Any, name: str, strategies: Mapping[str, Strategy], seed: int) -> int:
    """How many moves `play` makes from n or a position: on counts if they can tell, with no position written out."""
    shared = shared_strategy(name, strategies)
    if isinstance(game, Rewriting):
        if type(given) is int and given >= 1 and game.starts is None:
            counts, switches = Counter({1: given}), 0
            if given > MOST_COUNTED:
                raise TooLarge(f"moves are counted for n up to {MOST_COUNTED:.0e}, not {given:,}")
        else:
            counts, switches = Counter(given := game.locate(given)), inversions(given)
        if shared and (moves := count_moves(shared, counts)) is not None:
            return switches + moves
        if counts.total() > LONGEST_PLAYED:
            raise too_long(counts.total())
    return sum(1 for _ in play(game, game.locate(given), name, strategies, seed))


def at_random(moves_from: Callable[[Any], Sequence[Any]], seed: int) -> Chooser:
    """Every move is equally likely. Two rules that reach the same position are one move."""
    stream = random.Random(seed)

    def choose_one(position: Any) -> Any:
        distinct = {move.next: move for move in moves_from(position)}
        return stream.choice(list(distinct.values())) if distinct else None

    return choose_one


def _chooser(game: AnyGame, start: Any, name: str, strategies: Mapping[str, Strategy], seed: int) -> Chooser:
    if name in strategies:
        return lambda position: next(iter(strategies[name].moves(position)), None)
    if name == "random":
        return at_random(game.moves, seed)
    if name == "best" and choose(game, start).job:  # too many positions to keep: solve each one that is met

        def best(position: Any) -> Any:
            winning = winners.solve(choose(game, position, engine="fast")).winning_moves
            return min(game.moves(position), key=lambda move: move.next not in winning, default=None)

        return best
    measures: dict[str, Measure] = {"long": "longest", "short": "shortest", "best": "normal"}
    score, pick = winners.labels(choose(game, start, measures[name], "reference")), max if name == "long" else min
    return lambda position: pick(game.moves(position), key=lambda move: score[move.next], default=None)
