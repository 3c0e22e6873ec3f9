"""The search for theorems about heap games: that they end, and which positions are lost."""
