"""Terms, statements and proofs, as data. It is all of `pacspec` that the kernel reads."""
