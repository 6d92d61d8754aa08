"""The JSON API for accounts."""

from fastapi import APIRouter
from pydantic import BaseModel

from app.accounts.identity import CurrentCaller

router = APIRouter(prefix="/api")


class Me(BaseModel):
    email: str | None
    is_instructor: bool


@router.get("/me")
def me(caller: CurrentCaller) -> Me:
    """Who the caller is. A guest has no address."""
    return Me(email=caller.user.email, is_instructor=caller.user.is_instructor)
