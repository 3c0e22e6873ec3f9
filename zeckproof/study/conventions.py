"""Normal play, in which whoever moves last wins, and misère play, in which whoever has no move wins."""

from zeckproof.kernel.theorems import NotProved
from zeckproof.semantics.winners import Winners
from zeckproof.study.question import Inquiry

MISERE = "misere-"  # begins the name of a claim about misère play


def winners_in(inquiry: Inquiry, misere: bool) -> Winners:
    """Who can force a win. The prover shows that this is well defined, but does not say what it means."""
    inquiry.logic.ends()
    winners = inquiry.logic.winning_in(misere)
    if winners.game != inquiry.game or winners.is_misere != misere:
        raise NotProved("the winners are those of another game")
    return winners


def named(name: str, misere: bool) -> str:
    return MISERE + name if misere else name


def sentence(words: str, misere: bool) -> str:
    """The words with a capital, and with the play named if it is misère."""
    if misere:
        return f"In misère play, {words[0].lower()}{words[1:]}"
    return f"{words[0].upper()}{words[1:]}"
