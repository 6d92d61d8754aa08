"""SQLite in WAL mode, or PostgreSQL, brought up to date when it is opened."""

import asyncio
import sqlite3
import stat
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session

from app.errors import Refusal, needs_cluster_extra
from app.settings import Settings

_T = TypeVar("_T")
FILE_NAME = "subgrader.sqlite3"
# What RHEL 9 and Debian 11 have. It lacks RETURNING and DROP COLUMN.
OLDEST_SQLITE = (3, 34)
_PRAGMAS = ("journal_mode = WAL", "foreign_keys = ON", "secure_delete = ON")
_BUSY_SECONDS = 30
# The write lock is not fair, so without a pause between its steps a long act could keep others from it.
PAUSE_SECONDS = 0.005
_WRITE_LOCK = 0x5375626772  # Any number that no other program in the database uses.
# The time limit frees the lock from a server that froze while holding it, unless the operator has set another. Both
# last for one transaction, so a pooler such as PgBouncer may give each transaction a different connection.
_TAKE_WRITE_LOCK = f"""
SELECT set_config(name, coalesce(nullif(current_setting(name), '0'), '300s'), true),
    pg_advisory_xact_lock({_WRITE_LOCK})
FROM (VALUES ('idle_in_transaction_session_timeout')) AS setting (name)
"""


class Database:
    """The site's database.

    Writes take turns, on both databases, so that code which reads and then writes is right on both.
    """

    def __init__(self, folder: Path, url: str | None = None) -> None:
        self.is_shared = url is not None
        # Threads queue here, which is quicker and fairer than the database's own waiting.
        self._writing = threading.Lock()
        where = "at the database URL" if url else f"in {folder}"
        try:
            self.engine = _postgresql(url) if url else _sqlite(folder)
            with self.write() as session:
                migrate(session.connection(), f"The database {where}")
        except (OSError, SQLAlchemyError) as error:
            raise Refusal(500, f"The database {where} cannot be opened: {getattr(error, 'orig', error)}") from error

    @classmethod
    def of(cls, settings: Settings, *, create: bool = True) -> Self:
        """Opens the database that the settings name.

        Without `create`, a data folder that holds no database is taken for the wrong one.
        """
        if not (create or settings.database_url or (settings.data / FILE_NAME).exists()):
            raise Refusal(404, f"There is no database in {settings.data.absolute()}. Name its folder with --data.")
        return cls(settings.data, settings.database_url.get_secret_value() if settings.database_url else None)

    def read(self) -> Session:
        return Session(self.engine, expire_on_commit=False)

    async def quick_read(self, look_up: Callable[[Session], _T]) -> _T:
        """Reads a few rows by key from async code. SQLite gives them sooner than another thread could be woken."""

        def run() -> _T:
            with self.read() as session:
                return look_up(session)

        return await asyncio.to_thread(run) if self.is_shared else run()

    @contextmanager
    def write(self, *, is_repeatable: bool = False) -> Iterator[Session]:
        """A transaction that is on disk when the block ends; or soon after, if it would be repeated when lost."""
        with self._writing, self.read() as session, session.begin():
            connection = session.connection()
            if self.is_shared:
                connection.exec_driver_sql(_TAKE_WRITE_LOCK)
            else:
                connection.exec_driver_sql(f"PRAGMA synchronous = {'NORMAL' if is_repeatable else 'FULL'}")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield session

    @contextmanager
    def write_step(self) -> Iterator[Session]:
        """One of a series of transactions, after which other writers get their turn."""
        with self.write() as session:
            yield session
        time.sleep(PAUSE_SECONDS)

    def try_writing(self) -> None:
        """Commits a write that changes nothing, and raises as any other write would."""
        rewrite = "UPDATE alembic_version SET version_num = version_num"
        with self.write(is_repeatable=True) as session:
            # SQLite skips an update to the same value, but always writes the header.
            session.connection().exec_driver_sql(rewrite if self.is_shared else "PRAGMA user_version = 0")

    def close(self) -> None:
        self.engine.dispose()


def migrate(connection: Connection, name: str) -> None:
    """Brings the tables up to date. `name` is what a refusal calls them."""
    try:
        command.upgrade(migration_config(connection), "head")
    except CommandError as error:
        raise Refusal(500, f"{name} is from a newer Subgrader. Upgrade this one.") from error


def migration_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "app.storage:migrations")
    return config


def make_private(files: Iterable[Path]) -> None:
    """Takes away other users' access to those of the files that are open to everyone."""
    for file in files:
        with suppress(FileNotFoundError, PermissionError):
            if file.stat().st_mode & stat.S_IRWXO:
                file.chmod(0o600)


def _sqlite(folder: Path) -> Engine:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Refusal(
            500,
            f"This Python has SQLite {sqlite3.sqlite_version}, and Subgrader needs {'.'.join(map(str, OLDEST_SQLITE))} "
            "or later. Use a newer Python or system, the Docker image, or PostgreSQL.",
        )
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # SQLite would make it readable by all. Its side files take their mode from it.
    with suppress(FileExistsError):
        (folder / FILE_NAME).touch(mode=0o600, exist_ok=False)
    make_private(folder.glob(f"{FILE_NAME}*"))
    # With the driver's own transaction handling off, BEGIN is ours to send, and covers DDL too.
    engine = create_engine(
        URL.create("sqlite", database=str(folder / FILE_NAME)),
        connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None},
        pool_size=8,
        max_overflow=-1,
        pool_use_lifo=True,
        hide_parameters=True,
    )
    event.listen(engine, "connect", _configure)
    return engine


def _postgresql(url: str) -> Engine:
    given = make_url(url)
    with needs_cluster_extra():
        return create_engine(
            given.set(drivername="postgresql+psycopg", query={"connect_timeout": "5", **given.query}),
            # A prepared statement belongs to one connection, which a pooler may not give us again.
            connect_args={"prepare_threshold": None},
            pool_size=8,
            max_overflow=16,
            pool_pre_ping=True,
            hide_parameters=True,
        )


def _configure(connection: Any, _record: object) -> None:
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
