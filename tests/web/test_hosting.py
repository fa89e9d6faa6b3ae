import io
import logging
import zipfile

import httpx
import pytest
from cachetools import TTLCache

from assistant import Reader
from assistant.settings import load_settings
from assistant.web.actions import Actions
from assistant.web.server import listening_host, privacy_notice
from tests.stand_ins import serving


def test_the_server_fetches_nothing_for_a_caller_and_stores_no_upload(address):
    with serving(lambda request: request.answer(b"private")) as (other, seen):
        assert [httpx.get(f"{address}gradio_api/{route}={other}/x").status_code for route in ("file", "proxy")] == [
            404,
            404,
        ]
    assert not seen
    assert httpx.post(f"{address}gradio_api/upload", files={"files": b"paper"}).status_code == 404


def test_a_request_over_the_limit_is_refused(address):
    assert httpx.post(f"{address}gradio_api/component_server/", json={"data": "x" * 3_000_000}).status_code == 413


def test_the_page_offers_its_source_and_forbids_outside_connections(address):
    assert "assistant/reader.py" in zipfile.ZipFile(io.BytesIO(httpx.get(f"{address}source.zip").content)).namelist()
    assert httpx.get(address).headers["Content-Security-Policy"].startswith("default-src 'self'")


def test_the_page_is_private_unless_it_is_a_space(monkeypatch):
    assert listening_host(load_settings()) == "127.0.0.1"
    monkeypatch.setenv("SPACE_ID", "someone/plainread")
    assert listening_host(load_settings()) == "0.0.0.0"
    assert "sent to the server that runs this page" in privacy_notice(load_settings())


def test_a_remote_model_is_named_before_the_upload():
    notice = privacy_notice(load_settings(model="https://models.example.org/v1#big"))
    assert "models.example.org" in notice and "stay on this computer" not in notice


@pytest.mark.parametrize(
    "request_", [None, {"action": "__init__"}, {"action": "page", "number": -1}, {"action": "ask", "text": 7}]
)
def test_a_malformed_request_gets_a_refusal(reader, request_):
    assert Actions(reader).handle(request_) == {"error": "I did not understand that request."}


def test_a_full_house_turns_newcomers_away_until_a_visit_expires(encoders):
    actions, clock = Actions(Reader("none", encoders=encoders)), [0]
    actions.visits._held = TTLCache(1, 60, timer=lambda: clock[0])
    token = actions.handle({"action": "review", "text": "Hello there."})["token"]
    assert "Too many people" in actions.handle({"action": "review", "text": "Hello there."})["error"]
    assert "error" not in actions.handle({"action": "state", "token": token})
    clock[0] = 61
    assert actions.handle({"action": "state", "token": token})["gone"]
    assert "error" not in actions.handle({"action": "review", "text": "Hello there."})


def test_an_unexpected_error_is_logged_without_the_readers_words(reader, monkeypatch, caplog):
    monkeypatch.setattr(reader, "review", lambda text, *_: int(text))
    words = "my private diagnosis"
    with caplog.at_level(logging.DEBUG):
        assert "went wrong" in Actions(reader).handle({"action": "review", "text": words})["error"]
    assert "ValueError" in caplog.text and words not in caplog.text
