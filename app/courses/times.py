"""Times in a course's zone. They are stored in UTC."""

import re
from datetime import UTC, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from app.errors import Refusal

YEARS = range(2000, 2200)
# Python alone would take any character for the "T", and so read the offset in 2030-03-14-05:00 as a time of day.
_ISO = re.compile(
    r"""\d{4} -? (\d\d -? \d\d | W\d\d -? \d)
    (?P<time> [T\ ] \d\d (:? \d\d (:? \d\d ([.,]\d+)?)?)? (Z | [+-] \d\d (:? [0-5]\d)?)? )?""",
    re.VERBOSE | re.ASCII,
)
END_OF_DAY = time(23, 59, 59)
# What a refusal calls each, and the time of day that a date alone stands for.
_KINDS = {
    "opens": ("opening time", time()),
    "due": ("due time", END_OF_DAY),
    "late_until": ("last time for late work", END_OF_DAY),
}


@cache
def zone_names() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def checked_zone(name: str) -> str:
    wanted = name.strip().replace(" ", "_").lower()
    found = next((each for each in zone_names() if each.lower() == wanted), None)
    if found is None:
        message = f"“{name}” is not a time zone. Give a name such as Europe/Paris or America/Chicago."
        raise Refusal(422, message, field="timezone")
    return found


def parse(text: str, zone: str, label: str, *, date_means: time = END_OF_DAY, field: str = "") -> datetime:
    """Reads a time in ISO 8601. Without an offset it is in the zone, and must happen there exactly once."""
    text = text.strip()
    written = _ISO.fullmatch(re.sub(r" (?=[Z+-])", "", text.upper()))
    try:
        given = datetime.fromisoformat(written[0] if written else "")
    except ValueError:
        message = f"The {label} must be written like 2030-03-14T17:00, not “{text}”."
        raise Refusal(422, message, field=field) from None
    if given.year not in YEARS:
        raise Refusal(422, f"The {label} is in the year {given.year}.", field=field)
    if written and not written["time"]:
        given = datetime.combine(given.date(), date_means)
    if given.tzinfo is None:
        given = given.replace(tzinfo=ZoneInfo(zone))
        earlier, later = given.astimezone(UTC), given.replace(fold=1).astimezone(UTC)
        if earlier != later:
            fault = "happens twice" if earlier < later else "does not exist"
            message = f"The {label}, {text}, {fault} in {zone}, as the clocks change. Choose another time."
            raise Refusal(422, message, field=field)
    return given.astimezone(UTC)


def edited(text: str | None, old: datetime | None, zone: str, field: str) -> datetime | None:
    """The time in a form's field. That shows no seconds and no offset, so one sent back unchanged stays as it was.

    The first word of the field's name says which of an assignment's times it is.
    """
    if not text or not text.strip():
        return None
    if text == for_input(old, zone):
        return old
    label, date_means = _KINDS[field.split()[0]]
    return parse(text, zone, label, date_means=date_means, field=field)


def for_input(moment: datetime | None, zone: str) -> str:
    return moment.astimezone(ZoneInfo(zone)).strftime("%Y-%m-%dT%H:%M") if moment else ""


def days_after(moment: datetime, days: int, zone: str) -> datetime:
    """The same time of day by the course's clocks, some days on."""
    return (moment.astimezone(ZoneInfo(zone)) + timedelta(days=days)).astimezone(UTC) if days else moment


def days_late(received: datetime, due: datetime, zone: str) -> int:
    """Days or parts of one. A day ends at the due time by the course's clocks, even if it is 23 or 25 hours long."""
    if received <= due:
        return 0
    days = max((received - due).days, 1)
    while days_after(due, days, zone) < received:
        days += 1
    return days
