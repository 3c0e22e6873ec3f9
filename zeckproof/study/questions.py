"""Every question, by the name of its claim, in the order in which they are listed."""

from typing import Any

from zeckproof.study.conservation import CONSERVES_VALUE
from zeckproof.study.eventual_winner import EVENTUAL_WINNER, MISERE_EVENTUAL_WINNER
from zeckproof.study.final_position import FINAL_POSITION
from zeckproof.study.lengths import LONGEST_AT_MOST, SHORTEST_AT_LEAST
from zeckproof.study.losing_positions import LOSING_POSITIONS, MISERE_LOSING_POSITIONS
from zeckproof.study.no_winner import NO_WINNER_AMONG_3, NO_WINNER_AMONG_4
from zeckproof.study.periodic_winner import MISERE_PERIODIC_WINNER, PERIODIC_WINNER
from zeckproof.study.question import Question
from zeckproof.study.shortest_game import SHORTEST_EXACTLY
from zeckproof.study.termination import TERMINATES

_STANDARD: list[Question[Any]] = [CONSERVES_VALUE, TERMINATES, FINAL_POSITION]
_LENGTHS: list[Question[Any]] = [LONGEST_AT_MOST, SHORTEST_AT_LEAST, SHORTEST_EXACTLY]
_NORMAL_PLAY: list[Question[Any]] = [
    EVENTUAL_WINNER,
    NO_WINNER_AMONG_3,
    NO_WINNER_AMONG_4,
    LOSING_POSITIONS,
    PERIODIC_WINNER,
]
_MISERE_PLAY: list[Question[Any]] = [MISERE_EVENTUAL_WINNER, MISERE_LOSING_POSITIONS, MISERE_PERIODIC_WINNER]

STANDARD = {question.name: question for question in _STANDARD}  # asked of every game
QUESTIONS = STANDARD | {question.name: question for question in (*_LENGTHS, *_NORMAL_PLAY, *_MISERE_PLAY)}
BY_STEALING = (EVENTUAL_WINNER, MISERE_EVENTUAL_WINNER, NO_WINNER_AMONG_3, NO_WINNER_AMONG_4)


def studied(misere: bool) -> frozenset[str]:
    """The names of the questions that `study` adds to the standard ones."""
    return frozenset(question.name for question in (*_LENGTHS, *(_MISERE_PLAY if misere else _NORMAL_PLAY)))
