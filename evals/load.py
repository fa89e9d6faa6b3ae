"""A bounded load run on loopback: visitors with different papers at once, in waves, against a server that it starts."""

import base64
import os
import secrets
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any

import httpx
import psutil

from evals.common import arguments, print_table

QUESTIONS = ("What did the paper find?", "how many people took part?")


class Visitor:
    """Makes the same requests as the page's script."""

    def __init__(self, address: str) -> None:
        self._client = httpx.Client(base_url=address, timeout=300, trust_env=False)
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


def converse(address: str, path: Path) -> tuple[str, list[float], int, int]:
    """The paper's title, each answer's time, the answers not from this paper, and those given without the model."""
    visitor = Visitor(address)
    visitor.task("upload", text=base64.b64encode(path.read_bytes()).decode())
    visitor.task("familiarity", number=1)
    outline, seconds, foreign, undrafted = visitor.call("outline"), [], 0, 0
    for question in QUESTIONS:
        start = time.perf_counter()
        turn = visitor.task("ask", text=question)["turns"][-1]
        seconds.append(time.perf_counter() - start)
        undrafted += bool(turn["reply"]["notices"])
        for claim in turn["reply"]["claims"]:
            said = set(
                "".join(piece if isinstance(piece, str) else piece["text"] for piece in claim["pieces"]).lower().split()
            )
            source = set(outline["sentences"][claim["cites"][0]]["text"].lower().split())
            foreign += turn["question"] != question or not said & source
    visitor.call("forget")
    return outline["title"], seconds, foreign, undrafted


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--visitors", type=int, default=20)
    parser.add_argument("--waves", type=int, default=3)
    options = parser.parse_args()
    files = [
        *sorted((options.folder / "papers").glob("rct*.pdf"))[:4],
        *sorted((options.folder / "data/evidence_inference/xml").glob("*.xml")),
    ][: options.visitors]
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    server = subprocess.Popen(
        [sys.executable, "app.py"], env=os.environ | {"PLAINREAD_PORT": str(port)}, stdout=subprocess.PIPE, text=True
    )
    try:
        print(server.stdout and server.stdout.readline())
        process, address, rows = psutil.Process(server.pid), f"http://127.0.0.1:{port}/", []
        while converse(address, files[-1])[3]:  # until the model has loaded
            time.sleep(5)
        for wave in range(1, options.waves + 1):
            with ThreadPoolExecutor(len(files)) as pool:
                titles, seconds, foreign, undrafted = zip(
                    *pool.map(lambda path: converse(address, path), files), strict=True
                )
            times = [time for some in seconds for time in some]
            memory = sum(p.memory_info().rss for p in (process, *process.children(recursive=True))) / 1e9
            rows.append(
                [wave, len(set(titles)), len(times), sum(foreign), sum(undrafted), median(times), max(times), memory]
            )
        print_table(
            [
                "Wave",
                "Different papers",
                "Answers",
                "Mixed up",
                "Without the model",
                "Median s",
                "Longest s",
                "GB afterwards",
            ],
            rows,
        )
    finally:
        server.terminate()


if __name__ == "__main__":
    main()
