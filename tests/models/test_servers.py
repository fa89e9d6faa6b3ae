import json
import threading

import pytest

from assistant import Reader, ReaderError
from assistant.errors import ModelError
from assistant.models.turns import Turns
from tests.stand_ins import completion, serving

QUESTION = "how long did the sleepiness last?"


def answer(encoders, paper, respond, **settings):
    with serving(respond) as (address, seen):
        return Reader(f"{address}/v1#chosen", encoders=encoders, **settings).chat(paper, 1).ask(QUESTION), seen


def streaming(text, **options):
    return lambda request: request.answer(completion(text, **options), Content_Type="text/event-stream")


def test_a_servers_model_composes_one_answer_through_the_same_check(encoders, trial, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "meant-for-something-else")
    reply, seen = answer(encoders, trial, streaming("Within 3 weeks, the sleepiness had usually resolved. [1]"))
    assert [(claim.text, claim.origin) for claim in reply.claims] == [
        ("Within 3 weeks, the sleepiness had usually resolved.", "generated")
    ]
    assert "Somnolence usually resolved" in reply.claims[0].citations[0].text
    assert json.loads(seen[0].body)["model"] == "chosen"
    assert "meant-for" not in seen[0].headers["Authorization"]


@pytest.mark.parametrize(
    ("respond", "told"),
    [
        (streaming("The sleepiness usually resolved within 3 days. [1]"), ""),
        (streaming("Within 3 weeks, the sleepiness had usually resolved. [9]"), ""),
        (streaming("}{ \x00 rubbish <script>"), ""),
        (streaming("Within 3 weeks, the sleepiness had usually resolved. [1]", finish=None), "did not work"),
        (lambda request: request.answer(b"not JSON", Content_Type="text/event-stream"), "did not work"),
        (lambda request: request.answer({"error": {"message": "slow down"}}, 429), "did not work"),
        (lambda request: threading.Event().wait(5), "model"),
    ],
    ids=["wrong", "cites nothing given", "rubbish", "drops the stream", "not a stream", "rate limit", "stalls"],
)
def test_a_misbehaving_server_leaves_the_safe_wording(encoders, trial, ask, respond, told):
    reply, _ = answer(encoders, trial, respond, model_timeout=2)
    assert reply.claims == ask(QUESTION).claims
    assert told in " ".join(reply.notices)


def test_inherited_tracing_uploads_nothing(encoders, trial, monkeypatch):
    from langchain_core.tracers.langchain import wait_for_all_tracers
    from langsmith.utils import get_env_var

    with serving(lambda request: request.answer({})) as (tracer, traced):
        for name, value in {"TRACING": "true", "ENDPOINT": tracer, "API_KEY": "key"}.items():
            monkeypatch.setenv(f"LANGSMITH_{name}", value)
        get_env_var.cache_clear()
        _, seen = answer(encoders, trial, streaming("Fine."))
        wait_for_all_tracers()
    monkeypatch.undo()
    get_env_var.cache_clear()
    assert seen and not traced


def test_a_full_queue_refuses_at_once():
    turns = Turns(places=1, max_waiting=0)
    with turns.take(False, lambda: False), pytest.raises(ModelError, match="busy"), turns.take(False, lambda: False):
        pass


def test_papers_being_opened_count_towards_the_queue():
    turns = Turns(places=1, max_waiting=0)
    with turns.rival(), pytest.raises(ModelError, match="busy"), turns.take():
        pass
    with turns.take():
        pass


def test_a_question_goes_ahead_of_background_work():
    turns, order, threads = Turns(places=1, max_waiting=5), [], []

    def work(name, waiting):
        with turns.take(name == "background", lambda: waiting.set() or False):
            order.append(name)

    with turns.take(False, lambda: False):
        for name in ("background", "question"):
            threads.append(threading.Thread(target=work, args=(name, waiting := threading.Event())))
            threads[-1].start()
            waiting.wait()
    for thread in threads:
        thread.join()
    assert order == ["question", "background"]


def test_a_wrong_setting_is_named(monkeypatch):
    monkeypatch.setenv("PLAINREAD_PORT", "eighty")
    with pytest.raises(ReaderError, match="PLAINREAD_PORT"):
        Reader()
