"""The regression gate: results are held to a baseline of earlier ones."""
