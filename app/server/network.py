"""Where a server listens, and whose word it takes for a visitor's address."""

import socket
import struct
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from app.errors import Refusal
from app.settings import GATEWAY, Settings

_ROUTES = Path("/proc/net/route")
_ANYWHERE = "00000000"


@contextmanager
def listening(settings: Settings) -> Iterator[list[socket.socket]]:
    """Opens the server's sockets. `::` gets another for IPv4, whose visitors would otherwise show as ::ffff:a.b.c.d."""
    port, listeners = settings.port, []
    with ExitStack() as held:
        for host in ("::", "0.0.0.0") if settings.host == "::" else (settings.host,):
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            try:
                listeners.append(held.enter_context(socket.create_server((host, port), family=family, backlog=2048)))
            except OSError as error:
                cause = f"Cannot listen on {host}, port {port}: {error.strerror}."
                raise Refusal(500, f"{cause} Choose another with --host or --port.") from None
            port = listeners[0].getsockname()[1]
        yield listeners


def trusted_proxies(settings: Settings) -> list[str] | str:
    """The proxies whose forwarded addresses are believed, as Uvicorn takes them."""
    listed = settings.trusted_proxies.split(",")
    if "*" in listed:
        return "*"
    return [address for each in listed for address in (_gateways() if each == GATEWAY else [each])]


def _gateways() -> list[str]:
    """The default gateways. In a container, connections from a proxy on the host seem to come from these."""
    routes = [line.split() for line in _ROUTES.read_text().splitlines()[1:]]
    return [
        socket.inet_ntoa(struct.pack("=I", int(gateway, 16)))
        for _, destination, gateway, *_ in routes
        if destination == _ANYWHERE != gateway
    ]
