"""The Lake project: a chapter for each spec, the library that their proofs share, and Lake's own files."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from zeckproof import progress
from zeckproof.api.spec import Spec
from zeckproof.lean import budget
from zeckproof.lean.chapters import LIBRARIES, MARK, Chapter, File, template
from zeckproof.lean.claims import Entry
from zeckproof.lean.names import identifier
from zeckproof.lean.parts import Part
from zeckproof.verdicts.judging import Claim

VERSION = "4.33"
_LAKEFILE = f"""# {MARK}
name = "zeckproof"
defaultTargets = ["Zeckproof"]

[leanOptions]
autoImplicit = false
linter.unusedVariables = false
linter.unusedSimpArgs = false
maxHeartbeats = {{heartbeats}}
maxRecDepth = 100000

[[lean_lib]]
name = "Zeckproof"
"""


@contextmanager
def _deep_recursion() -> Iterator[None]:
    """A conjunction of a thousand formulas is a thousand deep in Lean's reading, and so is a long chain of lemmas."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 20_000))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


class Project:
    def __init__(self, specs: Sequence[Spec], entries: Mapping[Claim, Entry]) -> None:
        self.entries = list(entries.values())
        self.chapters = list[Chapter]()
        self.refused: dict[Part, str] = {}  # and why, as in "which Lean did not accept"
        self.alone = set[Part]()  # those of a module in which Lean stopped without saying where
        by_id = {claim.id: entry for claim, entry in entries.items()}
        taken = {"zeck", "zeckproof", "lean", *map(str.lower, LIBRARIES)}
        total = sum(len(entry.proofs) for entry in self.entries)
        with _deep_recursion(), progress.task("theorems written", total) as advance:
            for spec in specs:
                chosen = [by_id[claim.id] for claim in spec.claims if claim.id in by_id]
                own = [entry for entry in chosen if entry.proofs]
                if own:
                    name = _module_name(spec.name, taken)
                    self.chapters.append(Chapter(name, spec.title, own, advance))

    def files(self, *, marked: bool = True) -> dict[str, File]:
        """By path, without the parts that Lean has refused and all that rests on them.

        `marked` adds a comment to each statement that then lacks its theorem.
        """
        modules: dict[str, File] = {}
        with _deep_recursion():
            for chapter in self.chapters:
                chapter.settle(self.refused)
            for chapter in self.chapters:
                modules |= chapter.files(set(self.refused), self.alone, marked=marked)
        root = "".join(f"import {name}\n" for name in modules if name.endswith(".Theorems"))
        modules |= {f"Zeckproof.{name}": File(template(f"{name}.lean"), []) for name in LIBRARIES}
        modules["Zeckproof"] = File(root, [])
        files = {f"{name.replace('.', '/')}.lean": file for name, file in modules.items()}
        return files | {
            "lakefile.toml": File(_LAKEFILE.format(heartbeats=budget.HEARTBEATS), []),
            "lean-toolchain": File(f"leanprover/lean4:v{VERSION}.0\n", []),
        }


def _module_name(name: str, taken: set[str]) -> str:
    """In letters and digits, and new even to a file system that ignores case."""
    stem = "".join(word[:1].upper() + word[1:] for word in re.findall("[A-Za-z0-9]+", identifier(name)))
    stem = f"Spec{stem}" if not stem[:1].isalpha() or stem in ("Prop", "Sort", "Type", "StateRefT") else stem
    module, number = stem, 1
    while module.lower() in taken:
        number += 1
        module = f"{stem}{number}"
    taken.add(module.lower())
    return module
