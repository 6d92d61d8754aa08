"""Who is calling: guests, accounts, sessions and tokens."""
