"""A spec's names as Lean's identifiers, and its words as comments."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

# The words that Lean 4.33 reads as syntax.
_KEYWORDS = """
Prop Sort StateRefT Type abbrev add_decl_doc assert_not_exists assert_not_imported at attribute axiom bif
binder_predicate break builtin_cbv_simproc builtin_cbv_simproc_decl builtin_dsimproc builtin_dsimproc_decl
builtin_grind_propagator builtin_initialize builtin_simproc builtin_simproc_decl by by_elab calc catch cbv_eval
cbv_simproc cbv_simproc_decl class coinductive coinductive_fixpoint continue dbg_trace declare_bitwise_int_theorems
declare_bitwise_uint_theorems declare_int_theorems declare_simp_like_tactic declare_syntax_cat declare_uint_theorems
decreasing_by def deprecated_module deprecated_syntax deriving do docs_to_verso dsimproc dsimproc_decl elab elab_rules
else end eval_prec eval_prio example exists export extends finally for forall from fun generalizing grind_annotated
grind_pattern grind_propagator have haveI hiding idbg if import in include include_str inductive inductive_fixpoint
inferInstanceAs infix infixl infixr init_grind_norm init_quot initialize instance leading_parser let letI let_delayed
let_expr let_fun let_tmp local logNamedError logNamedErrorAt logNamedWarning logNamedWarningAt macro macro_rules match
match_expr matches max_prec meta mod_cast mut mutual namespace nat_lit no_index nofun nomatch noncomputable nonrec
norm_cast_add_elim notation omit opaque open partial partial_fixpoint postfix prefix private protected public
recommended_spelling register_error_explanation register_sym_dsimp register_sym_simp register_tactic_tag renaming repeat
return run_cmd run_elab run_meta scoped seal section set_library_suggestions set_option show show_term show_term_elab
simproc simproc_decl sorry structure suffices syntax tactic_alt tactic_extension tactic_name tactic_tag termination_by
then theorem throwNamedError throwNamedErrorAt trailing_parser try unif_hint universe unless unlock_limits unsafe unseal
until using variable where while with with_weak_namespace without_expected_type
"""
# The names that the export writes itself, those that Lean makes for a type, and those that would alarm a reader.
_OURS = """
Claim Classical False Iff Int Lean List Move Nat Proved Reals Rule Std True Zeck Zeckproof absurd admit anywhere
applies length and_congr_right exists_and_left or_congr
byContradiction casesOn congrFun ctorElim ctorElimType ctorIdx em epsilon equation exists_congr leftmost native_decide
noConfusion noConfusionType propDecidable propext rec recOn rfl rightmost sqrt structural this toCtorIdx
"""
RESERVED = frozenset([*_KEYWORDS.split(), *_OURS.split()])


class Names:
    """Gives each thing a name of its own. None has a subscript, so the export's own names, such as h₁, are free."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self.taken = {*RESERVED, *taken}
        self._given: dict[object, str] = {}

    def __call__(self, thing: object, wish: str) -> str:
        if thing not in self._given:
            stem = identifier(wish)
            options = chain([f"{stem}_" if stem in RESERVED else stem], (f"{stem}_{k}" for k in count(2)))
            name = next(option for option in options if option not in self.taken)
            self.taken.add(name)
            self._given[thing] = name
        return self._given[thing]


def identifier(wish: str) -> str:
    # Lean takes Greek letters in a name, other than λ, Π and Σ.
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", wish.replace("′", "'")))
    name = re.sub("[^A-Za-z0-9'α-κμ-ω]+", "_", plain)[:80].strip("_")
    return name if name[:1].isalpha() else f"x{name}"


def subscript(number: int) -> str:
    return str(number).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def comment(words: str) -> str:
    """Line comments, which no text can close or open."""
    printable = "".join(c if c.isprintable() else " " for c in words)
    return "".join(f"-- {line}\n" for line in textwrap.wrap(" ".join(printable.split()), 110, break_on_hyphens=False))
