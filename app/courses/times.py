"""Times in a course's zone. They are stored in UTC."""

import re
from datetime import UTC, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from app.errors import Refusal

_YEARS = range(2000, 2200)


@cache
def zone_names() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def checked_zone(name: str) -> str:
    wanted = name.strip().replace(" ", "_").lower()
    found = next((each for each in zone_names() if each.lower() == wanted), None)
    if found is None:
        raise Refusal(422, f"“{name}” is not a time zone. Give a name such as Europe/Paris or America/Chicago.")
    return found


def parse(text: str, zone: str, label: str, *, date_means: time = time(23, 59, 59)) -> datetime:
    """ISO 8601; without an offset, in the zone."""
    text = text.strip()
    try:
        given = datetime.fromisoformat(text)
    except ValueError:
        raise Refusal(422, f"The {label} must be written like 2030-03-14T17:00, not “{text}”.") from None
    if given.year not in _YEARS:
        raise Refusal(422, f"The {label} is in the year {given.year}.")
    if re.fullmatch(r"[\dW-]+", text):
        given = datetime.combine(given.date(), date_means)
    if given.tzinfo is None:
        given = given.replace(tzinfo=ZoneInfo(zone))
        earlier, later = given.astimezone(UTC), given.replace(fold=1).astimezone(UTC)
        if earlier != later:
            fault = "happens twice" if earlier < later else "does not exist"
            raise Refusal(422, f"The {label}, {text}, {fault} in {zone}, as the clocks change. Choose another time.")
    return given.astimezone(UTC)


def for_input(moment: datetime | None, zone: str) -> str:
    return moment.astimezone(ZoneInfo(zone)).strftime("%Y-%m-%dT%H:%M") if moment else ""


def shown(moment: datetime, zone: str) -> str:
    local = moment.astimezone(ZoneInfo(zone))
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"


def days_late(received: datetime, due: datetime, zone: str) -> int:
    """Days or parts of one. A day ends at the due time by the course's clocks, even if it is 23 or 25 hours long."""
    if received <= due:
        return 0
    local_due = due.astimezone(ZoneInfo(zone))
    days = max((received - due).days, 1)
    while (local_due + timedelta(days=days)).astimezone(UTC) < received:
        days += 1
    return days
