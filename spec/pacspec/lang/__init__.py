"""The spec language. Users import its names from `pacspec`; the checkers read what it traces."""
