"""Times as text, the same on a page and in the log."""

from datetime import datetime
from zoneinfo import ZoneInfo


def shown(moment: datetime, zone: str) -> str:
    local = moment.astimezone(ZoneInfo(zone))
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"
