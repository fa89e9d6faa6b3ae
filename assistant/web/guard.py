"""Lets through only the few of Gradio's routes that the page uses, and bounds what a request may carry."""

import io
import re
import zipfile
from functools import cache
from pathlib import Path

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from assistant.resources import INDEXES, PROMPTS

# Not among them: `upload`, which writes to disk, and `file=` and `proxy=`, which fetch for the caller.
_ROUTES = re.compile(
    r"/(?:|config/?|theme\.css|favicon\.ico|manifest\.json|robots\.txt|(?:assets|static|svelte)/.+|gradio_api/(?:component_server/?|startup-events|info/?|app_id/?|heartbeat/\w+))"
)
# The browser itself then refuses any outside connection. Gradio's scripts need the two unsafe sources.
_POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; form-action 'self'"


@cache
def source_archive() -> bytes:
    """The running copy's source, which the AGPL offers to everyone who uses the page."""
    file = io.BytesIO()
    package = Path(__file__).parents[1]
    paths = {
        path for folder in (package, INDEXES, PROMPTS) for path in folder.rglob("*") if "__pycache__" not in path.parts
    }
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(paths):
            archive.write(path, path.relative_to(package.parent))
    return file.getvalue()


class Guard:
    def __init__(self, app: ASGIApp, max_body: int) -> None:
        self._app, self._max_body = app, max_body

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(
                    {"Content-Security-Policy": _POLICY, "Referrer-Policy": "no-referrer"}
                )
            await send(message)

        await (self._answer(scope) or self._app)(scope, receive, guarded)

    def _answer(self, scope: Scope) -> Response | None:
        path, headers = scope["path"].removeprefix(scope.get("root_path", "")), Headers(scope=scope)
        if path == "/source.zip":
            return Response(source_archive(), media_type="application/zip")
        if not _ROUTES.fullmatch(path):
            return PlainTextResponse("Not found", 404)
        if scope["method"] != "POST":
            return None
        if not headers.get("content-length", "").isdigit():
            return PlainTextResponse("Length required", 411)
        if not headers.get("content-type", "").startswith("application/json"):
            return PlainTextResponse("JSON only", 415)
        return PlainTextResponse("Too large", 413) if int(headers["content-length"]) > self._max_body else None
