import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.documents.cleanup import Cleaner
from assistant.documents.inked import LOST, Inked
from assistant.documents.typed import read_passage
from assistant.paper import MAX_SENTENCE_WORDS, UNREADABLE


def clean(text):
    return Cleaner([text]).clean(Inked.of(text)).bare


@pytest.mark.parametrize(
    ("printed", "read"),
    [
        ("a change of –8·70 mm Hg", "a change of -8.70 mm Hg"),
        ("a change of −\u20090.12 points", "a change of -0.12 points"),
        ("about 47\u2009000 men", "about 47,000 men"),
        ("a signiﬁcant eﬀect", "a significant effect"),
        ("hyper\u00adtension", "hypertension"),
        ("the treat-\nment group", "the treatment group"),
        ("a double-\nblind trial", "a double-blind trial"),
        ("a clinical ben-►\nefit", "a clinical benefit"),
        ("Although\nCheck for updates\nsurgery works", "Although surgery works"),
        ("as shown before [3, 4].", "as shown before."),
        ("aged 18–79 years", "aged 18–79 years"),
    ],
)
def test_print_is_read_as_it_is_meant(printed, read):
    assert clean(printed) == read


def test_a_drugs_name_keeps_its_hyphen_at_a_lines_end():
    assert clean("Zorbatinib was given. " * 5 + "The zorbatinib-\ntreated group.").endswith("zorbatinib-treated group.")


def test_a_number_is_never_shown_without_its_unreadable_sign():
    cleaned = clean(f"the change was {LOST}4.2 points")
    assert UNREADABLE in cleaned and "4.2" not in cleaned


@given(st.sampled_from(["-", "−", "–", "−\u2009"]), st.integers(0, 999), st.sampled_from(".·"), st.integers(1, 99))
def test_a_negative_decimal_keeps_its_sign_and_value(minus, whole, point, fraction):
    assert (
        clean(f"The change was {minus}{whole}{point}{fraction} points.")
        == f"The change was -{whole}.{fraction} points."
    )


@given(st.text(max_size=200))
def test_any_text_is_read_without_control_characters(text):
    assert not any(re.search(r"[\x00-\x08\x0b-\x1f]", sentence.text) for sentence in read_passage(text))


@given(
    st.lists(
        st.sampled_from(["pain", "fell,", "by", "3.5", "points;", "and", "(in", "women)"]), min_size=1, max_size=400
    )
)
def test_no_sentence_is_too_long_to_cite_and_no_word_is_lost(tokens):
    sentences = read_passage(" ".join(tokens))
    assert all(len(sentence.text.split()) <= MAX_SENTENCE_WORDS for sentence in sentences)
    assert " ".join(sentence.text for sentence in sentences).count("pain") == tokens.count("pain")
