"""The other games and monovariants of Steven J. Miller's talk "From Zombies to Fibonaccis" (2018)."""
