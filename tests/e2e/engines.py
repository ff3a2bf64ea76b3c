"""The system's browsers, each started when a test first needs it."""

import os
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.e2e.harness import eventually, need

in_every_browser = pytest.mark.parametrize("engine", ["chromium", "firefox"])
"""For a test that is to run in Firefox too."""


class Engines:
    def __init__(self, playwright):
        self._playwright = playwright
        self._running = {}

    def get(self, name):
        if name not in self._running:
            self._running[name] = {"chromium": self._chromium, "firefox": self._firefox}[name]()
        return self._running[name]

    def _chromium(self):
        return self._playwright.chromium.launch(executable_path=need("chromium"))

    def _firefox(self):
        """This channel drives a stock Firefox, by WebDriver BiDi."""
        return self._playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=need("firefox-esr"),
            firefox_user_prefs={
                "ui.prefersReducedMotion": 1,
                "dom.ipc.processPrelaunch.enabled": False,
            },
        )


@contextmanager
def webkit():
    """Debian's WebKitGTK, which Playwright cannot drive, on a display of its own."""
    from selenium import webdriver  # slow to import, and seldom needed

    driver = need("WebKitWebDriver")
    reading, writing = os.pipe()
    command = [need("Xvfb"), "-displayfd", str(writing), "-nolisten", "tcp"]
    with subprocess.Popen(command, pass_fds=[writing], stderr=subprocess.DEVNULL) as screen:
        try:
            os.close(writing)
            with os.fdopen(reading) as told:
                environment = {**os.environ, "DISPLAY": f":{told.readline().strip()}"}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(driver, env=environment)
            with webdriver.WebKitGTK(options, service) as browser:
                yield browser
        finally:
            screen.terminate()


def click(browser, selector):
    """Until the button has had the click. Unlike Playwright, WebDriver misses one that moves."""
    from selenium.common import ElementClickInterceptedException, StaleElementReferenceException

    watch = """const button = document.querySelector(arguments[0]);
        button?.addEventListener("click", () => (window.wasHit = true), { once: true });
        return button;"""

    def hits():
        if button := browser.execute_script(watch, selector):
            with suppress(ElementClickInterceptedException, StaleElementReferenceException):
                button.click()
        return browser.execute_script("return window.wasHit")

    browser.execute_script("window.wasHit = false")
    eventually(hits, selector)
