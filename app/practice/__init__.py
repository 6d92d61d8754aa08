"""Solving exercises: drafts, hints, submissions and progress."""
