"""Take each claim to its checker."""
