"""Work that a real site does once, and that would otherwise be repeated for each test's site."""

import shutil
from contextlib import closing
from functools import cached_property

from sqlalchemy import Engine, event

from app.storage.database import FILE_NAME, Database


class EmptyDatabases:
    """Copies of one database that the migrations made."""

    def __init__(self, folder):
        self._folder = folder
        self._template = None

    def copy_into(self, data):
        """An SQLite one, unless the folder has its own."""
        if not (data / FILE_NAME).exists():
            data.mkdir(mode=0o700, parents=True, exist_ok=True)
            shutil.copy(self._sqlite, data)

    def new_on(self, postgres):
        if self._template is None:
            with closing(Database(self._folder, postgres.new_database())) as database:
                self._template = database.engine.url.database
        return postgres.new_database(self._template)

    @cached_property
    def _sqlite(self):
        with closing(Database(self._folder)):
            return self._folder / FILE_NAME


class _CompiledStatements(dict):
    """SQLAlchemy's key starts with the dialect, of which each engine has its own. Here only its class counts."""

    def get(self, key):
        return super().get((type(key[0]), *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((type(key[0]), *key[1:]), compiled)


def share_compiled_statements():
    shared = _CompiledStatements()

    @event.listens_for(Engine, "engine_connect")
    def use_shared(connection):
        connection.execution_options(compiled_cache=shared)
