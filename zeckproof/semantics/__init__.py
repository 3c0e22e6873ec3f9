"""What the words of a statement mean: definitions, and no proofs. Trusted."""
