"""A course's records."""
