"""Mathematics for a page that loads nothing: matplotlib sets each formula, and the page holds each glyph once."""

import re
from typing import Any

from markupsafe import Markup, escape

from zeckproof.report.escaping import one_line

EM = 100  # the units of matplotlib's outlines
LONGEST = 2000  # characters of LaTeX in one formula


def words(text: str) -> Markup:
    """Lower the subscripts of log_φ and i_j. The underscore stays, unseen, so that copying gives the text back."""
    pieces = re.split(r"(?<!\w)(log|[^\W\d_])_([^\W_])(?!\w)", text)
    lowered = Markup('{}<sub><span class="unseen">_</span>{}</sub>{}')
    rest = (lowered.format(*pieces[k : k + 3]) for k in range(1, len(pieces), 3))
    return escape(pieces[0]) + Markup().join(rest)


class Typesetter:
    def __init__(self) -> None:
        self._outlines: dict[str, Any] = {}

    def formula(self, latex: str) -> Markup:
        """Inline SVG, which may break at each \\quad. What matplotlib cannot set is shown as it was written."""
        source = one_line(latex).strip("$")
        if not re.search(r"[_^]\{[^}]*\\frac", source):
            source = source.replace(r"\frac", r"\dfrac")  # as in displayed mathematics
        for parts in (re.split(r"\\q?quad(?![a-zA-Z])", source), [source]) if len(source) <= LONGEST else ():
            try:
                drawn = Markup(" ").join([self._svg(part) for part in parts if part.strip()])
            except (ValueError, RecursionError):
                continue
            return Markup('<span class="math" role="math" aria-label="{}">{}</span>').format(latex, drawn)
        return Markup("<code>{}</code>").format(latex)

    def glyphs(self) -> Markup:
        """The outlines that the formulas so far refer to."""
        paths = (f'<path id="g{k}" d="{_path(*outline)}"/>' for k, outline in enumerate(self._outlines.values()))
        return Markup("".join(paths))

    def _svg(self, latex: str) -> Markup:
        from matplotlib.font_manager import FontProperties
        from matplotlib.textpath import text_to_path

        font = FontProperties(family="STIXGeneral", math_fontfamily="stix")
        placed, outlines, bars = text_to_path.get_glyphs_mathtext(font, f"${latex}$")
        self._outlines |= outlines
        number = {name: k for k, name in enumerate(self._outlines)}
        shapes, corners = [], [(0.0, 0.0), *(corner for vertices, _ in bars for corner in vertices)]
        for name, x, y, size in placed:
            scale = f"scale({size:.3g})" * (size != 1)
            shapes.append(f'<use href="#g{number[name]}" transform="translate({x:.0f} {y:.0f}){scale}"/>')
            corners += [(x + size * dx, y + size * dy) for dx, dy in outlines[name][0]]
        shapes += [f'<path d="{_path(*bar)}"/>' for bar in bars]
        xs, ys = zip(*corners, strict=True)
        left, bottom = round(min(xs)) - 2, round(min(ys)) - 2
        width, height = round(max(xs)) + 2 - left, round(max(ys)) + 2 - bottom
        return Markup(
            f'<svg viewBox="{left} {-bottom - height} {width} {height}" '
            f'style="width:{width / EM}em;vertical-align:{bottom / EM}em">'
            f'<g transform="scale(1 -1)">{"".join(shapes)}</g></svg>'
        )


def _path(vertices: Any, codes: Any) -> str:
    from matplotlib.path import Path

    letters = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
    segments = Path(vertices, codes).iter_segments(simplify=False) if len(codes) else ()
    return "".join(
        "Z" if code == Path.CLOSEPOLY else letters[code] + " ".join(f"{x:.1f}" for x in points)
        for points, code in segments
    )
