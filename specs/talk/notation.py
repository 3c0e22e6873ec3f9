"""What the claims of the talk share. Each statement holds for all values of its variables."""

from zeckproof.prelude import *


def first(items: Term) -> Term:
    return head(items)


def second(items: Term) -> Term:
    return head(tail(items))


def third(items: Term) -> Term:
    return head(tail(items, 2))
