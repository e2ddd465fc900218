"""A real Chromium. Import `chromium` and `page` into a conftest.py, and ask for `page`."""

import asyncio
import os
import shutil
import subprocess

import pytest

from tests.needs import go_without

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find_chromium():
    if named := os.environ.get("PASSTO_CHROMIUM"):
        return shutil.which(named) or pytest.fail(f"PASSTO_CHROMIUM is {named}, which is no program.")
    if found := next(filter(None, map(shutil.which, NAMES)), None):
        return found
    return go_without("No Chromium was found. Put one on PATH, or name it in PASSTO_CHROMIUM.")


@pytest.fixture(scope="session")
def chromium():
    """The browser and its event loop. Playwright leaves that loop marked as running, which would break
    `asyncio.run` in every later test, so the mark is set only while a page is in use."""
    path = find_chromium()
    # Tried here, since Playwright cannot clean up after a start that fails.
    subprocess.run([path, "--version"], check=True, capture_output=True)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # No name resolves, so neither a page nor the browser itself can reach another host.
        rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=path, args=[rules, "--no-proxy-server"])
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield browser, loop
        asyncio._set_running_loop(loop)
        browser.close()


@pytest.fixture
def page(chromium):
    """With no cookies yet. A script's error or a breach of the content security policy fails the test."""
    browser, loop = chromium
    asyncio._set_running_loop(loop)
    faults = []
    try:
        with browser.new_context(locale="en-US") as context:
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(error.message))
            page.on(
                "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
            )
            yield page
    finally:
        asyncio._set_running_loop(None)
    assert faults == []
