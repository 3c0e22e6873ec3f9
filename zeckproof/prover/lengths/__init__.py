"""How long and how short a game can be, from a weight on each index."""
