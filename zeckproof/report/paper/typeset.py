"""Prose and its blocks as LaTeX that a person can edit."""

import re
import textwrap
from collections.abc import Collection, Iterable, Sequence

from zeckproof.notation.definitions import Record
from zeckproof.notation.prose import SPACE, as_text, literal, pieces
from zeckproof.report import diagrams, heap_pictures, latex
from zeckproof.report.arguments import WORDS, label_of, laid_out
from zeckproof.report.graph.layers import HEIGHT

LINE, PAGE = 450, 520  # points: the width of the text, and the most that a figure may take of its height
PADDING = 12  # around each column
CELL = 8  # points, for a position in a picture
COLUMNS = 100  # of the source
LONGEST_UNBROKEN = 14  # rows; a longer table may run on to the next page

_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
_DIGITS = str.maketrans(_RAISED + _LOWERED, "0123456789" * 2)
_QUOTES = str.maketrans({"“": "``", "”": "''", "–": "--"})
_TOKEN = re.compile(rf"[{_RAISED}]+|[{_LOWERED}]+|[A-Za-z]+(?:_[a-z]+)*|[_^]\{{|.")


def mathematics(formula: str) -> str:
    """Without its dollar signs."""
    parts = []
    opened = 0
    for token in _TOKEN.findall(formula):
        if token in ("_{", "^{"):
            opened += 1
            parts.append(token)
        elif token == "}" and opened:
            opened -= 1
            parts.append(token)
        else:
            parts.append(_token(token))
    written = re.sub(" +", " ", "".join(parts)).strip() + "}" * opened
    written = re.sub(r"\\operatorname(?=\{[^{}]*\} ?[-+])", r"\\mathrm", written)  # a name, and no function
    return re.sub(r"([_^])\{(\w)\}", r"\1\2", written)


def _token(token: str) -> str:
    if token[0] in _RAISED + _LOWERED:
        return f"{'^' if token[0] in _RAISED else '_'}{{{token.translate(_DIGITS)}}}"
    if token == "mod":
        return r"\bmod "
    if re.fullmatch(WORDS, token):
        return rf"\allowbreak\text{{ {token} }}"
    if re.fullmatch("[A-Za-z][A-Za-z_]{2,}", token):
        return r"\operatorname{" + token.replace("_", r"\_") + "}"
    if re.fullmatch(r"[A-Za-z0-9 ()\[\]+=<>/,.;:|!'*-]+", token):
        return token
    known = {SPACE: r"\,", "…": r"\dots ", "{": r"\{", "}": r"\}"}
    return known.get(token) or latex.in_maths(token)


def wrapped(source: str, indent: str = "") -> str:
    lines = textwrap.wrap(source, COLUMNS, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)
    return "\n".join(lines)


def label(claim: str) -> str:
    """Whatever a claim is called, this is a label."""
    return "thm:" + re.sub(r"[^a-z0-9-]", lambda odd: f".{ord(odd[0]):x}.", claim)


class Typesetter:
    """`theorems` are the names of the claims that the paper proves, and that can be cited by their numbers."""

    def __init__(self, theorems: Collection[str]) -> None:
        self._theorems = theorems
        self._figures = 0  # so far

    def prose(self, prose: str) -> str:
        parts = []
        for kind, piece in pieces(prose):
            if kind == "mathematics":
                parts.append(f"${mathematics(piece)}$")
            elif kind == "claim" and piece in self._theorems:
                parts.append(rf"Theorem~\ref{{{label(piece)}}}")
            elif kind == "claim":
                parts.append(latex.text(f"the claim “{piece}”"))
            else:
                parts.append(_text(piece))
        return "".join(parts)

    def blocks(self, blocks: Iterable[Record]) -> str:
        blocks = list(blocks)
        has_a_figure = any(block["kind"] == "figure" for block in blocks)
        number = rf"Figure~\ref{{fig:{self._figures + 1}}}"
        parts = []
        for block in blocks:
            part = self._block(block)
            if has_a_figure and block["kind"] == "paragraph":  # it may float away from the text
                part = re.sub(r"\b[Tt]he\sfigure\b", lambda _: number, part)
            parts.append(part)
        return "\n\n".join(parts)

    def _block(self, block: Record) -> str:
        match block["kind"]:
            case "paragraph":
                return wrapped(self.prose(block["text"]))
            case "display":
                return environment("center", wrapped(rf"$\displaystyle {mathematics(block['formula'])}$"))
            case "steps":
                items = [wrapped(rf"\item {self.prose(item)}", "  ") for item in block["items"]]
                return environment("enumerate", "\n".join(items))
            case "table":
                return self.table(block["heads"], block["rows"])
            case "diagram":
                return self._automaton(block)
        return self._figure(block)

    def table(self, heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        """If it is wider than the line, its widest columns share what the others leave."""
        widths = [max(map(_points, column)) for column in zip(heads, *rows, strict=True)]
        room = LINE - PADDING * len(widths)
        most = next((w for w in range(LINE, 20, -1) if sum(min(w, width) for width in widths) <= room), 20)
        columns = "".join("l" if width <= most else f"L{{{most}pt}}" for width in widths)
        head, *body = (" & ".join(map(self.prose, row)) + r" \\" for row in (heads, *rows))
        if len(rows) > LONGEST_UNBROKEN:
            lines = [r"\toprule", head, r"\midrule", r"\endhead", *body, r"\bottomrule"]
            return "{\\small\n" + environment("longtable", "\n".join(lines), f"{{{columns}}}") + "}"
        lines = [r"\toprule", head, r"\midrule", *body, r"\bottomrule"]
        return environment("inset", environment("tabular", "\n".join(lines), f"{{{columns}}}"))

    def _figure(self, figure: Record) -> str:
        layout, widths = laid_out(figure)
        styles = {True: "lost", False: "won", None: "unmarked"}
        lines = []
        for node, (x, y), width in zip(figure["nodes"], layout.centres, widths, strict=True):
            style = f"{styles[node['lost']]}, minimum width={width:.0f}pt, minimum height={HEIGHT}pt"
            text = mathematics(label_of(node))
            lines.append(rf"\node[{style}] at ({x:.0f}, {y:.0f}) {{${text}$}};")
        for route in layout.routes:
            curves = [f".. controls {_point(a)} and {_point(b)} .. {_point(end)}" for a, b, end in route.curves]
            lines.append(wrapped(rf"\draw[move] {_point(route.start)} {' '.join(curves)};", "  "))
        return self._floating(lines, layout.width, layout.height, figure["caption"])

    def _automaton(self, diagram: Record) -> str:
        drawn = diagrams.drawn(diagram)
        lines = []
        for name, centre, accepting in drawn.states:
            style = f"circle, draw, inner sep=0pt, minimum size={HEIGHT}pt{', double' if accepting else ''}"
            lines.append(rf"\node[{style}] at {_point(centre)} {{${name}$}};")
        for start, *points in drawn.arrows:
            triples = zip(points[::3], points[1::3], points[2::3], strict=True)
            curves = [f".. controls {_point(a)} and {_point(b)} .. {_point(end)}" for a, b, end in triples]
            lines.append(wrapped(rf"\draw[move] {_point(start)} {' '.join(curves)};", "  "))
        for centre, digits in drawn.labels:
            lines.append(rf"\node[fill=white, inner sep=1pt, font=\scriptsize] at {_point(centre)} {{{digits}}};")
        return self._floating(lines, drawn.width, drawn.height, diagram["caption"])

    def lost_positions(self, picture: Record) -> str:
        """A heap game's, with the panels side by side."""
        lines, left = [], 0
        for panel in picture["panels"]:
            columns = len(panel["rows"][0])
            lines.append(rf"\begin{{scope}}[shift={{({left}, 0)}}, scale={CELL}, font=\tiny]")
            lines.append(rf"\node[right, font=\small] at (-0.5, -2.2) {{{self.prose(literal(panel['title']))}}};")
            lines += [rf"\node at ({x}.45, -0.6) {{{x}}};" for x in range(0, columns, heap_pictures.TICK)]
            for y, (name, row) in enumerate(zip(panel["labels"], panel["rows"], strict=True)):
                lines.append(rf"\node[left] at (0, {y}.45) {{{name}}};")
                for mark, colour in ((heap_pictures.LOST, "black"), (heap_pictures.WON, "black!10")):
                    if places := ",".join(str(x) for x, found in enumerate(row) if found == mark):
                        lines.append(rf"\foreach \x in {{{places}}} \fill[{colour}] (\x, {y}) rectangle +(0.9, 0.9);")
            lines.append(r"\end{scope}")
            left += CELL * (columns + 3)
        caption = literal(heap_pictures.in_words(picture, "a black square", "a grey one"))
        return self._floating(lines, left, CELL * (len(picture["panels"][0]["rows"]) + 3), caption)

    def _floating(self, lines: Sequence[str], width: float, height: float, caption: str) -> str:
        """A numbered figure from lines of TikZ, made smaller if it would not fit the page."""
        picture = environment("tikzpicture", "\n".join(lines), "[x=1pt, y=-1pt]")
        scale = min(LINE / (width + 10), PAGE / height)
        if scale < 1:
            picture = f"\\scalebox{{{scale - 0.005:.2f}}}{{%\n{picture}}}"
        self._figures += 1
        captioned = wrapped(rf"\caption{{{self.prose(caption)}}}\label{{fig:{self._figures}}}")
        return environment("figure", f"\\centering\\small\n{picture}\n{captioned}", "[htbp]")


def _text(piece: str) -> str:
    """`latex.text` drops the spaces at the ends. A long word may break anywhere, so as to stay out of the margin."""
    words = []
    for word in re.split(r"( +)", piece):
        chunks = textwrap.wrap(word, 10) if len(word) > 24 else [word]
        words.append(" " if word.isspace() else r"\allowbreak{}".join(map(latex.text, chunks)))
    return "".join(words).translate(_QUOTES)


def _points(cell: str) -> float:
    """At most its width in small type. Mathematics is wider than text, by the space around its signs."""
    mathematical = sum(len(piece) for kind, piece in pieces(cell) if kind == "mathematics")
    return 0.93 * latex.points(re.sub(r"[₀-₉⁰¹²³⁴-⁹]", "0", as_text(cell))) + 0.45 * mathematical


def _point(point: tuple[float, float]) -> str:
    return f"({point[0]:.0f}, {point[1]:.0f})"


def environment(name: str, body: str, arguments: str = "") -> str:
    return f"\\begin{{{name}}}{arguments}\n{body}\n\\end{{{name}}}"
