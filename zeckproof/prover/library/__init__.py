"""Lemmas that serve every game."""
