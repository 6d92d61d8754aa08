"""Fetches, runs and submits the exercises of a Subgrader site.

In a terminal, run `subgrader-client --help`. In a notebook, `%load_ext subgrader_client` and then `%subgrader --help`.
It needs nothing but Python 3.9.
"""

from .magic import load_ipython_extension

__all__ = ["load_ipython_extension"]
