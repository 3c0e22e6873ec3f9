"""Solvers: who wins, and how long games last."""
