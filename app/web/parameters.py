"""Parameter types that several routers share."""

from typing import Annotated, Any

from fastapi import Form, Query, Request
from pydantic import Field, StringConstraints

LARGEST_ID = 2**31 - 1
RowId = Annotated[int, Field(ge=1, le=LARGEST_ID)]
PageNumber = Annotated[int, Field(ge=1, le=100_000)]
FormText = Annotated[str, Form()]
QueryText = Annotated[str, Query(max_length=200)]
Title = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]*$")
]


async def running_site(request: Request) -> Any:
    """The dependency that gives the `Site`. Each layer names it by the type of the part that it may use."""
    return request.app.state.site
