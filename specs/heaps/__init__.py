"""Heap games. Each file has the rules and the answer, and zeckproof finds the proof."""
