"""No game outlasts inversions + heaviest, and every finished LGS game lasts just that. exchange.py has the reason."""

from zeckproof.prelude import *

from ..conjecture import from_any_position, lgs_is_longest
from ..counting import lgs_finishes, none_longer
from ..notation import H, n
from .counting import lgs_length

from_any_position.follows_from(lgs_finishes(), lgs_length(), none_longer(G=H))
lgs_is_longest.follows_from(from_any_position(P=ones(n)), valid_copies(x=1))
