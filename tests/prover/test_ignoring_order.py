"""What is known of a function that ignores order."""

import pytest

from zeckproof.prelude import *
from zeckproof.prover.library.multisets import ignores_order


def test_a_total_ignores_order_though_its_weight_counts_in_a_list():
    small = total("small", lambda i: count(i, lift([1, 2])))
    assert all(made.theorem() for made in ignores_order(small, 0))


def test_a_function_that_reads_the_order_does_not_pass_for_one_that_ignores_it():
    @define
    def alternating(P: List) -> Int:
        return if_(empty(P), 0, head(P) - alternating(tail(P)))

    for made in ignores_order(alternating, 0):
        with pytest.raises(NotProved):
            made.theorem()
