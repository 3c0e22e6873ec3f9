"""The proofs that no automatic argument gives. A reader who trusts the kernel and the statements need not read them."""

from . import accelerated, accelerated_shortest, bergman, empty_board, reversed
