"""What the claims of the talk share. Each statement holds for all values of its variables."""

from zeckproof import Spec
from zeckproof.logic import Term, head, tail

spec = Spec("talk")


def first(items: Term) -> Term:
    return head(items)


def second(items: Term) -> Term:
    return head(tail(items))


def third(items: Term) -> Term:
    return head(tail(items, 2))
