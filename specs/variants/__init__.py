"""The published variants of the classical game. docs/results/variants.md says where the rules of each come from."""
