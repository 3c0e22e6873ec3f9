"""The proofs that are too long to stand beside their statements."""
