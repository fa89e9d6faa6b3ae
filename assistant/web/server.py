"""Builds the Gradio page and serves it."""

import json
import logging
import os
import signal
import sys
import threading
import time
from pathlib import Path
from typing import Any

import gradio as gr
from starlette.middleware import Middleware

from assistant.errors import ReaderError
from assistant.reader import Reader
from assistant.resources import say
from assistant.settings import Settings, is_loopback
from assistant.web.actions import Actions
from assistant.web.guard import Guard

log = logging.getLogger(__name__)
_STATIC = Path(__file__).parent / "static"
_SCRIPTS = ("dom", "server", "answers", "paper", "guide", "tools", "editor", "chat", "start")
_SWEEP_SECONDS = 30


def listening_host(settings: Settings) -> str:
    """Loopback unless the operator says otherwise. A Space is reached from outside its container."""
    return "0.0.0.0" if os.environ.get("SPACE_ID") and "host" not in settings.model_fields_set else settings.host


def privacy_notice(settings: Settings) -> str:
    hosted = not is_loopback(listening_host(settings))
    place = say("privacy.hosted", minutes=f"{settings.idle_minutes:g}") if hosted else say("privacy.local")
    if settings.server and not is_loopback(settings.server):
        return f"{place if hosted else ''} {say('privacy.remote', server=settings.server)}".strip()
    return place


def build(reader: Reader, actions: Actions) -> gr.Blocks:
    settings = reader.settings
    facts = {
        "privacy": privacy_notice(settings),
        "hostedPrivacy": privacy_notice(settings.model_copy(update={"host": "0.0.0.0"})),
        "disclaimer": say("talk.disclaimer"),
        "limits": say("page.limits", megabytes=settings.max_megabytes, pages=settings.max_pages),
        "maxBytes": reader.documents.max_bytes,
        "tooBig": say("file.too_big", limit=settings.max_megabytes),
        "choices": [line[3:] for line in say("familiarity.choices").splitlines()],
        "source": settings.source_url or "source.zip",
    }

    def act(request: Any) -> dict[str, Any]:
        return actions.handle(request)

    def static(name: str) -> str:
        return (_STATIC / name).read_text(encoding="utf-8")

    # Gradio evaluates a template as JavaScript, so this one is fixed. All other text is set by the script, as text.
    script = "\n".join([f"const facts = {json.dumps(facts)};", *(static(f"{name}.js") for name in _SCRIPTS)])
    with gr.Blocks(title="Plainread", analytics_enabled=False, fill_width=True) as page:
        gr.HTML(
            html_template=static("room.html"),
            js_on_load=script,
            head=f"<style>{static('room.css')}</style>",
            server_functions=[act],
            apply_default_css=False,
        )
    return page


def launch(reader: Reader, actions: Actions) -> gr.Blocks:
    page, settings = build(reader, actions), reader.settings
    fonts = {
        "font": ["system-ui", "sans-serif"],
        "font_mono": ["ui-monospace", "monospace"],
    }  # the default ones come from Google
    try:
        page.launch(
            server_name=listening_host(settings),
            server_port=settings.port,
            share=False,
            quiet=True,
            prevent_thread_lock=True,
            footer_links=[],
            run_history=False,
            enable_monitoring=False,
            ssr_mode=False,
            mcp_server=False,
            pwa=False,
            state_session_capacity=10 * settings.max_visitors,
            theme=gr.themes.Base(**fonts),
            app_kwargs={"middleware": [Middleware(Guard, max_body=reader.documents.max_bytes * 4 // 3 + 100_000)]},
        )
    except OSError as error:
        raise ReaderError(say("page.port", port=settings.port)) from error
    return page


def _warm_up(reader: Reader) -> None:
    try:
        reader.warm_up()
    except ReaderError as error:  # the first visitor will be told the same
        log.warning("%s", error)


def serve(reader: Reader) -> None:
    actions = Actions(reader)
    if os.environ.get("SPACES_ZERO_GPU"):  # ZeroGPU looks for its GPU function when the page starts
        reader.warm_up()
    page = launch(reader, actions)
    print(say("page.serving", address=page.local_url), flush=True)
    threading.Thread(target=_warm_up, args=(reader,), daemon=True).start()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # else the workers would outlive the server
    try:
        while True:
            time.sleep(_SWEEP_SECONDS)
            actions.visits.expire()
    finally:
        reader.close()
