"""The search for lemmas and for counterexamples. It proves nothing by itself."""
