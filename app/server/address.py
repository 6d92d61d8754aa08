"""Remembers where a site is served, so that other commands can print links to it."""

from contextlib import suppress

from app.settings import Settings

_FILE_NAME = "address"


def record(settings: Settings, url: str) -> None:
    # A server on PostgreSQL need not have a data folder that it can write to.
    with suppress(OSError):
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        (settings.data / _FILE_NAME).write_text(url)


def of(settings: Settings) -> str | None:
    """The public URL if one is set, or else where a server with this data folder last ran, or else the given port."""
    if settings.public_url is None:
        with suppress(OSError):
            return (settings.data / _FILE_NAME).read_text()
    return settings.address() if settings.public_url or "port" in settings.model_fields_set else None
