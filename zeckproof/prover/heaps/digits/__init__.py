"""Lost positions that an automaton recognises by the digits of the heaps."""
