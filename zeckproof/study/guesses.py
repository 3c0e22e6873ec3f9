"""Simple patterns that fit the small games, to go with an open question. A guess is never a result.

Some pattern fits any few numbers. So one is offered only if it fits the last two thirds of the data at least, and
goes on fitting well past the values that fix it.
"""

from collections.abc import Sequence
from math import gcd

from zeckproof.games.rewriting import Rewriting
from zeckproof.notation.words import joined, separated
from zeckproof.solve.players import TWO_PLAYERS, Teams, teams_of
from zeckproof.study.small_lengths import small_lengths
from zeckproof.study.small_winners import COUNTEREXAMPLES, small_winners, who_wins

LONGEST_PERIOD = 12
FEWEST_VALUES = 8  # that a pattern must fit
FEWEST_PERIODS = 3

TEAMS = {
    "eventual-winner": TWO_PLAYERS,
    "periodic-winner": TWO_PLAYERS,
    "no-winner-among-3": teams_of(3, None),
    "no-winner-among-4": teams_of(4, None),
}


def guesses(game: Rewriting, question: str) -> list[str]:
    """For the question of this name: sentences, each with the range that it fits."""
    if question in ("longest-at-most", "shortest-at-least"):
        longest = question == "longest-at-most"
        return length_guesses(small_lengths(game, longest=longest), "longest" if longest else "shortest")
    if question in TEAMS:
        winners = small_winners(game, TEAMS[question], 60, COUNTEREXAMPLES)
        return winner_guesses(list(winners.values()), TEAMS[question])
    return []


def _holds_from(agrees: Sequence[bool]) -> int:
    """The least n from which all agree. The list starts at n = 1."""
    return max((size + 1 for size, fine in enumerate(agrees, 1) if not fine), default=1)


def _is_convincing(first: int, last: int, period: int) -> bool:
    fitted = last - first + 1
    return fitted >= max(FEWEST_VALUES, FEWEST_PERIODS * period) and 3 * fitted >= 2 * last


def _with_range(pattern: str, first: int, last: int) -> str:
    return f"For every n ≥ {first}, {pattern}. This fits n = {first} to {last}."


def winner_guesses(winners: Sequence[int | None], teams: Teams) -> list[str]:
    """The shortest period of the winners of the games on n = 1, 2, …, if they have one.

    >>> winner_guesses([2, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2], TWO_PLAYERS)
    ['For every n ≥ 4, player 2 wins. This fits n = 4 to 12.']
    """
    last = len(winners)
    for period in range(1, LONGEST_PERIOD + 1):
        first = _holds_from([winner == later for winner, later in zip(winners, winners[period:], strict=False)])
        if not _is_convincing(first, last, period):
            continue
        by_residue = {size % period: winners[size - 1] for size in range(first, first + period)}
        if period == 1:
            return [_with_range(who_wins(by_residue[0], teams), first, last)]
        cases = []
        for winner in dict.fromkeys(by_residue[residue] for residue in range(period)):
            residues = [str(residue) for residue in range(period) if by_residue[residue] == winner]
            cases.append(f"{who_wins(winner, teams)} if n mod {period} is {joined(residues, 'or')}")
        return [_with_range(separated(cases, ", and "), first, last)]
    return []


def length_guesses(lengths: Sequence[int], which: str) -> list[str]:
    """The shortest period over which the lengths for n = 1, 2, … grow by a fixed amount, if they have one.

    >>> length_guesses([size // 2 for size in range(1, 13)], "longest")
    ['For every n ≥ 1, the longest game on n has ⌊n/2⌋ moves. This fits n = 1 to 12.']
    """
    last = len(lengths)
    for period in range(1, min(LONGEST_PERIOD + 1, last)):
        gains = [later - length for length, later in zip(lengths, lengths[period:], strict=False)]
        gain = gains[-1]
        first = _holds_from([earlier == gain for earlier in gains])
        if gain < 0 or not _is_convincing(first, last, period):
            continue
        # If the length is ⌊(gain·n + offset)/period⌋, the least such offset is the largest of these.
        excess = [period * lengths[size - 1] - gain * size for size in range(first, last + 1)]
        if max(excess) - min(excess) < period:
            pattern = f"the {which} game on n has {_rounded_down(gain, max(excess), period)} moves"
        else:
            more = f"is {gain} longer than" if gain else "is as long as"
            pattern = f"the {which} game on n + {period} {more} that on n"
        return [_with_range(pattern, first, last)]
    return []


def _rounded_down(slope: int, offset: int, divisor: int) -> str:
    """⌊(slope·n + offset)/divisor⌋, in lowest terms."""
    common = gcd(slope, divisor)
    slope, offset, divisor = slope // common, offset // common, divisor // common
    if slope == 0:
        return str(offset)
    line = "n" if slope == 1 else f"{slope}·n"
    if offset:
        line += f" + {offset}" if offset > 0 else f" − {-offset}"
    if divisor == 1:
        return line
    return f"⌊({line})/{divisor}⌋" if offset else f"⌊{line}/{divisor}⌋"
