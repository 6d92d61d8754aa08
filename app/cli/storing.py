"""`subgrader backup` and `subgrader restore`."""

from contextlib import closing
from pathlib import Path

from sqlalchemy.exc import SQLAlchemyError

from app.cli.configuration import settings_from
from app.cli.terminal import fail, say
from app.server import backups
from app.storage.database import FILE_NAME, Database


def back_up(data: Path | None, target: Path) -> None:
    settings = settings_from(data=data)
    if settings.database_url is None and not (settings.data / FILE_NAME).exists():
        fail(f"There is no database in {settings.data}. Name its folder with --data.")
    try:
        with closing(Database.of(settings)) as database:
            backups.back_up(database, target)
    except (OSError, SQLAlchemyError) as error:
        fail(f"{target} cannot be written: {getattr(error, 'orig', None) or getattr(error, 'strerror', error)}.")
    say(f"Wrote {target}")


def restore(data: Path | None, backup: Path) -> None:
    with closing(Database.of(settings_from(data=data))) as database:
        backups.restore(backup, database)
    say(f"Restored {backup}")
