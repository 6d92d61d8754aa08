"""What the commands that change a site's database share."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from sqlmodel import Session

from app.cli.terminal import warn
from app.server import address
from app.settings import Settings
from app.storage.database import FILE_NAME, Database


@contextmanager
def transaction(settings: Settings, *, create: bool = False) -> Iterator[Session]:
    # The default folder depends on where the command is run, so only one that is named gets a new database.
    create = create and "data" in settings.model_fields_set
    is_new = create and not (settings.database_url or (settings.data / FILE_NAME).exists())
    with closing(Database.of(settings, create=create)) as database, database.write() as session:
        if is_new:
            warn(f"Made a new database in {settings.data.absolute()}. Serve it with the same --data.")
        yield session


def site_address(settings: Settings) -> str:
    """Where a printed link should lead."""
    known = address.of(settings)
    if known is None:
        warn("No server has run on this folder yet, so the link's host and port are the defaults.")
    return known or settings.address()
