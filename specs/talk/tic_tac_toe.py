"""Tic-tac-toe is small enough to search whole. A board is nine characters, row by row, and X moves first."""

from fractions import Fraction

from zeckproof.prelude import *

EMPTY = "." * 9
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def score(board: str) -> int:
    """1 if X has a line, −1 if O has, and otherwise 0."""
    lines = {board[a] + board[b] + board[c] for a, b, c in LINES}
    return ("XXX" in lines) - ("OOO" in lines)


def moves(board: str) -> list[str]:
    mark = "X" if board.count("X") == board.count("O") else "O"
    return [] if score(board) else [board[:k] + mark + board[k + 1 :] for k in range(9) if board[k] == "."]


def up_to_symmetry(board: str) -> str:
    """The least of the board's eight turns and reflections."""
    images = []
    for _ in range(4):
        board = board[6::-3] + board[7::-3] + board[8::-3]  # a quarter turn
        images += [board, board[6:] + board[3:6] + board[:3]]
    return min(images)


game = MoveGame(moves)


def figures() -> dict[str, object]:
    openings = game.moves(EMPTY)
    return {
        "first_moves": len({up_to_symmetry(board) for board in openings}),
        "first_pairs": len({up_to_symmetry(reply) for board in openings for reply in game.moves(board)}),
        "best_play": game.best_score(EMPTY, score),
        "random_wins": game.mean_score(EMPTY, lambda board: score(board) == 1),
    }


def as_claimed() -> object:
    claimed = {"first_moves": 3, "first_pairs": 12, "best_play": 0, "random_wins": Fraction(737, 1260)}
    found = figures()
    return observed(found == claimed, **found)


def claims(spec: Spec) -> None:
    spec.state(
        "tic-tac-toe",
        """Up to symmetry there are 3 first moves and 12 first pairs of moves. Best play draws. When each move is
        equally likely, player 1 wins with probability 737/1260.""",
        by=exhaustive(as_claimed),
        source="talk, Tic-Tac-Toe",
        latex=r"P(\mathrm{player\ 1\ wins}) = \frac{737}{1260}",
    )
