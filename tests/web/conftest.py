import shutil
import socket
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from assistant import Reader
from assistant.web.actions import Actions
from assistant.web.server import launch
from tests.stand_ins import Scripted

AXE = Path(__file__).parents[2] / ".venv/node_modules/axe-core/axe.min.js"
expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def model():
    return Scripted(script=lambda text: text)


@pytest.fixture(scope="package")
def address(encoders, model):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    reader = Reader(model, encoders=encoders, port=port, max_megabytes=2)
    page = launch(reader, Actions(reader))
    yield page.local_url
    page.close()
    reader.close()


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.fail(
            "The browser tests need `chromium` or `google-chrome` on PATH. On Debian: apt-get install chromium",
            pytrace=False,
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


class Room:
    """The page, as a reader uses it."""

    def __init__(self, page):
        self.page = page

    def press(self, name, within="#room"):
        self.page.locator(within).get_by_role("button", name=name).first.click()

    def settle(self):
        expect(self.page.locator("#progress")).to_be_hidden()

    def open_example(self):
        self.press("Try an example")
        self.press("Never heard of it")
        expect(self.page.locator("#turns")).to_contain_text("plain words")
        self.settle()
        return self

    def upload(self, name, data):
        self.page.set_input_files("#file", {"name": name, "mimeType": "application/octet-stream", "buffer": data})

    def ask(self, question):
        turns = self.page.locator(".turn")
        before = turns.count()
        self.page.fill("#question", question)
        self.page.press("#question", "Enter")
        expect(turns).to_have_count(before + 1)
        self.settle()
        return turns.last

    def serious_faults(self):
        if not AXE.exists():
            pytest.fail("The accessibility tests need axe-core, which `make test` installs.", pytrace=False)
        self.page.evaluate(AXE.read_text())
        found = self.page.evaluate("axe.run()")["violations"]
        return [
            (fault["id"], fault["nodes"][0]["html"]) for fault in found if fault["impact"] in ("serious", "critical")
        ]


@pytest.fixture
def visit(browser, address):
    """Opens the page for a new visitor. Afterwards, no script may have failed and no request gone elsewhere."""
    contexts, errors, requests = [], [], []

    def visit(width=1400, height=900, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        page.wait_for_selector("#room[data-ready]")
        return Room(page)

    yield visit
    for context in contexts:
        context.close()
    assert not errors
    assert not [url for url in requests if not url.startswith((address, "data:", "blob:"))]
