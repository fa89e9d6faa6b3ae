import pytest

from assistant.language.readability import rarity
from tests.papers import NULL_TRIAL


def test_a_false_premise_is_corrected(ask):
    reply = ask("Why did veltrapine improve quality of life so much?")
    assert (reply.found, reply.stance) == (True, "premise_wrong")
    assert reply.text.startswith("That is not what this study found.")


@pytest.mark.parametrize(
    "question",
    ["my mum had a mini stroke last year, did they include people like her", "dad is 84, was anyone his age in it"],
)
def test_someone_who_would_have_been_left_out_hears_no(ask, question):
    reply = ask(question)
    assert reply.stance == "no" and reply.text.startswith("No")


def test_a_qualified_exclusion_gets_no_flat_no(ask):
    reply = ask("I have kidney problems, did they include people like me")
    assert reply.stance is None and "severe" in reply.text


def test_deaths_are_never_dropped_from_harms(reader, trial):
    chat = reader.chat(trial, 1)
    assert "died" in chat.ask("Were there side effects or harms?").text
    assert "died" in chat.ask("simpler please").text


def test_unreported_harms_are_not_called_none(ask, cohort):
    reply = ask("Were there side effects or harms?", cohort)
    assert not reply.found and "does not mean there were none" in reply.text


def test_an_earlier_studys_numbers_are_marked(ask):
    (claim,) = [
        claim for claim in ask("what did the previous study of 40 patients report").claims if "60%" in claim.text
    ]
    assert claim.text.startswith("This is from earlier research")


@pytest.mark.parametrize("question", ["What did the paper find?", "did the walking help with the pain?"])
def test_a_protocol_has_no_results(ask, protocol, question):
    reply = ask(question, protocol)
    assert not reply.found and "no results yet" in reply.text and "64" not in reply.text


@pytest.mark.parametrize("question", ["What did the paper find?", "did it lower blood pressure in people?"])
def test_rats_are_not_people(ask, rats, question):
    assert ask(question, rats).text.startswith("This study was done in rats, not in people.")


def test_a_link_is_not_a_cause(ask, cohort):
    text = ask("What did the paper find?", cohort).text
    assert "linked to" in text and "cannot show that one thing causes the other" in text


def test_a_median_is_not_a_forecast(ask, cohort):
    assert "not a forecast" in ask("what was the survival after kidney failure", cohort).text


def test_the_levels_grow_harder_and_only_plain_drops_the_statistics(ask):
    plain, standard, original = (
        " ".join(c.text for c in ask("What did the paper find?", familiarity=n).claims) for n in (1, 3, 5)
    )
    assert rarity(plain) < rarity(original)
    assert "2.17" not in plain and "p<" not in plain and "2.17" in standard and "p<0.001" in original


def test_a_trial_that_found_nothing_corrects_a_reader_who_assumes_it_worked(reader):
    paper = reader.open_text(NULL_TRIAL)
    assert reader.chat(paper, 1).ask("Why did chanting work so much better than rest?").stance == "premise_wrong"
    assert reader.chat(paper, 1).ask("did chanting work?").text.startswith("The study found no clear difference.")
    assert reader.chat(paper, 1).ask("Who paid for it?").text.startswith("I could not find who paid")


def test_no_deaths_in_one_group_does_not_stand_for_the_deaths_in_the_other(reader):
    safety = "Results\n\nTwo in the chanting group died. Harms were rare, with no deaths in the rest group."
    paper = reader.open_text(NULL_TRIAL.replace("Competing interests", f"{safety}\n\nCompeting interests"))
    assert "chanting group died" in reader.chat(paper, 1).ask("Were there side effects or harms?").text
    assert "chanting group died" in reader.story(paper).text
