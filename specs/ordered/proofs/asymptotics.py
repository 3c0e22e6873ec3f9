from zeckproof.prelude import *

from ..asymptotics import from_above, from_below, some_game_lasts
from ..lower_bound import LOWER, lower_bound
from ..notation import lgs_ends, n
from ..upper_bounds import quarter_bound

_lgs_game = lgs_ends.witnesses[0](ones(n))
from_below.by(
    [lower_bound(G=_lgs_game), definition(lgs_ends)(P=ones(n)), witnessed(some_game_lasts)(moves=LOWER, G=_lgs_game)]
)
from_above.by(quarter_bound())
