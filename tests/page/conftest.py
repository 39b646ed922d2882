"""Chromium, and the reports that it is shown. `DAT_CHROMIUM` names the browser, and `DAT` the program."""

import os
import shutil
from collections.abc import Iterator

import pytest
from playwright.sync_api import Browser, Page, expect, sync_playwright

from .reports import Reports

# Playwright switches off the browser's other uses of the network by itself.
OFFLINE = ["--disable-quic", "--disable-sync"]

# A busy machine must not fail a test. Only one that fails anyway waits this long.
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def reports(tmp_path_factory: pytest.TempPathFactory) -> Reports:
    return Reports(tmp_path_factory.mktemp("reports"))


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    program = shutil.which(os.environ.get("DAT_CHROMIUM", "chromium"))
    assert program, "these tests need Chromium: put it on PATH, or set DAT_CHROMIUM"
    # Chromium cannot have its sandbox as root.
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        launch = playwright.chromium.launch
        with launch(executable_path=program, args=OFFLINE, chromium_sandbox=not is_root) as browser:
            yield browser


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    """A new tab. The test fails if the page has an error, or asks for anything but itself."""
    complaints: list[str] = []
    page = browser.new_page()
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda sent: None if sent.is_navigation_request() else complaints.append(sent.url))
    yield page
    page.close()
    assert not complaints
