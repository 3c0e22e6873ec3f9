"""Every question about a heap game, by the name of its claim."""

from typing import Any

from zeckproof.games.heaps import Heaps
from zeckproof.study.heaps.grundy_values import GRUNDY_VALUES
from zeckproof.study.heaps.inquiry import HeapInquiry
from zeckproof.study.heaps.losing_positions import LOSING_POSITIONS
from zeckproof.study.heaps.termination import TERMINATES
from zeckproof.study.question import QuestionOf


def questions_for(game: Heaps) -> dict[str, QuestionOf[HeapInquiry, Any]]:
    asked: list[QuestionOf[HeapInquiry, Any]] = [TERMINATES, LOSING_POSITIONS]
    if len(game.heaps) == 1 and not game.misere:
        asked.append(GRUNDY_VALUES)
    return {question.name: question for question in asked}
