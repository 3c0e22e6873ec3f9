"""Lemmas about the moves that rules generate."""
