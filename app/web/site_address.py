"""The site's address, for links that go back to the caller."""

from fastapi import Request


def site_address(request: Request) -> str:
    """Never for mail: without a public URL it comes from the Host header, which the caller chose."""
    return (request.app.state.site.settings.public_url or str(request.base_url)).rstrip("/")
