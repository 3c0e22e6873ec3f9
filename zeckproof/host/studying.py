"""A study on two cores: a worker finds out who wins, while this process finds where games end and how long they are.

The two halves share few lemmas, so little is proved twice.
"""

from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from functools import partial
from typing import Any

from zeckproof.api.game import Game
from zeckproof.api.spec import Spec
from zeckproof.host import workers
from zeckproof.host.surroundings import spec_code, surroundings_of
from zeckproof.study.question import Answer
from zeckproof.study.questions import BY_STEALING
from zeckproof.verdicts.findings import Finding
from zeckproof.verdicts.judging import Address


@contextmanager
def shared_studies(specs: Iterable[Spec]) -> Iterator[None]:
    """Inside, a worker is ahead on the studies that these specs ask for. Enter this before starting any thread."""
    asked: dict[Address, tuple[Game, Answer[Any]]] = {}
    for game in specs:
        if isinstance(game, Game):
            for answer in game._asked():
                if answer.question in BY_STEALING:
                    asked[f"{game.name}/{answer.question.name}", len(asked)] = game, answer

    def work(address: Address) -> Finding:
        game, answer = asked[address]
        with spec_code(surroundings_of(game)):
            return answer.finding

    if not (asked and workers.spare_cores() and workers.can_fork()):
        yield
        return
    with workers.offered(list(reversed(asked)), work) as offers:
        for address, offer in offers.items():
            _, answer = asked[address]
            answer.elsewhere = partial(_taken_up, offer)
        yield


def _taken_up(offer: Future[Finding]) -> Finding | None:
    """What a worker finds. None if none has begun on it, or if it died."""
    if offer.cancel():
        return None
    try:
        return offer.result()
    except BrokenExecutor:
        return None
