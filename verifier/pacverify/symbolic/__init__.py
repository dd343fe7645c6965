"""A model of a small part of Python, which turns code into a statement for the kernel."""
