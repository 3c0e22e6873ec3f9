"""The proofs that no automatic argument gives. A reader who trusts the kernel and the statements need not read them."""

from . import accelerated, bergman, empty_board, reversed
