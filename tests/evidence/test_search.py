import pytest

from assistant.evidence.question import mend_typos
from assistant.evidence.recipes import key_questions
from assistant.reply import cited


def sources(reply):
    return " ".join(sentence.text for sentence in cited(reply.claims))


@pytest.mark.parametrize(
    ("question", "source"),
    [
        *zip(
            (recipe.text for recipe in key_questions()),
            [
                "Migraine",
                "beta blocker",
                "We aimed",
                "randomly assigned",
                "Exclusion criteria",
                "20 mg",
                "87 of 206",
                "died",
                "women and men",
                "only 24 weeks",
                "may be an option",
                "Imaginary Medicines",
            ],
            strict=True,
        ),
        ("was big pharma behind this", "Imaginary Medicines"),
        ("did anybody pass away", "died"),
        ("how many got a dry mouht", "25 (12.1%)"),
        ("did it make people sleepy?", "37 (18.0%)"),
        ("summarize this", "reduced migraine days"),
    ],
)
def test_the_right_sentence_is_cited(ask, question, source):
    reply = ask(question)
    assert reply.found and source in sources(reply)
    assert len(cited(reply.claims)) <= 5 and all(claim.citations for claim in reply.claims)


@pytest.mark.parametrize(
    "question", ["how many got yeast infections", "did anyone lose their hair", "is it better than botox"]
)
def test_what_the_paper_does_not_report_is_declined(ask, question):
    reply = ask(question)
    assert (reply.found, reply.stance) == (False, "not_reported")
    assert reply.text.startswith("I could not find")


def test_a_follow_up_is_read_with_the_question_before_it(reader, trial):
    chat = reader.chat(trial, 1)
    chat.ask("did it make people sleepy?")
    assert "within 3 weeks" in chat.ask("how long did that last?").claims[0].text


def test_a_typo_is_mended_but_a_real_word_is_never_changed():
    assert mend_typos("did peple get hypotension", frozenset({"hypertension"})) == "did people get hypotension"
