import re
from dataclasses import replace

import pymupdf
import pytest

from assistant.guides.excerpts import leans
from assistant.paper import Row, Sentence
from assistant.reply import Reply
from tests.papers import CASE, COHORT, NULL_TRIAL, RATS


@pytest.mark.parametrize(
    ("paper", "facts"),
    [
        ("trial", ("randomized_trial", "people", 412)),
        ("cohort", ("observational", "people", 9120)),
        ("protocol", ("protocol", "people", 300)),
        ("rats", ("preclinical", "animals", None)),
    ],
)
def test_the_card_knows_the_kind_of_study(reader, request, paper, facts):
    card = reader.card(request.getfixturevalue(paper))
    assert (card.design, card.subjects, card.participants, card.preprint) == (*facts, False)
    assert all(line.claim.citations for line in card.lines if line.claim)


def test_unknown_stays_unknown_on_the_card(reader, cohort):
    assert {line.label: line.text for line in reader.card(cohort).lines}[
        "Who paid"
    ] == "I could not find this in the paper."


def test_the_card_warns_of_a_preprint_and_a_retraction(reader, cohort):
    card = reader.card(replace(cohort, title=f"RETRACTED: {cohort.title}", front_matter="medRxiv preprint"))
    assert card.preprint and "retracted" in card.notices[0] and "preprint" in card.notices[1]


def test_pictures_show_the_papers_own_counts(reader, trial):
    benefit, harm = (next(p for p in reader.pictures(trial) if p.harm == kind) for kind in (False, True))
    assert [(g.name, g.counted) for g in benefit.groups] == [
        ("Veltrapine group", "87 of 206"),
        ("Placebo group", "52 of 206"),
    ]
    assert "17 more in 100" in benefit.difference and "24 weeks" in benefit.span
    assert (harm.outcome, [g.counted for g in harm.groups]) == ("Sleepiness", ["37 of 206", "12 of 206"])


@pytest.mark.parametrize(
    "result",
    [
        "HbA1c was 7.1% in the tea group and 7.9% in the water group.",
        "Gout occurred in 10 of 50 (35%) in the tea group and 20 of 50 (40%) in the water group.",
    ],
    ids=["a measurement", "figures that disagree"],
)
def test_nothing_is_drawn_in_doubt(reader, result):
    assert reader.pictures(reader.open_text(COHORT.replace("During follow-up,", f"{result} During follow-up,"))) == []


def test_people_like_me_marks_the_lines_and_promises_nothing(reader, trial):
    people = reader.people(trial, "I am 70 and have epilepsy and asthma")
    assert {(d.heading, d.touches) for d in people.details} >= {("Who was left out", ("epilepsy",))}
    assert any("age" in d.touches and "18 to 65" in d.claim.text for d in people.details)
    assert "asthma" in people.closing and "does not mean that a treatment suits you" in people.closing


def test_the_visit_sheet_has_pages_and_questions_and_keeps_markup_as_text(reader, trial, ask):
    answers = [
        ("Who paid for it?", ask("Who paid for it?")),
        ("<img src=x> <b>bold</b>", Reply("smalltalk", "plain", opening="Hello.")),
    ]
    text = " ".join(
        " ".join(page.get_text().split()) for page in pymupdf.open(stream=reader.pdf(reader.guide(trial, answers)))
    )
    assert all(
        part in text
        for part in (
            "Veltrapine versus placebo",
            "412 people",
            "(page 2)",
            "<img src=x> <b>bold</b>",
            "Would I have been one of them?",
        )
    )


def test_the_story_is_cited_throughout_and_keeps_the_death(reader, trial):
    story = reader.story(trial)
    assert story.headline.startswith("Trial looks at veltrapine")
    assert [heading for heading, _ in story.parts][:2] == ["Why it matters: the background", "What was found"]
    found = [claim.text for claim in dict(story.parts)["What was found"]]
    assert "reduced migraine days" in found[0] and any("87 of 206" in text for text in found)
    assert all(claim.citations for claim in story.claims) and "died" in story.text and " we " not in story.text.lower()


def test_the_story_explains_a_term_once_and_only_at_plain(reader, trial):
    plain, original = (reader.story(trial, level).text for level in ("plain", "original"))
    explained = re.findall(r'"([^"]+)" (?:means|is short for)', plain)
    assert explained and len(explained) == len(set(explained))
    assert '" means ' not in original


def test_a_null_trials_story_leads_with_its_null_verdict(reader):
    story = reader.story(reader.open_text(NULL_TRIAL))
    assert "does not appear to be more effective" in dict(story.parts)["What was found"][0].text
    assert "does not mean there were none" in story.notices[0]


def _part(reader, text, heading):
    return " ".join(claim.text for claim in dict(reader.story(reader.open_text(text)).parts).get(heading, ()))


def test_a_hopeful_conclusion_does_not_hide_that_the_main_result_was_null(reader):
    results = "Headache days did not change between the groups. Calm increased with chanting (p=0.01). Sleep improved."
    text = re.sub(r"Results: .*", f"Results: {results}", NULL_TRIAL)
    text = re.sub(r"Conclusions: .*", "Conclusions: Chanting has beneficial effects on health.", text)
    assert "Headache days did not change" in _part(reader, text, "What was found")


def test_a_benefit_that_follows_the_side_effects_is_not_told_as_a_harm(reader):
    results = "Chanting did not cause any side effects. Calm increased significantly in the chanting group (p=0.01)."
    text = re.sub(r"Results: .*", f"Results: {results}", NULL_TRIAL)
    assert "Calm increased" in _part(reader, text, "What was found")


def test_the_limits_of_other_studies_are_not_told_as_this_ones(reader):
    discussion = (
        "Introduction\n\nMany people get headaches.\n\nDiscussion\n\n"
        "Others have tested chanting. However, the studies are limited by a short duration.\n\n"
        "A limitation of our study is its small sample size.\n\n"
    )
    limits = _part(reader, NULL_TRIAL.replace("Competing interests\n", f"{discussion}Competing interests\n"), "Limits")
    assert "small" in limits and "studies" not in limits


def test_a_trials_registry_does_not_make_it_observational(reader):
    method = "Sixty adults with headache on most days were randomly divided into two groups. Trial Registry AB-123456."
    text = re.sub(r"Methods: .*", f"Methods: {method}", NULL_TRIAL.replace(": a randomised trial", ""))
    card = reader.card(reader.open_text(text))
    assert (card.design, card.participants) == ("randomized_trial", 60)


def test_the_animals_named_are_this_studys(reader):
    text = re.sub("(?i)rats", "swine", RATS).replace("worldwide.", "worldwide. Lorvanide works in murine models.")
    assert "done in pigs, not in people" in _part(reader, text, "What was found")


def test_all_of_the_abstracts_harms_are_told_as_harms(reader):
    harms = "Adverse events were more common with chanting. Chanting patients had greater increases in weight (p=0.01)."
    story = reader.story(reader.open_text(NULL_TRIAL.replace("(p=0.66).", f"(p=0.66). {harms}")))
    assert ["weight" in claim.text for claim in dict(story.parts)["Harms"]] == [False, True]
    assert not story.notices


@pytest.mark.parametrize(
    ("method", "told"),
    [
        ("It was a quasi-randomized trial.", "and not chance"),
        ("It was a crossover trial.", "chance decided the order"),
        ("They were originally randomized.", "a later look"),
    ],
)
def test_chance_is_credited_only_with_what_it_decided(reader, method, told):
    paper = reader.open_text(NULL_TRIAL.replace("for 8 weeks.", f"for 8 weeks. {method}"))
    assert told in reader.story(paper).text and told in reader.card(paper).lines[0].text


def test_a_case_of_harm_is_never_said_to_report_none(reader, ask):
    paper = reader.open_text(CASE)
    story, reply = reader.story(paper), ask("Were there side effects or harms?", paper)
    assert not story.notices and "What happened" in dict(story.parts)
    assert reply.found and "after three cycles" in reply.text


@pytest.mark.parametrize(
    ("text", "needs_more"),
    [
        ("However, their effect on pain is unknown.", True),
        ("Such patients often relapse.", True),
        ("This study tested a cream.", False),
        ("It is unclear whether the cream works.", False),
    ],
)
def test_a_sentence_that_points_back_is_not_told_alone(text, needs_more):
    assert leans(Sentence(1, text)) == needs_more


def test_a_protocols_story_has_no_results(reader, protocol):
    story = reader.story(protocol)
    assert "no results yet" in story.headline and "no results yet" in story.text


def test_the_quiz_marks_what_the_paper_says_as_right(reader, trial):
    questions = reader.quiz(trial).questions
    assert 3 <= len(questions) <= 5
    assert all(len(set(q.options)) == len(q.options) > 1 and q.citations for q in questions)
    assert questions[0].options[questions[0].answer] == "412"
    assert all(q.options[q.answer] in q.feedback.text for q in questions if "True" not in q.options)
    assert not any("412" in " ".join((q.question, *q.options)) for q in questions[1:])


def test_the_quiz_asks_about_a_null_result_and_about_a_link(reader, cohort):
    null = next(q for q in reader.quiz(reader.open_text(NULL_TRIAL)).questions if "paper say" in q.question)
    assert "does not appear" in null.options[null.answer] and "is clearly more" in null.options[1 - null.answer]
    link = next(q for q in reader.quiz(cohort).questions if "causes" in q.question)
    assert link.options[link.answer] == ("True" if "cannot" in link.question else "False")


def test_explaining_it_back_tells_what_was_got_missed_and_contradicted(reader, trial):
    feedback = reader.teach_back(
        trial, "Veltrapine reduced migraine days more than placebo. Nobody died during the trial.", "standard"
    )
    kinds = [remark.kind for remark in feedback.remarks]
    assert kinds[:2] == ["got", "contradicted"] and "missed" in kinds and feedback.offers_plainer


def test_a_table_whose_heading_holds_figures_is_not_trusted():
    assert not Row(
        "Table 7: Success", "Lines", (("Yes 14/22 (63.6%)", "50/71 (70.4%)"), ("No", "105/139 (75.5%)"))
    ).is_clear
