"""The proofs. A reader who trusts the kernel, the rules and the statements need not read them."""

from . import (
    asymptotics,
    conjecture,
    counting,
    decomposition,
    exchange,
    heaviest,
    inversions,
    lgs_counts,
    logarithm,
    lower_bound,
    pairs,
    potential,
    rank,
    repetition,
    sharp_constant,
    shortest,
    termination,
    upper_bounds,
)
