"""The JSON API for accounts."""

from fastapi import APIRouter
from pydantic import BaseModel

from app.accounts.identity import CurrentCaller

router = APIRouter(prefix="/api")


class Me(BaseModel):
    email: str | None
    is_verified: bool
    name: str
    is_instructor: bool
    is_operator: bool


@router.get("/me")
def me(caller: CurrentCaller) -> Me:
    """Who the caller is. A guest has no address."""
    return Me.model_validate(caller.user, from_attributes=True)
