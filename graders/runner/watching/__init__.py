"""Runs a program on one input, and reports the values that each line made."""
