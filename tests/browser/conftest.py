import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.app.samples import write_exercises
from tests.servers import Server

PATIENCE_MS = 30_000
# The shell, which Playwright itself would fetch, opens a blank page in under half the time.
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_REPORT_VIOLATIONS = "addEventListener('securitypolicyviolation', (e) => reportError(`CSP: ${e.violatedDirective}`))"


# Not for the whole run: Playwright keeps an event loop going, under which other tests could not start theirs.
@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, _BROWSERS)), None)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=["--disable-background-networking"])


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with Server(folder / "data", exercises=write_exercises(folder / "exercises")) as server:
        yield server


@pytest.fixture
def new_page(browser, server):
    """Each is a person with a browser of their own. A script error, a CSP violation or another host fails the test."""
    contexts, faults = [], []

    def open_page(url=server.url, width=1440, height=900, **options):
        context = browser.new_context(base_url=url, viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(_REPORT_VIOLATIONS)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("request", lambda request: request.url.startswith(f"{url}/") or faults.append(request.url))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()
