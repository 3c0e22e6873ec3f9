"""The figures and tables of the report. Each is made from the claims it names, or from games played here and now."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from math import exp, log, sqrt
from statistics import NormalDist
from typing import Any

from zeckproof import Game

from .game import LGS, F, game
from .logarithm import at
from .long_games import PHI
from .lower_bound import LOWER
from .repetition import PRINTED, TRANSITIONS, N, settled_states
from .winners import recorded as recorded_runs

Claim = Mapping[str, Any]

# Shape or dash always says the same as colour.
BLUE, ORANGE, GREY, PALE = "#0b5cad", "#c4480b", "#555555", "#e9e7e0"
LISTED = {"color": "black", "linewidth": 1.1}
MISSED = {"color": ORANGE, "linewidth": 2, "linestyle": (0, (3, 1.5))}
PAPERS_RANGE = (2, 25)
PAPERS_SAMPLE = 150  # the n of its Figures 2 and 3


def data(claim: Claim) -> Any:
    """What the claim's checks observed: the first that kept any."""
    return next(found["data"] for found in claim["evidence"] if found["data"])


def columns(rows: Sequence[Claim], *keys: str) -> list[list[Any]]:
    return [[row[key] for row in rows] for key in keys]


def transitions(figure: Any, *_: Claim) -> None:
    """The transitions of Lemma 1.9, found by playing the LGS, each with the least n that shows it. The printed proof
    misses the two that are dashed."""
    from matplotlib.patches import Circle, FancyArrowPatch

    least: dict[Any, int] = {}
    for n in range(1, max(TRANSITIONS.values()) + 1):
        for (_moves, before), (_later, after) in pairwise(settled_states(n)):
            least.setdefault((before, after), n)
    # Points of the plane are complex numbers.
    place = {N: 2.5j, 1: -2.7 + 0j, 2: 0j, 3: 2.7 + 0j}
    meaning = {N: "no index from 3\nup repeats", 1: "3 twice", 2: "4 twice,\nno 3", 3: "k ≥ 5 twice,\nno k − 1, k − 2"}

    def xy(z: complex) -> tuple[float, float]:
        return z.real, z.imag

    figure.set_size_inches(5.6, 4)
    axes = figure.subplots(subplot_kw={"xlim": (-3.4, 4.3), "ylim": (-1.2, 3.95), "aspect": "equal"})
    axes.set_axis_off()
    for state, z in place.items():
        axes.add_patch(Circle(xy(z), 0.36, facecolor=PALE, edgecolor="black"))
        axes.text(*xy(z), state or "N", ha="center", va="center_baseline", size=15)
        beside = (z + 0.65 + 0.4j, "left", "bottom") if state == N else (z - 0.5j, "center", "top")
        axes.text(*xy(beside[0]), meaning[state], ha=beside[1], va=beside[2], size=10, color=GREY)
    for (before, after), n in least.items():
        a, b = place[before], place[after]
        if before == after:
            out = 1j if before == N else 1
            ends, bend, label = (a + out * (0.3 - 0.22j), a + out * (0.3 + 0.22j)), 2.4, a + out * 1.12
        else:
            along, bend = (b - a) / abs(b - a), 0.16 * ((after, before) in least)
            ends = a + along * (0.37 - 0.7j * bend), b - along * (0.37 + 0.7j * bend)
            label = sum(ends) / 2 - 0.5j * bend * (ends[1] - ends[0])
        missed = (before, after) not in PRINTED
        colour = ORANGE if missed else "black"
        stroke: Any = MISSED if missed else LISTED
        curve: Any = {"posA": xy(ends[0]), "posB": xy(ends[1]), "connectionstyle": f"arc3,rad={bend}", "shrinkA": 0}
        # The head is drawn apart from the line, or it would be dashed too.
        axes.add_patch(FancyArrowPatch(**curve, **stroke, arrowstyle="-", shrinkB=5))
        axes.add_patch(FancyArrowPatch(**curve, arrowstyle="-|>", color=colour, lw=0, mutation_scale=16, shrinkB=0))
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 1.5}
        axes.text(*xy(label), n, ha="center", va="center", color=colour, bbox=backing, weight="bold" * missed or None)
    axes.plot([], [], **LISTED, label="in the paper")
    axes.plot([], [], **MISSED, label="missed there")
    axes.legend(loc="upper left")


def game_lengths(figure: Any, longest: Claim, *_: Claim) -> None:
    """The longest and the shortest game between their bounds, where F(m) ≤ n < F(m + 1). The shortest has
    n − Z(n) moves, and Z(n) is between 1 and ⌈m/2⌉."""
    rows = [row for row in data(longest)["rows"] if row["n"] <= 40]
    sizes, lengths = columns(rows, "n", "longest")
    figure.set_size_inches(5.6, 5.8)
    above, below = figure.subplots(2, sharex=True, height_ratios=(3, 2))
    dots = {"marker": "o", "markersize": 3.5, "linestyle": "", "color": BLUE, "zorder": 3}
    above.plot(sizes, [n * (n - 1) / 2 for n in sizes], "--", color=ORANGE, label="$n(n-1)/2$, Theorem 1.5")
    above.plot(sizes, lengths, **dots, label="longest game, $M(n)$")
    above.plot(sizes, [max(0, float(at(LOWER, n))) for n in sizes], ":", color=GREY, label="$n^2/2 - mn$, Theorem 1.10")
    below.plot(sizes, [n - 1 for n in sizes], "--", color=ORANGE, label="$n - 1$")
    below.plot(sizes, [game.shortest(n) for n in sizes], **dots, label="shortest game")
    fewest = [n - (F.greedy(n)[-1] + 1) // 2 for n in sizes]
    below.plot(sizes, fewest, ":", color=GREY, label=r"$n - \lceil m/2 \rceil$")
    below.set_xlabel("$n$")
    for axes in (above, below):
        axes.set_ylabel("moves")
        axes.legend(loc="upper left")


def the_constant(figure: Any, measured: Claim, _: Claim) -> str:
    """The constant of the n·log n term. The ratio nears its limit φ/√5 slowly, since the O(n) term fades only as
    1/log n. The rings are the values that this claim tests."""
    sizes = [10, 20, 50, 100, 300, 1000, 3000, *(10**k for k in range(4, 13))]
    ratios = [(n * n - 2 * game.count_moves(n, LGS)) / (2 * n * log(n, PHI)) for n in sizes]
    axes = figure.subplots()
    axes.axhline(PHI / sqrt(5), color=ORANGE, linestyle="--", label=r"the limit, $\varphi/\sqrt{5} = 0.7236\ldots$")
    axes.plot(sizes, ratios, color=BLUE, label="the Long Game Strategy")
    axes.plot(*columns(data(measured)["rows"], "n", "ratio"), "o", color=BLUE, markerfacecolor="white")
    for height, words in ((1, "limit ≤ 1 (Theorem 1.10)"), (1 / (8 * PHI), r"limit ≥ $1/(8\varphi)$ (Remark 3.1)")):
        axes.axhline(height, color=GREY, linestyle=":")
        axes.text(sizes[-1], height + 0.015, f"the paper: {words}", ha="right", va="bottom", size=10, color=GREY)
    axes.set(xscale="log", xlabel="$n$", ylim=(0, 1.1), ylabel=r"$(n^2/2 - \mathrm{LGS}(n))\,/\,(n \log_\varphi n)$")
    axes.legend(loc="center right", bbox_to_anchor=(1, 0.37))
    return f"At n = 10¹² it is {ratios[-1]:.3f}."


def winners_by_n(figure: Any, winners: Claim) -> str:
    """Who wins from n ones."""
    solved = data(winners)["rows"]
    recorded = [row for row in recorded_runs() if row["n"] > solved[-1]["n"]]
    figure.set_size_inches(5.6, 2.3)
    axes = figure.subplots()
    axes.axvspan(PAPERS_RANGE[0] - 0.5, PAPERS_RANGE[1] + 0.5, color=PALE)
    axes.text(PAPERS_RANGE[0], 2.6, "the paper's range, $n$ ≤ 25", va="top", size=10, color=GREY)
    axes.plot(*columns(solved, "n", "winner"), "o", color=BLUE, markersize=5.5, label="solved in this run")
    if recorded:
        hollow = {"markerfacecolor": "white", "markersize": 5, "color": ORANGE}
        axes.plot(*columns(recorded, "n", "winner"), "s", **hollow, label="recorded, not repeated here")
    for row in (row for row in solved + recorded if row["winner"] == 2):
        axes.text(row["n"], 1.82, f"$n$ = {row['n']}", ha="center", va="top", size=10)
    axes.set_yticks([1, 2], ["player 1", "player 2"])
    axes.set(xlabel="$n$", ylim=(0.6, 2.7))
    figure.legend(loc="outside upper right", ncols=2, handletextpad=0.1, columnspacing=1)
    remark = f"This run solved every n up to {solved[-1]['n']}."
    if recorded and recorded[0]["n"] > solved[-1]["n"] + 1:
        remark += " The gap after that is left to a run with --deep."
    return remark + " The squares come from single long runs, and count towards no verdict." * bool(recorded)


def random_lengths(figure: Any, claim: Claim) -> str:
    """Above, the lengths of random games, with the likeliest normal and log-normal laws. Below, a Q–Q plot against
    each: a law that fits lies on the diagonal."""
    sample = next(sample for sample in data(claim)["histograms"] if sample["n"] == PAPERS_SAMPLE)
    lengths, counts, games = sample["lengths"], sample["counts"], sample["games"]
    figure.set_size_inches(5.6, 6.6)
    above, below = figure.subplots(2, height_ratios=(5, 6))
    edges = [length - 0.5 for length in [*lengths, lengths[-1] + 1]]
    above.stairs(counts, edges, fill=True, color="#cfccc2", label="games played")
    # The share of games up to each length is the law's value half a move further on.
    shares = [(k + 0.5, seen / games) for k, seen in zip(lengths, accumulate(counts), strict=True)]
    shares = [(k, share) for k, share in shares if 10 <= share * games <= games - 10][::3]
    laws = (("normal", "normal", ORANGE, "--", "x"), ("lognormal", "log-normal", BLUE, "-", "."))
    for key, name, colour, dash, marker in laws:
        fit = sample[key]
        above.plot(lengths, fit["expected"], dash, color=colour, label=name)
        quantiles = [NormalDist(fit["mu"], fit["sigma"]).inv_cdf(share) for _, share in shares]
        quantiles = [exp(q) if key == "lognormal" else q for q in quantiles]
        below.plot(quantiles, [k for k, _ in shares], marker, color=colour, markersize=5, label=name)
    below.axline((shares[0][0], shares[0][0]), slope=1, color=GREY, linewidth=0.8, zorder=1)
    above.set(xlabel="moves", ylabel="games")
    below.set(xlabel="quantile of the fitted law", ylabel="quantile of the games played")
    above.legend(loc="upper right")
    below.legend(loc="upper left")
    return f"There are {games:,} games at n = {sample['n']}; the Q–Q plot leaves out ten or so at each end."


def fits_by_n(claim: Claim) -> list[Claim]:
    """Random games as n grows. A normal law has no skewness, and a log-normal law has none in its logarithm. The
    distances are Kolmogorov's, from each fitted law."""
    return [
        {key: round(value, 1 if key in ("mean", "sd") else 3) for key, value in row.items() if "advantage" not in key}
        for row in data(claim)["rows"]
    ]


def claims(spec: Game) -> None:
    spec.figure("repetition-transitions", "repetition-transitions-as-printed")(transitions)
    spec.figure("lgs-is-longest", "shortest-game", "longest-game-bound", "lgs-lower-bound")(game_lengths)
    spec.figure("lgs-constant", "sharp-constant")(the_constant)
    spec.figure("winners")(winners_by_n)
    spec.figure("random-length-is-lognormal")(random_lengths)
    spec.table("random-length-is-lognormal")(fits_by_n)
