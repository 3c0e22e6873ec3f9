"""Proofs about all natural numbers, by automata that read their digits, the highest first.

Take the claim that in two-heap Nim, any (a, b) with a ≠ b has a move to a position with equal heaps.

- The *tracks* are the numbers that are read side by side: here a and b. A *letter* is a digit of each.
- A *literal* is a condition that an automaton can follow, such as a − a′ ≥ 1 or "this automaton accepts (a′, b)".
  `cases.py` splits a formula into conjunctions of them, and `literals.py` has their automata.
- A *branch* says that some numbers, its *witnesses*, meet one such conjunction: "some a′ < a equals b". It is a
  nondeterministic automaton, which guesses the digits of the witnesses. See `branches.py`.
- The claim is then that some branch accepts, whatever the tracks. `antichains.py` decides that by the subset
  construction, and `proofs.py` turns its sets into an induction on the digits for the kernel.

`argument.py` uses this on the automaton that `learning.py` guesses for the lost positions. `sentences.py` shows that a
formula with such functions as `least_term` says the same, and `winning_moves.py` that some explicit moves win. Both
read a function by the automaton of its graph, from `graphs.py`.
"""
