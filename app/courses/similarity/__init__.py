"""Finds submissions that are alike, as evidence for a person to judge."""
