"""Explains code that gave no value: it did not compile, raised, or was stopped. `failures` is the way in."""
