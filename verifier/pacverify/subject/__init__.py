"""Code under test: finding it, and calling it in the ways that the contract allows."""
