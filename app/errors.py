"""The one way in which the app says no."""


class Refusal(Exception):
    """The message is for whoever asked, on a page, in the API or at the command line."""

    def __init__(self, status: int, message: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.headers = headers
