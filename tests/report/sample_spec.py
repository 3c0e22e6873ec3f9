"""A small spec with a claim of every verdict, a table, a figure, and text that looks like markup."""

from hypothesis import strategies as st

from zeckproof import Game, Recurrence, Spec, indices, observed, rule
from zeckproof.checks import exhaustive
from zeckproof.logic import implies

ODD = """<script>alert("x")</script> <img src=x> & **bold** _it_ [link](nowhere) `code` $x$ | {{ 7*7 }} \\b 数 é"""

i, j = indices("i j")
doubling = Game(
    "doubling",
    Recurrence("D", first=[1], coefficients=[2]),
    rules=[rule("carry", (i, i), to=(i + 1,)), rule("switch", (i, j), to=(j, i), when=i > j)],
)
doubling.title = "The doubling game"

doubling.theorem(
    "sum-is-positive",
    "Two indices sum to more than log_2 of 2, whatever my_index is.",
    implies((i >= 1) & (j >= 1), i + j > 1),
    source="Lemma 1",
    latex=r"i + j > 1, \quad \frac{n^2}{2} - \sqrt{5}\,\log_\varphi n \leq \sum_{k=1}^{n} F_k",
)
doubling.theorem("on-trust", "A number is itself.", i + 0 * j == i, assumes="a step on trust", new=True)


@doubling.claim(n=range(2, 7), source="§2", depends_on="sum-is-positive")
def lengths(n):
    """No game is empty."""
    return observed(doubling.longest(n) > 0, longest=doubling.longest(n))


@doubling.sample(n=st.integers(1, 50), examples=20, depends_on="lengths")
def starts(n):
    """The start has value n."""
    return doubling.value(n) == n


@doubling.claim(n=range(2, 6), expect="refuted")
def never_a_four(n):
    """No game makes a 4."""
    moves = doubling.play(n, "best")
    return max(moves[-1].next) < 3 or doubling.counterexample(moves)


@doubling.figure("lengths")
def longest_games(figure, lengths):
    """The longest game."""
    rows = lengths["evidence"][0]["data"]["rows"]
    figure.subplots().plot([row["n"] for row in rows], [row["longest"] for row in rows])
    return f"It reaches {rows[-1]['longest']} moves."


@doubling.table()
def powers():
    """The first terms."""
    return [{"index": k, "term": doubling.sequence(k), ODD: ODD} for k in (1, 2, 3)]


odd = Spec(ODD)
noted = exhaustive(lambda n: observed(True, note=ODD), n=[1])
odd.state(ODD, ODD, by=noted, source=ODD, assumes=ODD, latex=ODD + "```")
odd.state("crashes", "This one divides by zero.", by=exhaustive(lambda n: 1 / n > 0, n=[0]), depends_on=f"{ODD}/{ODD}")


@odd.figure("crashes")
def never_drawn(figure, crashes):
    """A caption that was written for success."""
    figure.subplots()
