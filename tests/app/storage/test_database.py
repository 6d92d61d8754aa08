from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlmodel import select

from app.accounts.tables import User
from app.errors import Refusal
from app.server.schema import metadata
from app.storage.database import FILE_NAME, Database
from tests.services import PgBouncer


def test_the_migrations_make_exactly_the_models_tables(site):
    with site.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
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


def test_too_old_an_sqlite_is_refused_in_plain_words(tmp_path, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 31, 1))
    with pytest.raises(Refusal, match=r"needs 3\.34 or later"):
        Database(tmp_path)


def test_the_files_are_private_even_in_an_open_folder_and_after_an_upgrade(tmp_path):
    tmp_path.chmod(0o755)
    with closing(Database(tmp_path)):
        assert [file.stat().st_mode & 0o777 for file in tmp_path.iterdir()] == [0o600] * 3
        for file in tmp_path.iterdir():
            file.chmod(0o644)
        with closing(Database(tmp_path)):
            assert [file.stat().st_mode & 0o777 for file in tmp_path.iterdir()] == [0o600] * 3


@pytest.mark.parametrize(("options", "limit"), [("", "5min"), ("%20-cidle_in_transaction_session_timeout=7s", "7s")])
def test_a_postgresql_url_keeps_its_own_options(postgres, tmp_path, options, limit):
    url = f"{postgres.new_database()}?options=-cstatement_timeout=9min{options}"
    with closing(Database(tmp_path, url)) as database, database.write() as session:
        assert session.scalar(text("SHOW statement_timeout")) == "9min"
        assert session.scalar(text("SHOW idle_in_transaction_session_timeout")) == limit


def test_writes_take_turns_through_pgbouncer_to_postgresql(postgres, tmp_path):
    def count_up(database):
        for _ in range(20):
            with database.write() as session:
                session.add(User(id=str(len(session.exec(select(User)).all()))))

    with PgBouncer(postgres) as pooler, ThreadPoolExecutor() as threads:
        url = pooler.new_database()
        with closing(Database(tmp_path, url)) as one, closing(Database(tmp_path, url)) as two:
            list(threads.map(count_up, (one, two)))
            with one.read() as session:
                assert len(session.exec(select(User)).all()) == 40
