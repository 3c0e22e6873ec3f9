"""The questions that are asked of a heap game."""
