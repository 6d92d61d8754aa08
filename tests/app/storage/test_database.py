from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlmodel import SQLModel, select

from app.accounts.tables import User
from app.errors import Refusal
from app.storage.database import FILE_NAME, Database


def test_the_migrations_make_exactly_the_models_tables(site):
    with site.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
        assert connection.scalar(text("PRAGMA journal_mode")) == "wal"


def test_a_failed_write_leaves_nothing(tmp_path):
    with closing(Database(tmp_path)) as database:
        with pytest.raises(Refusal), database.write() as session:
            session.add(User())
            session.flush()
            raise Refusal(409, "No.")
        with database.read() as session:
            assert session.exec(select(User)).all() == []


def test_a_database_from_a_newer_version_is_refused(tmp_path):
    with closing(Database(tmp_path)) as database, database.write() as session:
        session.exec(text("UPDATE alembic_version SET version_num = 'future'"))
    with pytest.raises(Refusal, match="newer"):
        Database(tmp_path)


def test_a_damaged_database_is_refused(tmp_path):
    (tmp_path / FILE_NAME).write_text("not a database" * 100)
    with pytest.raises(Refusal, match="cannot be opened"):
        Database(tmp_path)
