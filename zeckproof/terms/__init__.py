"""The language of guards and statements: terms, defined functions, their values and their notation."""
