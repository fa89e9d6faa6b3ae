import pytest

from assistant.language.abbreviations import defined_abbreviations
from assistant.language.glossary import glossary
from assistant.language.jargon import CATEGORIES
from assistant.language.lexicon import Lexicon
from assistant.language.readability import grade
from assistant.language.word_parts import hint


def test_the_glossary_is_large_and_every_entry_is_whole():
    entries = glossary().entries
    assert len(entries) >= 4000
    assert all(
        entry.forms and entry.explanation and entry.kind in "nmavr" and entry.category in CATEGORIES
        for entry in entries
    )


@pytest.mark.parametrize(
    "text",
    [
        "We measured body mass index (BMI).",
        "We measured body mass index [BMI] twice.",
        "We measured BMI (body mass index).",
        "Notes: BMI, body mass index; SD, standard deviation.",
    ],
)
def test_an_abbreviation_is_found_however_the_paper_defines_it(text):
    assert defined_abbreviations([text])["BMI"][0] == "body mass index"


def test_a_long_form_may_open_with_a_number_word():
    assert (
        defined_abbreviations(["We tested oxygen during one-lung ventilation (OLV)."])["OLV"][0]
        == "one-lung ventilation"
    )


def test_the_papers_own_abbreviation_wins_over_the_glossary():
    (spot,) = Lexicon({"CI": "cochlear implant"}).spots("CI")
    assert spot.term.source == "paper" and "cochlear implant" in spot.term.explanation


def test_a_word_is_explained_only_in_its_special_sense():
    def explained(text):
        return [spot.term.term for spot in Lexicon().spots(text)]

    assert "arm" in explained("They were randomized to either arm.")
    assert "arm" not in explained("She had pain in her left arm.")


def test_a_swap_agrees_in_number_and_spares_names():
    assert (
        Lexicon().with_swaps("Both placebos lowered hypertension.")
        == "Both dummy treatments lowered high blood pressure."
    )
    assert "Hypertension Society" in Lexicon().with_swaps("It was paid for by the British Hypertension Society.")


def test_word_parts_are_only_hints():
    assert hint("zorbagliflozin").startswith("I do not know this word")
    assert "kidney" in hint("nephromegaly")
    assert hint("xylophonist") is None


def test_jargon_makes_a_text_harder(reader):
    easy, hard = (
        reader.analyze("The dog ran home."),
        reader.analyze("Idiopathic thrombocytopenia complicated the MRI and EEG findings."),
    )
    assert 1 <= easy.difficulty < hard.difficulty - 1.5 <= 6
    assert not easy.terms
    found = {term.term: term for term in hard.terms}
    assert found["thrombocytopenia"].category == "rare_medical" and "platelet" in found["thrombocytopenia"].explanation
    assert found["EEG"].category == "abbreviation"


def test_the_grade_is_flesch_kincaid():
    assert grade("The cat sat on the mat.") == pytest.approx(0.39 * 6 + 11.8 - 15.59)
