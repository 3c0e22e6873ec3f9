"""Every question, by the name of its claim, in the order in which they are listed."""

from typing import Any

from zeckproof.study.conservation import CONSERVES_VALUE
from zeckproof.study.eventual_winner import EVENTUAL_WINNER
from zeckproof.study.final_position import FINAL_POSITION
from zeckproof.study.lengths import LONGEST_AT_MOST, SHORTEST_AT_LEAST
from zeckproof.study.losing_positions import LOSING_POSITIONS
from zeckproof.study.no_winner import NO_WINNER_AMONG_3, NO_WINNER_AMONG_4
from zeckproof.study.periodic_winner import PERIODIC_WINNER
from zeckproof.study.question import Question
from zeckproof.study.termination import TERMINATES

_STANDARD: list[Question[Any]] = [CONSERVES_VALUE, TERMINATES, FINAL_POSITION]
_STUDIED: list[Question[Any]] = [
    LONGEST_AT_MOST,
    SHORTEST_AT_LEAST,
    EVENTUAL_WINNER,
    NO_WINNER_AMONG_3,
    NO_WINNER_AMONG_4,
    LOSING_POSITIONS,
    PERIODIC_WINNER,
]

STANDARD = {question.name: question for question in _STANDARD}  # asked of every game
QUESTIONS = STANDARD | {question.name: question for question in _STUDIED}  # asked by `study`
