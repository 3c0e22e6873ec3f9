"""The proof in words of each automatic theorem, made from its certificate once the kernel has accepted it."""
