"""Every table, as the code sees it. The migrations must arrive at the same."""

import importlib
import pkgutil

from sqlmodel import SQLModel

import app

# A table is registered by being imported, and every one is defined in a module or a folder called `tables`.
for _module in pkgutil.walk_packages(app.__path__, "app."):
    if "tables" in _module.name.split("."):
        importlib.import_module(_module.name)

metadata = SQLModel.metadata
