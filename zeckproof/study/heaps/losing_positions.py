"""Which positions of a heap game are lost? By a formula or by an automaton on their digits, with winning moves."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

from zeckproof.arguments import heaps as in_words
from zeckproof.errors import TooLarge, ZeckproofError
from zeckproof.games.arithmetic import is_arithmetic
from zeckproof.games.heaps import Heaps, Sizes, written
from zeckproof.kernel.evaluation import CALLS, NoValue, evaluate_with
from zeckproof.kernel.functions import functions_in
from zeckproof.kernel.terms import Term, free_variables
from zeckproof.kernel.theorems import NotProved
from zeckproof.notation.formulas import show
from zeckproof.notation.prose import Argument, as_text
from zeckproof.notation.words import counted, joined
from zeckproof.prover.heaps import tables
from zeckproof.prover.heaps.certificates import ByAutomaton, ByFormula
from zeckproof.prover.heaps.search import Certificate, propose_lost_positions
from zeckproof.prover.proposals import Proposal
from zeckproof.semantics.digit_words import GLOSSES, SYMBOLS, Sentence, sentences
from zeckproof.semantics.digits import NUMERATIONS, Automaton, reading
from zeckproof.semantics.heaps import Move
from zeckproof.study.heaps.inquiry import HeapInquiry
from zeckproof.study.question import Conclusion, QuestionOf

LARGEST_LISTED = 10  # heap, of the lost positions in `found`
MOST_TRIED = 11**5  # positions, for that list
LONGEST_WORDS = 240  # characters of a formula, in a claim's words
LONGEST_MOVES = 400  # and of a list of moves
MOST_EXAMPLES, MOST_SEARCHED = 10, 400  # winning moves, and positions in which to look for them
MOST_SHOWN = 24  # lost positions, with an open question


class LosingPositions(QuestionOf[HeapInquiry, Certificate]):
    name = "losing-positions"
    asks = "Which positions are lost?"

    def proposals(self, inquiry: HeapInquiry) -> Iterator[Proposal[Certificate]]:
        return propose_lost_positions(inquiry.game)

    def conclusion(self, inquiry: HeapInquiry, certificate: Certificate) -> Conclusion:
        game, logic = inquiry.game, inquiry.logic
        lost, _ = described(game, certificate)
        formula = logic.lost_exactly(certificate.measure, lost)
        data: dict[str, Any] = {}
        if certificate.moves:
            _require_explicit(game, certificate.moves)
            formula &= logic.one_wins(certificate.measure, certificate.moves)
            data["winning_moves"] = list(dict.fromkeys(written(move.after) for move in certificate.moves))
        if not _winning_moves(game, certificate.moves) and (examples := _examples(game, lost)):
            data["remark"] = f"Some winning moves, computed from this theorem: {', '.join(examples)}."
        if isinstance(certificate, ByAutomaton) and certificate.sentence is None:
            data["automaton"] = _as_json(certificate.automaton)
        found = {"formula": show(lost), "lost": _listed(game, lost)}
        return Conclusion("the lost positions", formula, as_text(_statement(game, certificate)), found=found, data=data)

    def argument(self, inquiry: HeapInquiry, certificate: Certificate, conclusion: Conclusion) -> Argument:
        game, statement = inquiry.game, _statement(inquiry.game, certificate)
        if isinstance(certificate, ByFormula):
            return in_words.by_formula(game, certificate, statement)
        return in_words.by_automaton(game, certificate, statement, certificate.sentence is not None)

    def small_games(self, inquiry: HeapInquiry) -> list[str]:
        game = inquiry.game
        try:
            side = tables.side_to_show(game)
            lost = [position for position, is_lost in tables.lost_positions(game, side).listed() if is_lost]
        except (NotProved, ZeckproofError):
            return []
        more = f", and {len(lost) - MOST_SHOWN:,} more" if len(lost) > MOST_SHOWN else ""
        return [f"lost, with heaps below {side}: {', '.join(map(game.show, lost[:MOST_SHOWN])) or 'none'}{more}"]


def _statement(game: Heaps, certificate: Certificate) -> str:
    """As prose, with its mathematics between dollar signs."""
    play = "In misère play, the" if game.misere else "The"
    lost = f"{play} player to move loses ${written(game.heaps)}$ exactly {described(game, certificate)[1]}."
    return f"{lost} {_winning_moves(game, certificate.moves)}".rstrip()


def described(game: Heaps, certificate: Certificate) -> tuple[Term, str]:
    """The formula of the lost positions, and the words that follow "exactly"."""
    if isinstance(certificate, ByFormula):
        if not is_arithmetic(certificate.lost) or not set(free_variables(certificate.lost)) <= set(game.heaps):
            raise NotProved("the lost positions must be arithmetic in the heaps")
        told = in_words.formula_in_words(certificate.lost, in_words.in_dollars)
        if len(as_text(told)) > LONGEST_WORDS:
            return certificate.lost, "in the cases that the formula lists"
        return certificate.lost, f"when {told}"
    if certificate.sentence is not None:
        sentence: Sentence = sentences(game.heaps)[certificate.sentence]
        return sentence.formula, f"when {sentence.words}"
    automaton = certificate.automaton
    if not (automaton.numeration in NUMERATIONS and automaton.is_well_formed() and automaton.width == len(game.heaps)):
        raise NotProved("that is no automaton on the digits of the heaps")
    return reading(automaton).accepts(*game.heaps), f"when {_accepted_by(automaton)}"


def _accepted_by(automaton: Automaton) -> str:
    accepting = joined([str(state) for state in automaton.accepting], "or")
    return (
        f"the automaton in the proof's table, of {counted(len(automaton.states), 'state')}, goes from state 0 to state "
        f"{accepting} on the digits in {automaton.numeration.name}, highest first"
    )


def _as_json(automaton: Automaton) -> dict[str, Any]:
    arrows = [[state, list(letter), target] for state, letter, target in automaton.arrows]
    return {"numeration": automaton.numeration.short_name, "arrows": arrows, "accepting": list(automaton.accepting)}


def _require_explicit(game: Heaps, moves: Sequence[Move]) -> None:
    """Or "the move that wins" would do for a move."""
    terms = [term for move in moves for term in move.after + move.chosen]
    if not (set(free_variables(*terms)) <= set(game.heaps) and set(functions_in(*terms)) <= GLOSSES.keys()):
        raise NotProved("a winning move must be given by the heaps alone")


def _winning_moves(game: Heaps, moves: Sequence[Move]) -> str:
    """A sentence. It is empty if the moves are none, or too many."""
    options = list(dict.fromkeys(f"${written(move.after, SYMBOLS)}$" for move in moves))
    if not options or len(joined(options)) > LONGEST_MOVES:
        return ""
    others = "any other position that has a move" if game.misere else "any other position"
    which = "one of the moves" if len(options) > 1 else "the move"
    glosses = [GLOSSES[function] for function in functions_in(*(size for move in moves for size in move.after))]
    explained = f" Here {joined(glosses)}." if glosses else ""
    return f"From {others}, {which} to {joined(options)} wins.{explained}"


def _examples(game: Heaps, lost: Term) -> list[str]:
    """From the first few positions that have one, a move to a position that meets the formula."""
    known: dict[Any, Any] = {(): CALLS}
    side = max(3, int(MOST_SEARCHED ** (1 / len(game.heaps))))
    examples: list[str] = []
    with suppress(NoValue, TooLarge):
        for position in sorted(product(range(side), repeat=len(game.heaps)), key=sum):
            options = game.successors(position) if game.holds(game.allowed, position) else ()
            for after in options:
                if evaluate_with(known, lost, dict(zip(game.heaps, after, strict=True))):
                    examples.append(f"{game.show(position)} → {game.show(after)}")
                    break
            if len(examples) == MOST_EXAMPLES:
                break
    return examples


def _listed(game: Heaps, lost: Term) -> list[list[int]] | None:
    """The lost positions with small heaps, by the formula. None if the heaps are too many to go through."""
    if (LARGEST_LISTED + 1) ** len(game.heaps) > MOST_TRIED:
        return None
    known: dict[Any, Any] = {(): CALLS}
    formula = game.where & lost
    positions: Iterable[Sizes] = product(range(LARGEST_LISTED + 1), repeat=len(game.heaps))
    return [list(p) for p in positions if evaluate_with(known, formula, dict(zip(game.heaps, p, strict=True)))]


LOSING_POSITIONS = LosingPositions()
