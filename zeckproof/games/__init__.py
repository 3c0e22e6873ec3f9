"""Recurrences, rules, positions and strategies: what a game is, with no way to solve it or reason about it."""
