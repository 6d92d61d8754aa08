"""`subgrader serve`."""

import logging
import signal
import socket
import sys
from contextlib import suppress

import uvicorn

from app.cli.terminal import fail, say
from app.settings import Settings
from app.site import open_site
from app.web.application import create_app

_SHUTDOWN_SECONDS = 20


def run(settings: Settings) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    # Uvicorn raises the signal again once it has stopped. Leaving by exception lets the site close properly.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with suppress(KeyboardInterrupt), _listen(settings) as listener, open_site(settings) as site:
        # An access log would hold one-time links.
        config = uvicorn.Config(
            create_app(site), log_config=None, access_log=False, timeout_graceful_shutdown=_SHUTDOWN_SECONDS
        )
        say(f"Subgrader is ready at {settings.address(listener.getsockname()[1])}")
        uvicorn.Server(config).run([listener])


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family, backlog=2048)
    except OSError as error:
        fail(f"Cannot listen on {settings.host}, port {settings.port}: {error.strerror}. Choose another with --port.")
