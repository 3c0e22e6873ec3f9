"""How each verdict is explained and marked. Word and shape carry it; colour only repeats them."""

from typing import NamedTuple

from zeckproof.verdicts.findings import Verdict


class Look(NamedTuple):
    meaning: str
    sign: str
    colour: str


LOOKS: dict[str, Look] = {
    Verdict.PROVED: Look("True for all inputs, with every step machine-checked.", "■", "#0b6b46"),
    Verdict.CONDITIONAL: Look("Proved for all inputs, but for steps taken on trust.", "□", "#7a5c00"),
    Verdict.CHECKED: Look("True in every case of a finite range. Not a proof beyond it.", "●", "#0b5cad"),
    Verdict.TESTED: Look("Agrees with samples or numerics. Not a proof.", "○", "#6a3fa0"),
    Verdict.UNKNOWN: Look("Neither established nor refuted.", "?", "#4d4d4d"),
    Verdict.REFUTED: Look("False: a counterexample was found and replayed.", "✕", "#b3330b"),
}
