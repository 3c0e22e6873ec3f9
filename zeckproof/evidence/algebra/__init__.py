"""What the algebra checks compute with. Importing a file here loads sympy, so they do it only when they run."""
