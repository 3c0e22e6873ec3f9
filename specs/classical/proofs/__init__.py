"""The proofs. A reader who trusts the kernel, the rules and the statements need not read them."""

from . import decomposition, lengths, termination
