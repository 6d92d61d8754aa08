"""The one way in which the app says no."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Says no to whoever asked, on a page, in the API or at the command line. A form shows it beside `field`."""

    def __init__(self, status: int, message: str, headers: dict[str, str] | None = None, *, field: str = "") -> None:
        super().__init__(message)
        self.status = status
        self.headers = headers
        self.field = field


@contextmanager
def needs_cluster_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise Refusal(500, f"This needs `{error.name}`. From the checkout, run: pip install '.[cluster]'") from None
