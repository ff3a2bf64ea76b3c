"""The system's browsers, each started when a test first needs it."""

import pytest

from tests.e2e.harness import need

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
