"""Numbers as text, the same on a page, in the log and in an export."""


def short(value: float, places: int = 2) -> str:
    """A number without trailing zeros."""
    return f"{value:.{places}f}".rstrip("0").rstrip(".")


def points(value: float) -> str:
    """A score's points, with enough places that they agree with the percentage beside them."""
    return short(value, 4)


def exact(value: float) -> str:
    """A number as it was typed, for a form that is opened again."""
    return f"{value:.15g}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def byte_size(size: int) -> str:
    if size < 1024:
        return counted(size, "byte")
    return f"{size / 1024:.0f} KB" if size < 1024**2 else f"{short(size / 1024**2, 1)} MB"
