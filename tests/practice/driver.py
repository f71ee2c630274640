"""Plays the practice table in Chromium, through the page's own controls."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 390, "height": 844}


@contextmanager
def open_page(viewport=DESKTOP, **options):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None and not os.environ.get("CI"):
        pytest.skip("install chromium to run this")
    assert chromium, "CI needs chromium on PATH"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        try:
            yield browser.new_page(viewport=viewport, **options)
        finally:
            browser.close()


class Driver:
    def __init__(self, page, address):
        self.page, self.address = page, address
        self.messages = page.locator(".channel-message")
        self.box = page.locator("#channel-composer-input")

    def visit(self, room=""):
        """Open the channel, or the DM of someone such as `gwen`."""
        self.page.goto(self.address + room)
        self._settle()

    def view_as(self, name):
        picker = self.page.locator("#viewer-picker")
        (viewer,) = picker.select_option(label=name)
        self.page.wait_for_function("id => window.simcordPreview.viewerId === id", arg=viewer)
        self._settle()

    def command(self, name, /, **options):
        """Pick a command, fill in its options and send it."""
        self.box.fill(f"/{name}")
        self.page.locator(".command-entry").get_by_text(f"/{name}", exact=True).click()
        for option, value in options.items():
            self._fill(option, str(value))
        self._act(self.page.locator("#send-message"))

    def paste(self, text):
        """Put a whole command, or some chat, in the message box and send it."""
        self.box.fill(text)
        self._act(self.page.locator("#send-message"))

    def type(self, text):
        """Type a line key by key, and send it with Enter."""
        self.box.clear()
        self.box.press_sequentially(text)
        with self._next_revision():
            self.box.press("Enter")

    def press(self, label, message=None):
        """Press the newest button with this label, or the one on `message`."""
        self._act((message or self.messages).get_by_role("button", name=label, exact=True).last)

    def pick(self, label):
        """Choose from the newest menu that offers this label."""
        menu = self.page.locator(".preview-select").filter(has_text=label).last
        menu.get_by_role("combobox").click()
        self._act(menu.get_by_role("option", name=label, exact=True))

    def submit(self, answers):
        """Fill in the open form, by its fields' labels."""
        form = self.page.locator("#modal-root")
        for label, value in answers.items():
            form.get_by_label(label).fill(value)
        self._act(form.get_by_role("button", name="Submit"))

    def screenshot(self, path):
        """Picture the page as it stands, with nothing under the pointer."""
        self.page.mouse.move(0, 0)
        self.page.screenshot(path=path)

    def _fill(self, option, value):
        field = self.page.locator(f".command-option-input[data-option='{option}']")
        if not field.count():
            self.page.locator(".command-ghost").click()
            self.page.locator(f".command-suggestion[data-value='{option}']").click()
        field.fill(value)
        # Suggestions that arrive later would replace the next list that is opened.
        self.page.wait_for_function(
            "() => window.simcordPreview.commandPicker.autocomplete?.state !== 'loading'"
        )
        self._settle()
        field.press("Escape")

    def _act(self, control):
        with self._next_revision():
            control.click()

    @contextmanager
    def _next_revision(self):
        """Wait, after the block, until the page shows what the block brought about."""
        before = self.page.evaluate("window.simcordPreview.publishedRevision")
        yield
        self.page.wait_for_function("n => window.simcordPreview.publishedRevision > n", arg=before)
        self._settle()

    def _settle(self):
        self.page.wait_for_function("() => window.simcordPreview?.ready")
