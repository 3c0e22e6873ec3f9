"""An example shows that the premises of a theorem can be met."""

from variants import result

from zeckproof.prelude import *


def test_an_example_counts_once_its_hint_is_mended():
    @define
    def rare(n: Int, *, k: Int) -> Bool:
        return n == 987654321 * k + 123456789

    (n,) = variables("n", INT)
    value = 987654321 * 5 + 123456789
    hint = lemma("one such number", rare(value)).by(depth=0)
    spec = Spec("s")
    spec.theorem("not-zero", "Words.", implies(rare(n), n != 0)).example(hint(), n=value)
    assert result(spec, "not-zero").verdict == "unknown"
    hint.by(witnessed(rare)(n=value, k=5))
    assert result(spec, "not-zero").verdict == "proved"
