"""A scriptable chat model, and a scriptable HTTP server on loopback."""

import json
import threading
from collections.abc import Callable
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from langchain_core.language_models import SimpleChatModel


class Scripted(SimpleChatModel):
    """Answers with `script(the last message)`, and keeps what it was asked."""

    script: Callable[[str], str]
    asked: list[str] = []

    @property
    def _llm_type(self):
        return "scripted"

    def _call(self, messages, stop=None, run_manager=None, **kwargs):
        self.asked.append(messages[-1].content)
        return self.script(messages[-1].content)


class Request(BaseHTTPRequestHandler):
    def answer(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(respond):
    """Yields the server's address and the list of requests that it has had."""
    seen = []

    class Handler(Request):
        def do_GET(self):
            self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            seen.append(self)
            with suppress(ConnectionError):
                respond(self)

        do_POST = do_GET

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}", seen
    finally:
        server.shutdown()
        server.server_close()


def completion(text, finish="stop"):
    """A streamed chat completion, as an OpenAI-compatible server sends it."""
    deltas = [({"role": "assistant", "content": text}, None), *([({}, finish)] if finish else [])]
    chunks = [
        {
            "id": "1",
            "object": "chat.completion.chunk",
            "model": "m",
            "choices": [{"index": 0, "delta": d, "finish_reason": f}],
        }
        for d, f in deltas
    ]
    return "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks).encode() + (
        b"data: [DONE]\n\n" if finish else b""
    )
