"""Things in an order in which each comes after all that it needs."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Thing = TypeVar("Thing", bound=Hashable)


def needs_first(goals: Iterable[Thing], needs: Callable[[Thing], Iterable[Thing]]) -> list[Thing]:
    """The goals and all that they need, each once. A need that closes a cycle is passed over.

    It is a depth-first search with a stack of its own, so a chain may be of any length.

    >>> needs_first(["theorem"], {"theorem": ["lemma", "axiom"], "lemma": ["axiom"], "axiom": []}.get)
    ['axiom', 'lemma', 'theorem']
    """
    finished: list[Thing] = []
    path: list[Thing] = []
    seen: set[Thing] = set()
    untried = [iter(goals)]
    while untried:
        for thing in untried[-1]:
            if thing not in seen:
                seen.add(thing)
                path.append(thing)
                untried.append(iter(needs(thing)))
                break
        else:
            untried.pop()
            if path:
                finished.append(path.pop())
    return finished
