"""Random games on multisets, compiled, with one bit for each window of the rules. Importing this imports numba."""

from collections.abc import Sequence

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.random import Generator

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position, Window
from zeckproof.solve.compiling import compiled
from zeckproof.solve.counting.counts import CountingGame, CountMove
from zeckproof.solve.counting.heaviest import BITS, Ints, arrays
from zeckproof.solve.sampling.batches import ENDLESS, Player


def on_multisets(game: Rewriting, windows: Sequence[Window], top: int, start: Position) -> Player:
    distinct = {(game.position(window.left), game.position(window.right)): window for window in windows}
    moves = tuple(CountMove(window, ordered=False) for window in distinct.values())
    allowed, span, change, _ = arrays(CountingGame((0, *map(game.sequence, range(1, top + 1))), moves))
    latest: dict[bytes, int] = {}
    twin = np.zeros(len(moves), np.int64)  # the last move before this one that makes the same change, or −1
    for move, row in enumerate(change):
        twin[move], latest[row.tobytes()] = latest.get(row.tobytes(), -1), move
    first = np.bincount(np.array(start, np.int64), minlength=top + 1)
    return lambda stream, limit, lengths: _play_multisets(allowed, span, change, twin, first, stream, limit, lengths)


@compiled
def _play_multisets(
    allowed: Ints, span: Ints, change: Ints, twin: Ints, start: Ints, stream: Generator, limit: Ints, lengths: Ints
) -> None:
    words, width, levels = allowed.shape
    counts, legal, listed = np.empty(width, np.int64), np.empty(words, np.int64), np.empty(len(twin), np.int64)
    for game in range(len(lengths)):
        for k in range(width):
            counts[k] = start[k]
        moves = 0
        while True:
            known = 0
            for word in range(words):
                bits = -1
                for k in range(1, width):
                    bits &= allowed[word, k, min(counts[k], levels - 1)]
                legal[word] = bits
                while bits:
                    listed[known] = word * BITS + trailing_zeros(bits)
                    bits, known = bits & (bits - 1), known + 1
            if not known:
                break
            move = listed[int(stream.random() * known)]
            earlier = twin[move]
            while earlier >= 0 and not legal[earlier // BITS] >> earlier % BITS & 1:
                earlier = twin[earlier]
            if earlier >= 0:  # the same move under another rule: draw again
                continue
            moves += 1
            if moves > limit[0]:
                lengths[game] = ENDLESS
                return
            for k in range(span[move, 0], span[move, 1] + 1):
                counts[k] += change[move, k]
        lengths[game] = moves
