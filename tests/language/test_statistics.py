import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.language.shares import in_100, word_shares
from assistant.language.statistics import find_tests, is_null, word_statistics


@pytest.mark.parametrize(
    ("printed", "plain"),
    [
        (
            "Death was less common (HR 0.80; 95% CI, 0.70 to 0.91; P=0.001).",
            "Death was less common (about 20% lower risk).",
        ),
        ("Falls were rarer (odds ratio 0.80, 95% CI 0.66-0.97).", "Falls were rarer (about 20% lower odds)."),
        ("Recovery was sooner (hazard ratio 1.30 [1.10–1.50]).", "Recovery was sooner (about 30% more likely)."),
        ("Bleeding rose (RR = 2.54, p < 0.01).", "Bleeding rose (about 2.5 times as likely)."),
        ("Pain was lower with the drug (p = 0.31).", "Pain was lower with the drug. That could be due to chance."),
        ("Stroke was rarer (HR 0.70, 95% CI 0.40 to 1.20).", "Stroke was rarer. That could be due to chance."),
        ("Pain fell (p=0.01) and sleep rose (p=0.40).", "Pain fell and sleep rose (which could be due to chance)."),
        ("Pain fell, but sleep rose (p=0.40).", "Pain fell, but sleep rose (which could be due to chance)."),
        ("Pain did not differ (p=0.60).", "Pain did not differ."),
        ("Age was 61.2 ± 9.1 years.", "Age was 61.2 years on average."),
        ("Death occurred in 10% and 20% (HR 0.50, 95% CI 0.30 to 0.80).", "Death occurred in 10% and 20%."),
        ("It was non-inferior (difference 2, 95% CI -1 to 5).", "It was non-inferior (difference 2)."),
        ("Response rose (RR 1.40, 95% CI 1.20 to 1.60; I2 = 0%, P = 0.65).", "Response rose (about 40% more likely)."),
    ],
)
def test_statistics_become_words_in_their_own_place(printed, plain):
    assert word_statistics(printed, plain=True) == plain


def test_standard_wording_keeps_the_effect_size():
    worded = word_statistics("Death was rarer (HR 0.80, 95% CI 0.70 to 0.91).", plain=False)
    assert worded == "Death was rarer (HR 0.80, about 20% lower risk, confidence interval 0.7 to 0.91)."


@pytest.mark.parametrize(
    ("printed", "plain"),
    [
        ("Nausea occurred in 24.6% of patients.", "Nausea occurred in about 25 in 100 patients."),
        ("Rash was seen in 23 (15%) of 150 patients.", "Rash was seen in 23 of 150 (about 15 in 100) patients."),
        ("Rash was seen in 3/20 (15%).", "Rash was seen in 3 of 20."),
        ("The death rate was 0.4%.", "The death rate was about 4 in 1,000."),
    ],
)
def test_a_share_of_people_becomes_so_many_in_100(printed, plain):
    assert word_shares(printed) == plain


@pytest.mark.parametrize(
    "text",
    [
        "The death rate fell by 20%.",
        "Patients reported a 20% reduction.",
        "HbA1c was 7.2% in patients who died.",
        "The rates were 10.2% and 10.4%.",
    ],
)
def test_a_change_or_a_measurement_stays_a_percentage(text):
    assert word_shares(text) == text


def test_no_worse_is_not_taken_for_no_difference():
    assert is_null("There was no significant difference in pain.")
    assert not is_null("The drug was non-inferior, with no significant difference in pain.")


ratios = st.integers(5, 600).map(lambda n: n / 100)


@given(
    st.lists(ratios, min_size=3, max_size=3, unique=True).map(sorted),
    st.sampled_from(["HR", "OR", "RR", "hazard ratio"]),
    st.sampled_from([" to ", "-", "–", ", "]),
)
def test_a_ratio_is_never_worded_the_wrong_way(figures, name, dash):
    low, ratio, high = figures
    text = f"Stroke was counted ({name} {ratio:.2f}, 95% CI {low:.2f}{dash}{high:.2f})."
    (test,) = find_tests(text)
    assert (test.ratio, test.interval) == (ratio, (low, high))
    plain = word_statistics(text, plain=True)
    assert ("chance" in plain) == (low < 1 < high)
    if not low < 1 < high:
        assert bool(re.search("lower|less", plain)) == (ratio < 1)


@given(st.floats(0.001, 99.999))
def test_rounding_never_turns_some_into_none_or_all(percent):
    assert not re.search(r"\b(?:0 in|100 in|1000 in)", in_100(percent))


@given(
    st.lists(
        st.sampled_from(
            ["HR", "p", "=", "<", "0.5", "95% CI", "(", ")", "[", "]", "to", "-", "1.2", "%", ",", ";", "±", "of", "12"]
        ),
        max_size=25,
    )
)
def test_jumbled_statistics_never_lose_the_words_around_them(tokens):
    worded = word_shares(word_statistics(f"Nausea {' '.join(tokens)} overall.", plain=True))
    assert worded.startswith("Nausea") and "overall" in worded
