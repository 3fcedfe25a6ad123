import os
import shutil
from itertools import count

import pytest

_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
_VISITS = count()  # in the address, so that each one loads the file anew


@pytest.fixture(scope="module")
def browser():
    """Closed with its module, since Playwright keeps an event loop running. CI never skips."""
    if (chromium := shutil.which("chromium")) is None:
        reason = "needs chromium on the PATH, such as Debian's package of that name"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        yield launched
        launched.close()


@pytest.fixture(scope="module")
def tab(browser):
    """One tab for all tests, and the list of what it did that no report may do."""
    page, faults = browser.new_page(offline=True), []
    page.on("console", lambda message: faults.append(f"console: {message.text}"))
    page.on("pageerror", lambda error: faults.append(f"error: {error}"))
    page.on("request", lambda r: r.is_navigation_request() or faults.append(f"request: {r.url}"))
    return page, faults


@pytest.fixture
def visit(tab):
    """Open a report. Any console message, uncaught error or request then fails the test."""
    page, faults = tab

    def open_report(path, place="", *, width=1200, theme="light"):
        if page.viewport_size != (size := {"width": width, "height": 800}):
            page.set_viewport_size(size)
        page.emulate_media(color_scheme=theme)
        page.goto(f"{path.as_uri()}?{next(_VISITS)}#{place}")
        return page

    faults.clear()
    yield open_report
    assert faults == []
