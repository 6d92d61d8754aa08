"""`subgrader backup` and `subgrader restore`."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy.exc import SQLAlchemyError

from app.cli.configuration import settings_from
from app.cli.terminal import fail, say
from app.server import backups
from app.storage.database import Database


def back_up(data: Path | None, target: Path) -> None:
    try:
        with closing(Database.of(settings_from(data=data), create=False)) as database:
            backups.back_up(database, target)
    except (OSError, SQLAlchemyError, sqlite3.Error) as error:
        fail(f"{target} cannot be written: {getattr(error, 'orig', None) or getattr(error, 'strerror', error)}.")
    say(f"Wrote {target}")


def restore(data: Path | None, backup: Path) -> None:
    try:
        with closing(Database.of(settings_from(data=data))) as database:
            mended = backups.restore(backup, database)
    except SQLAlchemyError as error:
        fail(f"Nothing was restored: {getattr(error, 'orig', error)}")
    say(f"Restored {backup}")
    if mended:
        say(f"PostgreSQL cannot store the NUL character, so it became “\ufffd” in {', '.join(sorted(mended))}.")
