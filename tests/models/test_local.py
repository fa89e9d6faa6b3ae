"""The real runtimes, with the smallest model of the default's family."""

import os
import subprocess
import sys
import threading

import pytest
from langchain_core.messages import HumanMessage

from assistant import Reader
from assistant.models.writer import Writer
from assistant.settings import load_settings

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
WATCHED = """
import sys
reached = []
sys.addaudithook(lambda event, details: event in ("socket.connect", "socket.getaddrinfo") and reached.append(details))
from assistant import Reader
from assistant.reader import SAMPLE
reader = Reader()
chat = reader.chat(reader.open(SAMPLE), 1)
replies = [chat.ask(text) for text in ("What did the paper find?", "what is a placebo", "more detail")]
assert all(reply.found for reply in replies) and \
not any("model" in notice for reply in replies for notice in reply.notices)
assert not reached, reached
"""


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("prepared")


@pytest.mark.parametrize("runtime", ["openvino", "transformers"])
def test_each_draft_of_a_batch_answers_its_own_prompt(cache, runtime):
    writer = Writer(load_settings(model=SMALL, runtime=runtime, cache=cache, model_timeout=300))
    prompts = [
        ([HumanMessage(f"What is the capital of {land}? Answer in one short sentence.")], 60)
        for land in ("France", "Japan")
    ]
    france, japan = writer.drafts(prompts, threading.Event())
    assert "Paris" in france and "Tokyo" in japan


def test_a_conversation_with_a_local_model_makes_no_connection(cache, encoders):
    encoders.warm_up()
    Writer(load_settings(model=SMALL, cache=cache)).load()
    settings = {"PLAINREAD_MODEL": SMALL, "PLAINREAD_CACHE": str(cache), "PLAINREAD_MODEL_TIMEOUT": "300"}
    inherited = {name: value for name, value in os.environ.items() if name != "CI" and "TELEMETRY" not in name}
    done = subprocess.run(
        [sys.executable, "-c", WATCHED], env=inherited | settings, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr


def test_a_model_that_cannot_load_leaves_the_safe_wording(encoders, trial, tmp_path):
    reply = Reader(str(tmp_path), encoders=encoders).chat(trial, 1).ask("What did the paper find?")
    assert reply.claims and "did not work" in reply.text
