"""The demo in real Chromium, used as a person would use it."""

import os
import re
import shutil
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile

from playwright.sync_api import expect, sync_playwright

from tests.standin.bot import PROGRAM
from tests.standin.forking import Fork

BROWSER = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PATIENCE = 120_000  # milliseconds, which a busy machine may need
PHONE, DESKTOP = (390, 844), (1100, 900)
MOVE = re.compile(r"^(\d+\|\d+|Draw|On .*)$")


class Demo:
    def __init__(self, page):
        self.page = page

    @property
    def messages(self):
        return self.page.locator("#channel-message-list")

    @property
    def last_message(self):
        return self.messages.locator("> [data-message-id]").last

    @property
    def heights(self):
        return [
            each.bounding_box()["height"]
            for each in self.messages.locator("> [data-message-id]").all()
        ]

    def in_view(self, part):
        inner, outer = part.bounding_box(), self.page.locator("#channel-timeline").bounding_box()
        return outer["y"] <= inner["y"] <= outer["y"] + outer["height"] - inner["height"]

    def command(self, name, **options):
        """Type a command. An option is typed, or picked from the list that it offers."""
        self.page.locator("#channel-composer-input").fill(f"/dominoes {name}")
        self.page.get_by_role("option", name=f"dominoes {name}").first.click()
        for option, value in options.items():
            self._set_option(option.replace("_", "-"), str(value))
        with self._acting():
            self.page.locator("#send-message").click()

    def buttons(self, label):
        """The enabled buttons with that label, oldest first."""
        return self.messages.get_by_role("button", name=label, exact=True, disabled=False)

    def tap(self, label):
        with self._acting():
            self.buttons(label).last.click()

    def become(self, name):
        with self._acting():
            self.page.locator("#viewer-picker").select_option(label=name)

    def screenshot(self, path):
        self.page.screenshot(path=path)

    def pick(self, menu, option):
        self.messages.get_by_role("combobox", name=menu).last.click()
        with self._acting():
            self.page.get_by_role("option", name=option).last.click()

    def _set_option(self, option, value):
        field = self.page.get_by_role("combobox", name=re.compile(rf"^{option}\b"))
        field = field.or_(self.page.get_by_role("textbox", name=re.compile(rf"^{option}\b")))
        if not field.count():
            self.page.get_by_role("button", name=re.compile(r"^\+\d+ (more|option)")).click()
            self.page.get_by_role("option", name=re.compile(rf"^{option}\b")).click()
        field.fill(value)
        if not value.isdigit():
            self.page.get_by_role("option", name=value).last.click()

    @contextmanager
    def _acting(self):
        """Wait until the page has drawn what the action led to, pictures included."""
        before = self.page.evaluate("simcordPreview.renderGeneration")
        yield
        self.page.wait_for_function(
            "before => simcordPreview.renderGeneration > before && simcordPreview.ready"
            " && !simcordPreview.pendingAction",
            arg=before,
        )


@contextmanager
def chromium(scale=1):
    """Give a page. A second one would cost as much as the whole browser."""
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=OFFLINE)
        page = browser.new_page(device_scale_factor=scale)
        page.set_default_timeout(PATIENCE)
        yield page
        browser.close()


@contextmanager
def demo(page, size=PHONE, language="en", script=PROGRAM[0]):
    command = [script, "demo", "--no-browser", "--language", language]
    with NamedTemporaryFile() as file:
        output = Path(file.name)
        server = Fork(command, Path.cwd(), dict(os.environ), output)
        try:
            while not (address := re.search(r"(http://127\.0\.0\.1:\S+)\n", output.read_text())):
                assert server.returncode is None, output.read_text()
                time.sleep(0.05)
            page.set_viewport_size({"width": size[0], "height": size[1]})
            page.goto(address[1])
            expect(page.locator(".attachment-image")).to_be_visible()
            yield Demo(page)
        finally:
            page.goto("about:blank")
            server.terminate()
            server.join()
