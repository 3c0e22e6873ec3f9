"""Terms, definitions, evaluation, the solvers, and the only source of theorems. Trusted."""
