"""One function for each command. They pick the claims and hand each to its checker."""
