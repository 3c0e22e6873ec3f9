"""Each move is sold at auction: the higher bidder moves and pays the other, and ties go to player 1.

Both start with 1000, and player 2 has paid x for the first move. Bids are real numbers.

"Can buy" means whatever player 2 bids. The claim is about the auctions, and not about the board.
"""

from zeckproof.prelude import *

a, b, x, bid = variables("a b x bid", REAL)


@define
def can_be_beaten(bid: Real, b: Real, *, reply: Real) -> Bool:
    """Player 2, who has b, can bid more."""
    return (reply >= 0) & (reply <= b) & (reply > bid)


@define
def buys(k: Int, a: Real, b: Real, *, bid: Real) -> Bool:
    """Player 1, with a against b, can be sure of the next k moves."""
    return (k <= 0) | ((bid >= 0) & (bid <= a) & ~can_be_beaten(bid, b) & buys(k - 1, a - bid, b + bid))


# With whole coins: moves still to buy (−1 once one is lost), the two purses, and player 1's bid if it is made.
Auction = tuple[int, int, int, int | None]


def moves(auction: Auction) -> list[Auction]:
    """Player 1 bids first and openly, since a sure win must stand against every reply."""
    wanted, a, b, bid = auction
    if bid is None:
        return [(wanted, a, b, bid) for bid in range(a + 1)] if wanted > 0 else []
    return [(wanted - 1, a - bid, b + bid, None) if bid >= reply else (-1, 0, 0, None) for reply in range(b + 1)]


game = MoveGame(moves)


def as_played(purse: int) -> bool:
    sure = [game.best_score((3, purse + x, purse - x, None), lambda end: end[0] == 0) for x in range(purse + 1)]
    return sure == [4 * x >= 3 * purse for x in range(purse + 1)]


def as_in_the_talk() -> bool:
    auction: Auction = (3, 1750, 250, None)
    for bid, purses in ((250, (1500, 500)), (500, (1000, 1000)), (1000, (0, 2000))):
        made = (*auction[:3], bid)
        if made not in game.moves(auction) or [reply[1:3] for reply in game.moves(made)] != [purses]:
            return False
        (auction,) = game.moves(made)
    return auction[0] == 0


overbid = lemma("bidding-tic-tac-toe", implies((x >= 0) & (x <= 1000), buys(3, 1000 + x, 1000 - x) == (x >= 750)))


def claims(spec: Spec) -> None:
    spec.state(
        "bidding-tic-tac-toe",
        """Each player has 1000 and ties go to player 1. If player 2 pays x for the first move, player 1 can be sure of
        buying the next three exactly when x ≥ 750.""",
        by=overbid,
        support=[exhaustive(as_played, purse=range(1, 13)), exhaustive(as_in_the_talk)],
        source="talk, Bidding Tic-Tac-Toe",
        latex=r"1000 + x \geq 7\,(1000 - x) \Leftrightarrow x \geq 750",
    )


# The proof: a sure bid is at least b, and each one doubles what player 2 has.
sure_bid = lemma("a sure bid matches player 2's purse", implies(b >= 0, can_be_beaten(bid, b) == (bid < b)))
sure_bid.by(witnessed(can_be_beaten)(reply=b))


def price(k: int) -> Term:
    return implies((a >= 0) & (b >= 0), buys(k, a, b) == (a >= (2**k - 1) * b))


known = lemma("the price of no moves", price(0)).by(witnessed(buys)(k=0))
for k in (1, 2, 3):
    known = lemma(f"the price of {k} in a row", price(k)).by(
        [definition(buys)(k=k), witnessed(buys)(k=k, bid=b)],
        [(sure_bid(bid=paid), known(a=a - paid, b=b + paid)) for paid in (b, buys.witnesses[0](k, a, b))],
    )
overbid.by(known(a=1000 + x, b=1000 - x))
