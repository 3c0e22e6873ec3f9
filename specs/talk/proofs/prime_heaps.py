"""No prime lies from M! + 2 to M! + M. So from the heap M! + M − 1, no move leaves M − 2 stones or fewer.

Either that heap loses, or its winning move leaves a losing heap of more than M − 2.
"""

from zeckproof.prelude import *

from ..prime_heaps import (
    FIRST_HEAPS,
    N,
    after,
    first_heaps,
    infinitely_many,
    k,
    legal,
    loses_beyond,
    multiple,
    n,
    no_factor,
    prime,
    wins,
)

a, d, M = variables("a d M", INT)


@define
def factorial(M: Int) -> Int:
    return if_(M <= 0, 1, M * factorial(M - 1))


adds = lemma("multiples add", implies(multiple(a, d) & multiple(n, d), multiple(a + n, d) & (n >= 0)))
signed = lemma("a multiple is at least 0", implies(multiple(n, d), n >= 0))
adds.by(signed(), induct=a, cases=[{a: a - d}])
scales = lemma("a multiple of a multiple", implies(multiple(n, d) & (k >= 0), multiple(k * n, d))).by(
    adds(a=(k - 1) * n), definition(multiple)(n=k * n), induct=k
)
itself = lemma("a number divides itself", implies(d >= 1, multiple(d, d)))

positive = lemma("a factorial is positive", factorial(M) >= 1).by(induct=M)
divisible = lemma("1, …, M divide M!", implies((d >= 1) & (d <= M), multiple(factorial(M), d))).by(
    [definition(factorial)(), positive(M=M - 1), itself()],
    [scales(k=M, n=factorial(M - 1)), scales(k=factorial(M - 1), n=M)],
    induct=M,
)

finds = lemma("a factor is found", implies((d >= 2) & (d <= a) & multiple(n, d), ~no_factor(a, n)))
finds.by(definition(no_factor)(d=a), induct=a)
composite = factorial(M) + d
gap = lemma("M! + d is not prime", implies((d >= 2) & (d <= M), ~prime(composite))).by(
    [divisible(), itself(), adds(a=factorial(M), n=d), positive()],
    [definition(prime)(n=composite), finds(n=composite, a=composite - 1)],
)

_M = if_(N >= 0, N, 0) + 2
heap = factorial(_M) + _M - 1
taken = wins.witnesses[0](heap)
infinitely_many.by(
    [witnessed(loses_beyond)(n=heap), positive(M=_M)],
    [definition(wins)(n=heap), definition(legal)(n=heap, k=taken), definition(after)(n=heap, k=taken)],
    [witnessed(loses_beyond)(n=after(heap, taken)), gap(M=_M, d=taken + 1 - factorial(_M))],
)

# Up to 56 the primes are computed, and then no move joins two of the losing heaps while every other heap reaches one.
is_prime = {p: evaluate(prime(p)) for p in range(2, 58)}
table = lemma("the primes up to 57", all_of(prime(p) == known for p, known in is_prime.items())).by_evaluation()
small_moves = lemma(
    "the moves from a small heap",
    implies(n <= 56, legal(n, k) == (k <= n) & any_of(k == p - 1 for p, known in is_prime.items() if known)),
).by(table(), definition(legal)(), definition(prime)(n=k + 1))

losing = [0, *FIRST_HEAPS]
good = wins.witnesses[0](n)
small_heaps = lemma(
    "the losing heaps up to 56", implies((n >= 0) & (n <= 56), ~wins(n) == any_of(n == heap for heap in losing))
).by(
    [(small_moves(k=k), definition(after)(k=k), witnessed(wins)(k=k)) for k in (good, *(n - heap for heap in losing))],
    definition(wins)(),
    induct=n,
    cases=[{n: heap} for heap in (n - good, *losing)],
)
first_heaps.by(small_heaps())
