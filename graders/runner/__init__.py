"""Runs a program inside a locked fork.

This code shares its process with the program, so the decider trusts nothing that it reports.
"""
