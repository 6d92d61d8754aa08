"""Every table, as the code sees it. The migrations must arrive at the same."""

from sqlmodel import SQLModel

from app.accounts import tables as accounts
from app.authoring.studio import tables as studio
from app.courses import tables as courses
from app.practice import tables as practice

__all__ = ["accounts", "courses", "metadata", "practice", "studio"]

metadata = SQLModel.metadata
