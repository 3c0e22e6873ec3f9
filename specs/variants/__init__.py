"""The published variants of the classical game. docs/variants.md says where the rules of each come from."""
