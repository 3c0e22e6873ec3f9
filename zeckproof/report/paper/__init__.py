"""A draft of a paper, in LaTeX."""
