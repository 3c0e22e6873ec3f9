"""What the claims of the talk share. Each statement holds for all values of its variables."""

from zeckproof import Spec
from zeckproof.logic import Term, head, tail

spec = Spec("talk")
spec.title = "From Zombies to Fibonaccis (S. J. Miller, 2018)"


def first(items: Term) -> Term:
    return head(items)


def second(items: Term) -> Term:
    return head(tail(items))


def third(items: Term) -> Term:
    return head(tail(items, 2))
