"""Serves the default model on loopback as a chat completions endpoint, so a baseline can use the same generator."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch

from langchain_core.messages import convert_to_messages

from assistant.models.loading import load_chat_model
from assistant.settings import load_settings

_MAX_TOKENS = 250
_BLOCKS = 400  # a baseline's prompts are far longer than ours


@contextmanager
def model_server() -> Iterator[str]:
    with patch("assistant.models.openvino_chat._CACHE_BLOCKS", _BLOCKS):
        model = load_chat_model(load_settings(), lambda _: None)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            messages = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"]
            answer = model.invoke(
                convert_to_messages([(m["role"], m["content"] or "") for m in messages]), max_tokens=_MAX_TOKENS
            )
            choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": answer.text}}
            usage = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(
                json.dumps(
                    {"id": "0", "object": "chat.completion", "model": "local", "choices": [choice], "usage": usage}
                ).encode()
            )

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/v1"
    finally:
        server.shutdown()
