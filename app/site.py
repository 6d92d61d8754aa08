"""A running server's services, as practice and the layers above it use them. `app.server.startup` makes them."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends

from app.accounts.services import AccountServices
from app.library.sharing import Sharing
from app.submissions.services import GradingServices
from app.web.parameters import running_site


@dataclass(frozen=True, kw_only=True)
class Site(AccountServices, GradingServices):
    sharing: Sharing


CurrentSite = Annotated[Site, Depends(running_site)]
