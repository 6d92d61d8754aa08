"""Exercise and code in, report out. Knows nothing of the web or the database."""
