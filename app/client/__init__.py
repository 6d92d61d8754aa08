"""Working away from the page: the client that the site serves, its sign-in, and exercises as files to take home.

`subgrader_client` is the client's own source. It imports nothing from the rest, and nothing here imports it.
"""
