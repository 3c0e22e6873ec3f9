"""The classical, unordered Zeckendorf game."""
