"""Finds what is wrong with an exercise by running it."""
