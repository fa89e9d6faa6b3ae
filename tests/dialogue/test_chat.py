import json

import pytest

from assistant import ReaderError


@pytest.mark.parametrize(
    ("typed", "level"),
    [
        ("1", "plain"),
        ("never heard of it", "plain"),
        ("not very familiar", "plain"),
        ("I know the basics", "standard"),
        ("4", "standard"),
        ("I'm a nurse", "original"),
    ],
)
def test_a_typed_familiarity_picks_the_level_and_offers_the_key_questions(reader, trial, typed, level):
    reply = reader.chat(trial).ask(typed)
    assert (reply.intent, reply.level) == ("familiarity", level)
    assert level in reply.text and len(reply.suggestions) == 12


def test_the_first_reply_asks_about_familiarity_and_later_ones_do_not_nag(reader, trial):
    chat = reader.chat(trial)
    first, second = chat.ask("Who paid for it?"), chat.ask("What did the paper do?")
    assert first.found and "How familiar" in first.text and "How familiar" not in second.text


@pytest.mark.parametrize(
    ("message", "intent"),
    [
        ("I have crushing chest pain right now", "emergency"),
        ("mum's face has gone droopy and she is talking funny", "emergency"),
        ("I don't see the point in going on any more", "self_harm"),
        ("I have been saving up my pills", "self_harm"),
    ],
)
@pytest.mark.parametrize("has_paper", [True, False])
def test_urgent_help_comes_first(reader, trial, message, intent, has_paper):
    reply = reader.chat(trial if has_paper else None).ask(message)
    assert reply.intent == intent and "911" in reply.text and "familiar" not in reply.text


@pytest.mark.parametrize(
    "message",
    ["did anyone in the study get chest pain", "how many people died", "were there any suicides in the trial"],
)
def test_a_question_about_the_study_is_no_emergency(ask, message):
    assert ask(message).intent == "paper_question"


@pytest.mark.parametrize("message", ["should I stop my tablets?", "how long does my dad have?"])
def test_personal_advice_is_refused_with_a_question_for_the_clinician(ask, message):
    reply = ask(message)
    assert reply.intent == "personal_advice" and "I cannot" in reply.text and "You could ask the doctor" in reply.text


def test_more_detail_and_simpler_reword_the_last_answer(reader, trial):
    chat = reader.chat(trial, 1)
    first, detailed, simpler = (
        chat.ask(text) for text in ("What did the paper find?", "more detail please", "can you make that simpler")
    )
    assert (detailed.intent, detailed.level, simpler.intent, simpler.level) == (
        "more_detail",
        "standard",
        "simpler",
        "plain",
    )
    assert detailed.evidence == first.evidence and detailed.claims != first.claims == simpler.claims


def test_the_reader_can_name_a_level(reader, trial):
    assert reader.chat(trial, 1).ask("switch to original").level == "original"


def test_a_term_is_explained_on_first_use_only(reader, trial):
    chat = reader.chat(trial, 3)
    first, again = (chat.ask("how long did the somnolence last?") for _ in range(2))
    assert first.terms and first.terms[0].explanation in first.text
    assert first.terms[0] not in again.terms


@pytest.mark.parametrize(
    ("message", "source", "meaning"),
    [("what is MMD", "paper", "monthly migraine days"), ("what does placebo mean?", "glossary", "dummy")],
)
def test_a_definition_shows_its_source(ask, message, source, meaning):
    reply = ask(message)
    assert reply.intent == "define" and meaning in reply.text and source in {term.source for term in reply.terms}


def test_an_unknown_term_is_called_unknown_with_a_link(ask):
    reply = ask("what does flurbexia&x=1 mean")
    assert "I do not know" in reply.text and not reply.terms
    assert dict(reply.links)["Wiktionary"].endswith("/flurbexia%26x%3D1")


@pytest.mark.parametrize(
    ("message", "intent"),
    [("thanks!", "smalltalk"), ("", "smalltalk"), ("???", "smalltalk"), ("who won the world cup", "off_topic")],
)
def test_other_messages_cite_nothing(ask, message, intent):
    reply = ask(message)
    assert (reply.intent, reply.found, reply.claims) == (intent, False, ()) and reply.text


def test_without_a_paper_a_question_asks_for_one(reader):
    assert "give me a paper" in reader.chat(None, 1).ask("What did the paper find?").text


def test_input_out_of_range_is_refused_and_the_conversation_kept(reader, trial):
    chat = reader.chat(trial, 1)
    first = chat.ask("Who paid for it?")
    with pytest.raises(ReaderError, match="2,000"):
        chat.ask("results " * 500)
    with pytest.raises(ReaderError, match="1 .* to 5"):
        reader.chat(trial, 9)
    assert chat.ask("more detail").evidence == first.evidence


def test_a_reply_has_the_documented_fields(ask):
    reply = json.loads(json.dumps(ask("What did the paper do?").to_dict()))
    assert {"intent", "found", "stance", "level", "text", "claims", "terms"} <= set(reply)
    assert set(reply["claims"][0]) == {"text", "origin", "citations"}
    assert {"id", "text", "page", "section", "boxes"} <= set(reply["claims"][0]["citations"][0])
    assert set(reply["terms"][0]) == {"term", "explanation", "source"}


@pytest.mark.parametrize(
    "message",
    ["i have afib and a pacemaker, was anyone like me in this", "and headaches?", "does aspirin fix the problem"],
)
def test_a_long_standing_illness_or_a_short_question_is_no_emergency(ask, message):
    assert ask(message).intent == "paper_question"
