"""Who wins a large unordered game, for every k and c. Write (b, t) for b twos and t threes beside the ones.

From (0, t) the moves are forced as far as (c, t), which is won just when (0, t + 1) is lost; and (c, c) is won.
"""

from zeckproof.prelude import *

from ..notation import b, c, j, k, m, n, s, t
from ..unordered import players
from .sequence import fact
from .unordered_moves import EXTRA_ONE, ONES_BACK, outcome, position

# The products are met here alone, so that the rest is linear.


@define
def _in_twos(b: Int, c: Int) -> Int:
    """The value of b twos."""
    return b * (c + 1)


@define
def _in_threes(t: Int, k: Int, c: Int) -> Int:
    """The value of t threes."""
    return t * (_in_twos(c, c) + c + if_(k >= 3, 1, 0))


_THREE = _in_twos(c, c) + c + EXTRA_ONE
_multiple = lemma("a larger multiple is no smaller", implies((m <= j) & (s >= 0), m * s <= j * s))
_one_more = lemma("one more multiple", ((m + 1) * s == m * s + s))
_twos = fact(
    "what twos are worth",
    (_in_twos(b + 1, c) == _in_twos(b, c) + c + 1) & (_in_twos(0, c) == 0),
).by(unfold(_in_twos(b + 1, c), _in_twos(b, c), _in_twos(0, c)), _one_more(m=b, s=c + 1), depth=0)
_few_twos = fact("up to c twos", b >= 0, b <= c, (_in_twos(b, c) >= 0) & (_in_twos(b, c) <= _in_twos(c, c))).by(
    unfold(_in_twos(b, c), _in_twos(c, c)), _multiple(m=b, j=c, s=c + 1), _multiple(m=0, j=b, s=c + 1), depth=0
)
_threes = fact(
    "what threes are worth",
    (_in_threes(t + 1, k, c) == _in_threes(t, k, c) + _THREE) & (_in_threes(0, k, c) == 0),
).by(unfold(*(_in_threes(some, k, c) for some in (t + 1, t, 0))), _one_more(m=t, s=_THREE), depth=0)
_few_threes = fact("up to c threes", t <= c, _in_threes(t, k, c) <= _in_threes(c, k, c)).by(
    unfold(_in_threes(t, k, c), _in_threes(c, k, c)), _multiple(m=t, j=c, s=_THREE), _few_twos(b=c), depth=0
)
_cube = lemma("a cube", (c + 1) * (c * (c + 1) + c + 1) == (c + 1) ** 3)
_enough = n >= _in_threes(c + 1, k, c) + c + 1  # for c + 1 threes and a two
_is_enough = fact("the threshold is enough", n >= (c + 1) ** 3 + c + 1, _enough).by(
    unfold(_in_threes(c + 1, k, c), _in_twos(c, c)), _cube(), depth=0
)


def _ones(b: Term | int, t: Term | int) -> Term:
    return n - _in_twos(b, c) - _in_threes(t, k, c)


def _won(b: Term | int, t: Term | int) -> Term:
    return players.wins(position(_ones(b, t), b, t, 0))


def _options(b: Term | int, t: Term | int) -> Hint:
    """Who wins (b, t), by its options; and how many ones they have."""
    return outcome(a=_ones(b, t), b=b, t=t, u=0), _twos(b=b), _threes(t=t)


_plenty = [_few_twos(b=c), _few_threes(), _threes(t=c)]
_forced = fact(
    "the moves up to c twos are forced",
    _enough & (t >= 0) & (t <= c) & (b >= 0) & (b <= c),
    _won(b, t) == (_won(c, t) == ((c - b) % 2 == 0)),
).by(_options(b, t), _few_twos(), _plenty, induct=c - b, cases=[{b: b + 1}], depth=0)

_round = fact(
    "c twos win just when one more three loses", _enough & (t >= 0) & (t < c), _won(c, t) == ~_won(0, t + 1)
).by(_options(c, t), _options(c + 1, t), _options(0, t + 1), _plenty, _few_threes(t=t + 1), depth=0)

_with_a_four = outcome(a=_ones(0, c + 1) + ONES_BACK, b=0, t=0, u=1)
_last_round = fact("c twos and c threes win", _enough, _won(c, c)).by(
    [_options(c, c), _options(0, c + 1), _options(1, c + 1), _with_a_four, _few_twos(b=c)], depth=0
)

# Each round flips the outcome c + 1 times: if c is even, an odd number.
_rounds = fact(
    "who wins after t rounds",
    _enough & (t >= 0) & (t <= c),
    _won(0, t) == ((c % 2 == 0) & ((c - t) % 2 == 0)),
).by(_forced(b=0), _round(), _last_round(), induct=c - t, cases=[{t: t + 1}], depth=0)

winner: Hint = [_rounds(t=0), _is_enough(), _twos(), _threes(), position.only_ones()]
