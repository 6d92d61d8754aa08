"""Makes cases of a notebook's tests."""
