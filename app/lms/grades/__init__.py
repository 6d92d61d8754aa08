"""Scores on their way to a platform: its columns, the outbox, the sending, and what staff see of it."""
