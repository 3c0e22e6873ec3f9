from zeckproof.prelude import *

from ..asymptotics import from_above, from_below, some_game_lasts
from ..lower_bound import LOWER_BY_LOG, lower_bound_by_log
from ..notation import lgs_ends, n
from ..upper_bounds import quarter_bound_by_log
from .logarithm import is_met_at_two

_lgs_game = lgs_ends.witnesses[0](ones(n))
from_below.follows_from(
    [lower_bound_by_log(G=_lgs_game), definition(lgs_ends)(P=ones(n))],
    witnessed(some_game_lasts)(moves=LOWER_BY_LOG, G=_lgs_game),
)
from_above.follows_from(quarter_bound_by_log())

is_met_at_two(from_below)
is_met_at_two(from_above, G=[[2]])
