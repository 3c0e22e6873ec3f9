"""The game graph: every position that a start reaches, with the lost ones and the winning moves marked."""
