"""Which positions of a heap game are lost? By a formula with its winning moves, or by an automaton on their digits."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from zeckproof.arguments import heaps as in_words
from zeckproof.errors import ZeckproofError
from zeckproof.games.arithmetic import is_arithmetic
from zeckproof.games.heaps import Heaps, Sizes, written
from zeckproof.kernel.evaluation import CALLS, evaluate_with
from zeckproof.kernel.terms import Term, free_variables
from zeckproof.kernel.theorems import NotProved
from zeckproof.notation.formulas import show
from zeckproof.notation.prose import Argument
from zeckproof.notation.words import counted, joined
from zeckproof.prover.heaps import tables
from zeckproof.prover.heaps.certificates import ByFormula
from zeckproof.prover.heaps.search import Certificate, propose_lost_positions
from zeckproof.prover.proposals import Proposal
from zeckproof.semantics.digit_words import Sentence, sentences
from zeckproof.semantics.digits import NUMERATIONS, Automaton, reading
from zeckproof.study.heaps.inquiry import HeapInquiry
from zeckproof.study.question import Conclusion, QuestionOf

LARGEST_LISTED = 10  # heap, of the lost positions in `found`
MOST_TRIED = 11**5  # positions, for that list
LONGEST_WORDS = 240  # characters of a formula, a list of moves or a list of arrows, in a claim's words
MOST_SHOWN = 40  # lost positions, with an open question


class LosingPositions(QuestionOf[HeapInquiry, Certificate]):
    name = "losing-positions"
    asks = "Which positions are lost?"

    def proposals(self, inquiry: HeapInquiry) -> Iterator[Proposal[Certificate]]:
        return propose_lost_positions(inquiry.game)

    def conclusion(self, inquiry: HeapInquiry, certificate: Certificate) -> Conclusion:
        game, logic = inquiry.game, inquiry.logic
        lost, when = described(game, certificate)
        formula = logic.lost_exactly(certificate.measure, lost)
        play = "In misère play, the" if game.misere else "The"
        words = f"{play} player to move loses {written(game.heaps)} exactly {when}."
        data: dict[str, Any] = {}
        if isinstance(certificate, ByFormula):
            formula &= logic.one_wins(certificate.measure, certificate.moves)
            data["winning_moves"] = list(dict.fromkeys(written(move.after) for move in certificate.moves))
            words += _winning_moves(game, data["winning_moves"])
        elif certificate.sentence is None:
            data["automaton"] = _as_json(certificate.automaton)
        found = {"formula": show(lost), "lost": _listed(game, lost)}
        return Conclusion("the lost positions", formula, words, found=found, data=data)

    def argument(self, inquiry: HeapInquiry, certificate: Certificate, conclusion: Conclusion) -> Argument:
        if isinstance(certificate, ByFormula):
            return in_words.by_formula(inquiry.game, certificate, conclusion.words)
        return in_words.by_automaton(inquiry.game, certificate, conclusion.words, certificate.sentence is not None)

    def small_games(self, inquiry: HeapInquiry) -> list[str]:
        game = inquiry.game
        side = tables.small_side(game)
        try:
            lost = [position for position, is_lost in tables.lost_positions(game, side).listed() if is_lost]
        except (NotProved, ZeckproofError):
            return []
        more = f", and {len(lost) - MOST_SHOWN:,} more" if len(lost) > MOST_SHOWN else ""
        return [f"lost, with heaps below {side}: {', '.join(map(game.show, lost[:MOST_SHOWN])) or 'none'}{more}"]


def described(game: Heaps, certificate: Certificate) -> tuple[Term, str]:
    """The formula of the lost positions, and the words that follow "exactly"."""
    if isinstance(certificate, ByFormula):
        terms = [certificate.lost, *(term for move in certificate.moves for term in move.after + move.chosen)]
        if not is_arithmetic(*terms) or not set(free_variables(*terms)) <= set(game.heaps):
            raise NotProved("the lost positions and the winning moves must be arithmetic in the heaps")
        told = in_words.formula_in_words(certificate.lost)
        return certificate.lost, f"when {told}" if len(told) <= LONGEST_WORDS else "in the cases that the formula lists"
    if certificate.sentence is not None:
        sentence: Sentence = sentences(game.heaps)[certificate.sentence]
        return sentence.formula, f"when {sentence.words}"
    automaton = certificate.automaton
    if not (automaton.numeration in NUMERATIONS and automaton.is_well_formed() and automaton.width == len(game.heaps)):
        raise NotProved("that is no automaton on the digits of the heaps")
    return reading(automaton).accepts(*game.heaps), f"when {_accepted_by(automaton)}"


def _accepted_by(automaton: Automaton) -> str:
    arrows = ", ".join(f"{state} –{in_words.spelt(letter)}→ {target}" for state, letter, target in automaton.arrows)
    ending = joined([str(state) for state in automaton.accepting], "or")
    size = f"an automaton of {counted(len(automaton.states), 'state')}"
    told = f"the digits in {automaton.numeration.name}, highest first, take {size} from state 0 to state {ending}"
    return f"{told}. Its arrows are {arrows if len(arrows) <= LONGEST_WORDS else 'listed in the proof'}"


def _as_json(automaton: Automaton) -> dict[str, Any]:
    arrows = [[state, list(letter), target] for state, letter, target in automaton.arrows]
    return {"numeration": automaton.numeration.short_name, "arrows": arrows, "accepting": list(automaton.accepting)}


def _winning_moves(game: Heaps, options: list[str]) -> str:
    listed = joined(options)
    if not options or len(listed) > LONGEST_WORDS:
        return ""
    others = "any other position that has a move" if game.misere else "any other position"
    moves = "one of the moves" if len(options) > 1 else "the move"
    return f" From {others}, {moves} to {listed} wins."


def _listed(game: Heaps, lost: Term) -> list[list[int]] | None:
    """The lost positions with small heaps, by the formula. None if the heaps are too many to go through."""
    if (LARGEST_LISTED + 1) ** len(game.heaps) > MOST_TRIED:
        return None
    known: dict[Any, Any] = {(): CALLS}
    formula = game.where & lost
    positions: Iterable[Sizes] = product(range(LARGEST_LISTED + 1), repeat=len(game.heaps))
    return [list(p) for p in positions if evaluate_with(known, formula, dict(zip(game.heaps, p, strict=True)))]


LOSING_POSITIONS = LosingPositions()
