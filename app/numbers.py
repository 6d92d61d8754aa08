"""Points and percentages as text, the same on a page and in an export."""


def short(value: float) -> str:
    """Up to two decimals."""
    return f"{value:.2f}".rstrip("0").rstrip(".")
