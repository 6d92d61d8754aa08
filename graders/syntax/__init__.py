"""Reads Python source without running it: which names it binds and reads, and which statements a name depends on."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
