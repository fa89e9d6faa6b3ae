"""A bounded load run on loopback: visitors with different papers at once, in waves, against a server that it starts."""

import base64
import os
import secrets
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import httpx
import psutil

from evals.caches import Shelf, cached_reader
from evals.common import arguments, print_table

QUESTIONS = ("What did the paper find?", "how many people took part?")
_TRIES_WHILE_LOADING = 40
_COLUMNS = (
    "Wave", "Different papers", "Answers", "Not as when alone", "Without the model",
    "Median answer, s", "Longest answer, s", "Longest opening, s", "GB afterwards",
)  # fmt: skip


class Visitor:
    """Makes the same requests as the page's script."""

    def __init__(self, address: str) -> None:
        # A busy server may drop an idle connection just as it is used again. Browsers retry that, and httpx does not.
        self._client = httpx.Client(base_url=address, timeout=300, trust_env=False, headers={"Connection": "close"})
        component = next(c["id"] for c in self._client.get("config").json()["components"] if c["type"] == "html")
        self._envelope = {"component_id": component, "fn_name": "act", "session_hash": secrets.token_hex(5)}
        self._token = ""

    def call(self, action: str, **fields: Any) -> dict[str, Any]:
        request = self._envelope | {"data": {"action": action, "token": self._token, **fields}}
        answer: dict[str, Any] = (
            self._client.post("gradio_api/component_server/", json=request).raise_for_status().json()
        )
        if problem := answer.get("error") or answer.get("problem"):
            raise RuntimeError(problem)
        self._token = answer["token"]
        return answer

    def task(self, action: str, **fields: Any) -> dict[str, Any]:
        self.call(action, **fields)
        while (state := self.call("state"))["busy"]:
            time.sleep(0.5)
        return state


@dataclass
class Conversation:
    title: str
    opening: float
    seconds: list[float]
    """For each answer."""
    cited: list[list[str]]
    undrafted: int


def converse(address: str, path: Path) -> Conversation:
    visitor, start = Visitor(address), time.perf_counter()
    visitor.task("upload", text=base64.b64encode(path.read_bytes()).decode())
    outline = visitor.call("outline")
    held = Conversation(outline["title"], time.perf_counter() - start, [], [], 0)
    visitor.task("familiarity", number=1)
    for question in QUESTIONS:
        start = time.perf_counter()
        reply = visitor.task("ask", text=question)["turns"][-1]["reply"]
        held.seconds.append(time.perf_counter() - start)
        held.cited.append([outline["sentences"][i]["text"] for claim in reply["claims"] for i in claim["cites"]])
        held.undrafted += bool(reply["notices"])
    visitor.call("forget")
    return held


def cited_when_alone(files: list[Path], cache: Path) -> list[list[list[str]]]:
    """For each paper and question, the sentences that a reader gets with nobody else there."""
    reader, shelf = cached_reader(cache, generator=False), Shelf(cache)
    chats = (reader.chat(shelf.paper(path), 1) for path in files)
    return [
        [[s.text for claim in chat.ask(question).claims for s in claim.citations] for question in QUESTIONS]
        for chat in chats
    ]


def wave(address: str, files: list[Path], expected: list[list[list[str]]]) -> list[object]:
    with ThreadPoolExecutor(len(files)) as pool:
        held = list(pool.map(lambda path: converse(address, path), files))
    times = [seconds for one in held for seconds in one.seconds]
    differing = sum(
        got != alone
        for one, some in zip(held, expected, strict=True)
        for got, alone in zip(one.cited, some, strict=True)
    )
    return [
        len({one.title for one in held}), len(times), differing, sum(one.undrafted for one in held),
        median(times), max(times), max(one.opening for one in held),
    ]  # fmt: skip


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--visitors", type=int, default=20)
    parser.add_argument("--waves", type=int, default=2)
    options = parser.parse_args()
    files = [
        *sorted((options.folder / "papers").glob("rct*.pdf"))[:4],
        *sorted((options.folder / "data/evidence_inference/xml").glob("*.xml")),
    ][: options.visitors]
    expected = cited_when_alone(files, options.cache)
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    environment = os.environ | {"PLAINREAD_PORT": str(port)}
    with subprocess.Popen([sys.executable, "app.py"], env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            print(server.stdout and server.stdout.readline())
            process, address, rows = psutil.Process(server.pid), f"http://127.0.0.1:{port}/", []
            if not any(converse(address, files[-1]).undrafted == 0 for _ in range(_TRIES_WHILE_LOADING)):
                raise SystemExit("The model did not load.")
            for number in range(1, options.waves + 1):
                figures = wave(address, files, expected)
                memory = sum(p.memory_info().rss for p in (process, *process.children(recursive=True))) / 1e9
                rows.append([number, *figures, memory])
            print_table(_COLUMNS, rows)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
