"""Settings from a command's options and the environment."""

from typing import Any

from pydantic import ValidationError

from app.cli.terminal import fail
from app.settings import Settings


def settings_from(**options: Any) -> Settings:
    try:
        return Settings(**{name: value for name, value in options.items() if value is not None})
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        fail(
            f"The setting {name} (SUBGRADER_{name.upper()}) is not valid: {fault['msg'].removeprefix('Value error, ')}."
        )
