"""Dates, times, periods and intervals as plain values. Times are kept to the microsecond."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, timezone

from graders.values.plain import Compound, Value, require

EPOCH = datetime(1970, 1, 1)
MICROSECOND = timedelta(microseconds=1)
Time = date | time | timedelta


@dataclass(frozen=True)
class Period(Compound):
    """A span of the calendar, such as the month 2024-03."""

    text: str
    frequency: str

    def validate(self) -> None:
        require(all(isinstance(each, str) and len(each) < 100 for each in self.fields()))


@dataclass(frozen=True)
class Interval(Compound):
    left: Value
    right: Value
    closed: str

    def validate(self) -> None:
        require(all(isinstance(end, int | float | Time) for end in (self.left, self.right)))
        require(isinstance(self.closed, str) and self.closed in ("left", "right", "both", "neither"))


def time_fields(value: Time) -> list[Value]:
    """The kind of time, and the numbers from which `time_from` makes it again."""
    if isinstance(value, timedelta):
        return ["timedelta", value.days, value.seconds, value.microseconds]
    if isinstance(value, time):
        return ["time", value.hour, value.minute, value.second, value.microsecond]
    day = [value.year, value.month, value.day]
    if not isinstance(value, datetime):
        return ["date", *day]
    clock = [*day, value.hour, value.minute, value.second, value.microsecond]
    offset = value.utcoffset()
    return ["datetime", *clock] if offset is None else ["zoned", int(offset.total_seconds()), *clock]


def time_from(kind: str, *numbers: int) -> Time:
    require(isinstance(kind, str) and all(type(number) is int for number in numbers))
    if kind == "zoned":
        return in_zone(datetime(*numbers[1:]), numbers[0])  # type: ignore[arg-type]
    made: Time = {"timedelta": timedelta, "time": time, "date": date, "datetime": datetime}[kind](*numbers)
    return made


def in_zone(clock: datetime, offset_seconds: int) -> datetime:
    return clock.replace(tzinfo=timezone(timedelta(seconds=offset_seconds)))


def as_datetime(day: date) -> datetime:
    return day if isinstance(day, datetime) else datetime.combine(day, time())


def is_same_time(expected: Time, actual: Value) -> bool:
    """Whether a clock shows the same, give or take its last digit. A date is its midnight."""
    if isinstance(expected, date) and isinstance(actual, date):
        wanted, given = as_datetime(expected), as_datetime(actual)
        return wanted.utcoffset() == given.utcoffset() and abs(wanted - given) <= MICROSECOND
    if isinstance(expected, timedelta) and isinstance(actual, timedelta):
        return abs(expected // MICROSECOND - actual // MICROSECOND) <= 1
    return type(expected) is type(actual) and bool(expected == actual)
