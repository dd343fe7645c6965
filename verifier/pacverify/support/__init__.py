"""Files, numbers and processes."""
