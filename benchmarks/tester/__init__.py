"""The tester's measure of itself: mutants of right code, and the right code on many seeds."""
