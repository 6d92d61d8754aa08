"""An account's address across the features."""

from app.accounts.services import AddressUses
from app.courses.people import claiming


class AddressUsesPlugin(AddressUses):
    rename = staticmethod(claiming.follow_address)
    claim_places = staticmethod(claiming.claim_places)
