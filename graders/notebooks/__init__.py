"""Jupyter notebooks: `reading` takes the file, `program` makes one text of it, and `cells` finds its cells again."""
