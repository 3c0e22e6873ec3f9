"""The moves that a game's methods return."""

from itertools import pairwise

from zeckproof.games.protocol import AnyMove, Choice
from zeckproof.games.rewriting import Move
from zeckproof.notation.tables import Row, View, cut_in_the_middle, position_cell
from zeckproof.notation.words import counted

MOST_LISTED = 20  # moves of a game, at a prompt


class MoveList(list[AnyMove]):
    """A list that prints as a table, for as long as it holds the moves from one position, or those of one game."""

    def _view(self) -> View | None:
        moves = [move for move in self if isinstance(move, Move | Choice)]
        if not moves or len(moves) < len(self):
            return None
        caption = f"{counted(len(moves), 'move')} from {moves[0].position!r}"
        rows: list[Row] = [{"rule": move.name, "leads to": position_cell(move.next)} for move in moves]
        if any(move.position != moves[0].position for move in moves):
            if any(move.position != earlier.next for earlier, move in pairwise(moves)):
                return None
            caption = f"A game of {caption}"
            rows = [{"move": number, **row} for number, row in enumerate(rows, 1)]
        return View(caption, cut_in_the_middle(rows, MOST_LISTED))

    def __repr__(self) -> str:
        view = self._view()
        return super().__repr__() if view is None else view.text()

    def _repr_html_(self) -> str | None:
        view = self._view()
        return None if view is None else view.html()
