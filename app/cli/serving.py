"""`subgrader serve` and `subgrader worker`."""

import gc
import signal
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from app.cli.loading import lasting_imports
from app.cli.terminal import fail, say
from app.errors import needs_cluster_extra
from app.server import address, logs, network
from app.settings import Settings
from graders import ContentCache, Grader, LocalGrader, Sandbox, examine

_SHUTDOWN_SECONDS = 20
_WORKER_THREADS_PER_CORE = 4


def serve(settings: Settings, *, demo: bool = False) -> None:
    # Imported here, since a worker has no use for the web app or the database.
    with lasting_imports():
        from app.server.startup import only_server

    # Uvicorn raises the signal again once it has stopped. Leaving by exception lets the site close properly.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with suppress(KeyboardInterrupt), ExitStack() as held:
        if demo:
            folder = held.enter_context(tempfile.TemporaryDirectory(prefix="subgrader-demo-"))
            settings = settings.model_copy(update={"data": Path(folder), "database_url": None, "broker_url": None})
        held.enter_context(only_server(settings))
        listeners = held.enter_context(network.listening(settings))
        logs.configure(settings)
        _serve(settings, held.enter_context(_servers_grader(settings)), listeners, demo=demo)


def work(settings: Settings) -> None:
    if settings.broker_url is None:
        fail("A worker needs a broker: set SUBGRADER_BROKER_URL, as in redis://localhost:6379/0.")
    with needs_cluster_extra():
        from app.submissions import answering, workers
    logs.configure(settings)
    with _local_grader(settings) as grader:
        say("The worker is ready.")
        threads = _WORKER_THREADS_PER_CORE * settings.cores
        cache = ContentCache((settings.cache or settings.data) / "worker-files")
        workers.serve(settings.broker_url.get_secret_value(), partial(answering.answer, grader, cache), threads)


@contextmanager
def _servers_grader(settings: Settings) -> Iterator[Grader]:
    """The workers where there is a broker, and then no sandbox is opened here. Otherwise this machine's sandbox."""
    if settings.broker_url is None:
        with _local_grader(settings) as grader:
            yield grader
    else:
        with needs_cluster_extra():
            from app.submissions.remote import RemoteGrader
        yield RemoteGrader(settings.broker_url.get_secret_value())


@contextmanager
def _local_grader(settings: Settings) -> Iterator[Grader]:
    with Sandbox(settings.landlock_abi) as sandbox:
        if failed := examine(sandbox).failed:
            fail(f"The sandbox does not hold here: {'; '.join(failed)}. Run `subgrader doctor`.")
        yield LocalGrader(sandbox)


def _serve(settings: Settings, grader: Grader, listeners: list[socket.socket], *, demo: bool) -> None:
    with lasting_imports():
        import uvicorn

        from app.server.application import create_app
        from app.server.startup import open_site

    url = settings.address(listeners[0].getsockname()[1])
    with open_site(settings, grader) as site:
        address.record(settings, url)
        config = uvicorn.Config(
            create_app(site),
            log_config=None,
            access_log=False,  # It would hold one-time links.
            forwarded_allow_ips=network.trusted_proxies(settings),
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        lines = [f"Subgrader is ready at {url}"]
        if demo:
            from app import demo as demo_course

            lines += demo_course.set_up(site, url)
        # A thread that comes back from the database or a fork would otherwise wait 5 ms for its turn.
        sys.setswitchinterval(0.001)
        gc.freeze()
        say("\n".join(lines))
        uvicorn.Server(config).run(listeners)
