"""Random games on lists, compiled. The tables come from the windows of the rules. Importing this imports numba."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position, Window
from zeckproof.solve.compiling import called, compiled, inlined
from zeckproof.solve.counting.heaviest import Ints
from zeckproof.solve.sampling.batches import ENDLESS, MOST_TERMS, OVERGROWN, Player

STRIDE = 32  # terms that the processor copies at once

U = np.uint64  # numba tests a signed index for being negative
Bytes = NDArray[np.uint8]


class ListTables(NamedTuple):
    step: Ints  # [node, index]: a trie of the left sides, with 0 for no way on
    found: Ints  # [node, slot]: the windows whose left side leads to this node or to one before it, then −1
    about: Ints  # [window]: terms taken, terms given, terms left as they were in front, and its core or −1
    right: Bytes  # [window, place]


def _core(window: Window) -> tuple[int, tuple[Position, Position]]:
    """How many leading terms a window leaves as they were, and what it really changes.

    As terms are positive and the value is kept, two moves reach the same position exactly when they make the same
    change at the same place.
    """

    def shared(a: Position, b: Position) -> int:
        return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(a, b, strict=False)))

    front, back = shared(window.left, window.right), shared(window.left[::-1], window.right[::-1])
    return front, (window.left[front : len(window.left) - back], window.right[front : len(window.right) - back])


def _list_tables(windows: Sequence[Window], top: int) -> ListTables:
    prefixes = dict.fromkeys([(), *(w.left[:size] for w in windows for size in range(1, len(w.left) + 1))])
    nodes = {prefix: node for node, prefix in enumerate(prefixes)}
    ending: list[list[int]] = [[] for _ in nodes]
    for number, window in enumerate(windows):
        ending[nodes[window.left]].append(number)
    step = np.zeros((len(nodes), top + 1), np.int64)
    for prefix, node in list(nodes.items())[1:]:
        step[nodes[prefix[:-1]], prefix[-1]] = node
        ending[node] += ending[nodes[prefix[:-1]]]
    slots, widest = max(1, *map(len, ending)), max((len(w.right) for w in windows), default=1)
    cores = [_core(window) for window in windows]
    uses = Counter(core for _, core in cores)
    shared = {core: number for number, core in enumerate(uses) if uses[core] > 1}
    about = [
        (len(w.left), len(w.right), at, shared.get(core, -1)) for w, (at, core) in zip(windows, cores, strict=True)
    ]
    return ListTables(
        step,
        np.array([row + [-1] * (slots - len(row)) for row in ending], np.int64),
        np.array(about, np.int64).reshape(-1, 4),
        np.array([w.right + (0,) * (widest - len(w.right)) for w in windows], np.uint8).reshape(-1, widest),
    )


def on_lists(game: Rewriting, windows: Sequence[Window], top: int, start: Position) -> Player:
    made, first = _list_tables(windows, top), np.array(start, np.uint8)
    distinct = made.found.shape[1] == 1 and (made.about[:, 3] < 0).all()  # no two moves reach the same position
    if distinct and all(len(window.right) <= len(window.left) == 2 for window in windows):
        pairs = np.zeros(256 * (top + 1), np.uint16)
        for _, (a, b), right in windows:
            pairs[256 * a + b] = int.from_bytes(right, "little")
        return partial(_play_pairs, pairs, first)
    room = min(game.value(start), MOST_TERMS)
    reach = max((len(window.left) for window in windows), default=0)
    return lambda stream, limit, lengths: _play_lists(*made, reach, first, room, stream, limit, lengths)


@inlined
def _window_at(step: Ints, found: Ints, terms: Bytes, place: int, slot: int) -> int:
    """The list ends with 0, which leads nowhere. The first two steps take no branch, as none could be foreseen."""
    first = U(step[0, terms[U(place)]])
    second = U(step[first, terms[U(place + 1)]]) * U(first != 0)
    node = max(first, second)  # a longer prefix has a higher number
    if step[second, terms[U(place + 2)]] * (second != 0):
        place += 2
        while step[node, terms[U(place)]]:
            node, place = U(step[node, terms[U(place)]]), place + 1
    window: int = found[node, U(slot)]
    return window


@called
def _is_repeat(step: Ints, found: Ints, about: Ints, reach: int, terms: Bytes, place: int, window: int) -> bool:
    """Whether an earlier window makes the same change at the same place."""
    changed = place + about[window, 2]
    for there in range(max(0, changed - reach), changed + 1):
        for slot in range(found.shape[1]):
            other = _window_at(step, found, terms, there, slot)
            if 0 <= other < window and about[other, 3] == about[window, 3] and there + about[other, 2] == changed:
                return True
    return False


@compiled
def _play_lists(
    step: Ints,
    found: Ints,
    about: Ints,
    right: Bytes,
    reach: int,
    start: Bytes,
    room: int,
    stream: Generator,
    limit: Ints,
    lengths: Ints,
) -> None:
    """Draw a place until it has a move. After many misses, list the moves: either way all are equally likely."""
    slots = found.shape[1]
    terms, listed = np.zeros(room + 3, np.uint8), np.empty(room * slots, np.int64)
    ahead = stream.random()  # drawn a turn early, so that the processor need not wait for it
    for game in range(len(lengths)):
        size, moves, misses, known = len(start), 0, 0, 0
        for k in range(size):
            terms[k] = start[k]
        terms[size] = 0
        while True:
            if misses > size:
                for pick in range(size * slots):
                    listed[known] = pick
                    known += _window_at(step, found, terms, pick // slots, pick % slots) >= 0
                if not known:
                    break
                misses = -(1 << 62)  # draw from the list until a move is made
            draw, ahead = ahead, stream.random()
            pick = listed[int(draw * known)] if known else int(draw * (size * slots))
            place, slot = (pick, 0) if slots == 1 else (pick // slots, pick % slots)
            window = _window_at(step, found, terms, place, slot)
            if window < 0 or (about[U(window), 3] >= 0 and _is_repeat(step, found, about, reach, terms, place, window)):
                misses += 1
                continue
            taken, given = about[U(window), 0], about[U(window), 1]
            moves, misses, known = moves + 1, 0, 0
            if moves > limit[0] or size + given - taken > room:
                lengths[game] = ENDLESS if moves > limit[0] else OVERGROWN
                return
            if given < taken:
                for k in range(U(place + given), U(size + 1 + given - taken)):
                    terms[k] = terms[k + U(taken - given)]
            elif given > taken:
                for k in range(size, place + taken - 1, -1):
                    terms[k + given - taken] = terms[k]
            for k in range(given):
                terms[U(place + k)] = right[U(window), U(k)]
            size += given - taken
        lengths[game] = moves


@inlined
def _pair_at(pairs: NDArray[np.uint16], terms: Bytes, place: int) -> int:
    given: int = pairs[U(terms[U(place)]) << U(8) | U(terms[U(place + 1)])]
    return given


@compiled
def _play_pairs(pairs: NDArray[np.uint16], start: Bytes, stream: Generator, limit: Ints, lengths: Ints) -> None:
    """The same games as `_play_lists` in half the time, if each move turns two neighbours into one term or two.

    `pairs` has, for two terms as the bytes of a number, the terms that they become, or 0.
    """
    terms, listed = np.zeros(len(start) + 1 + STRIDE, np.uint8), np.empty(len(start), np.int64)
    ahead = stream.random()
    for game in range(len(lengths)):
        size, moves, misses, known = len(start), 0, 0, 0
        for k in range(size):
            terms[k] = start[k]
        terms[size] = 0
        while True:
            if misses > size:
                for k in range(size):
                    listed[known] = k
                    known += _pair_at(pairs, terms, k) > 0
                if not known:
                    break
                misses = -(1 << 62)
            draw, ahead = ahead, stream.random()
            place = listed[int(draw * known)] if known else int(draw * size)
            given = _pair_at(pairs, terms, place)
            if not given:
                misses += 1
                continue
            moves, misses, known = moves + 1, 0, 0
            if moves > limit[0]:
                lengths[game] = ENDLESS
                return
            terms[U(place)] = given & 255
            if given > 255:
                terms[U(place + 1)] = given >> 8
            else:
                size -= 1
                for at in range(U((size - place + STRIDE - 1) & -STRIDE)):  # in whole strides, and so past the 0
                    terms[U(place + 1) + at] = terms[U(place + 2) + at]
        lengths[game] = moves
