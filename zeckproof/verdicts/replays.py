"""A counterexample made of moves."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Protocol

from zeckproof.errors import SpecError
from zeckproof.games.rewriting import Move, Rewriting
from zeckproof.games.rules import Position
from zeckproof.verdicts.findings import Outcome


class HasRules(Protocol):
    """A `Game`, as the checks see it."""

    @property
    def rewriting(self) -> Rewriting: ...


def replay(game: Rewriting, moves: Sequence[Move], **data: object) -> Outcome:
    """False, as these moves show. Each is played again; `position`, `rule` and `next` give the last."""
    moves, shown = list(moves), list[dict[str, Any]]()
    for k, move in enumerate(moves):
        notation = f"{game.show(move.position)} → {game.show(move.next)} by {move.name}"
        if move not in game.moves(move.position) or (k and moves[k - 1].next != move.position):
            raise SpecError(f"the counterexample does not replay: {notation} is no move of this game")
        shown.append(
            {
                "position": game.as_json(move.position),
                "rule": move.rule.name,
                "next": game.as_json(move.next),
                "notation": notation,
            }
        )
    last = shown[-1] | {"indices": moves[-1].position, "next_indices": moves[-1].next} if shown else {}
    return Outcome(False, {**data, **last, "game": shown})


def moves_along(game: Rewriting, positions: Sequence[Position]) -> list[Move] | None:
    """The moves that lead through `positions`, if there are such."""
    found = [next((m for m in game.moves(a) if m.next == b), None) for a, b in pairwise(positions)]
    return None if None in found else [move for move in found if move]
