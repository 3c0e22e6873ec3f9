"""Proofs as a Lake project, for Lean to check. Nothing here is trusted: a reader checks the statements themselves."""
