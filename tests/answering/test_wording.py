import pytest

from assistant.answering.rows import word_row
from assistant.answering.wording import safe_wording
from assistant.language.lexicon import Lexicon
from assistant.paper import Row

LEXICON = Lexicon({"BP": "blood pressure"})


@pytest.mark.parametrize(
    ("source", "plain"),
    [
        (
            "However, we observed no significant difference in BP (Table 2).",
            "The researchers found no clear difference in blood pressure.",
        ),
        ("Hypertension was associated with stroke.", "High blood pressure was linked to stroke."),
        ("The new pill was non-inferior to the old pill.", "The new pill was not worse than the old pill."),
        ("Grade 5 toxicity occurred twice.", "Fatal toxicity happened twice."),
        ("Grade 5 children were taught.", "Grade 5 children were taught."),
        ("Most had grade 3 or 4 tumours.", "Most had grade 3 or 4 tumours."),
        ("The gain was 56 ± 8% in all.", "The gain was 56% in all."),
        ("Iron is stored in our body.", "Iron is stored in the body."),
        ("There is an urgent need.", "There is an urgent need."),
        (
            "Gout, defined as arthritis caused by crystals in the joint, is common in older men.",
            "Gout is defined as arthritis caused by crystals in the joint. It is common in older men.",
        ),
        ("The gain was a clinically significant improvement.", "The gain was a clinically significant improvement."),
        ("It is common in the elderly.", "It is common in older people."),
        ("The tube was not noninferior to the mask.", "The tube was not shown to be as good as the mask."),
        ("Oxygen fell to < 90% in a few patients.", "Oxygen fell to less than 90% in a few patients."),
        (
            "The hazard ratio for falls was 0.61 (95% CI 0.31 to 1.22).",
            "The hazard ratio for falls was 0.61. That could be due to chance.",
        ),
        ("Results stratified by age showed less pain.", "Results stratified by age showed less pain."),
        ("Men were randomized, stratified by site.", "Men were put into groups by chance."),
        ("The bleeding was not significant.", "The bleeding was not significant."),
        ("The effect on pain was not significant.", "The effect on pain could be due to chance."),
        ("The main aim of this study was to test tea.", "The main aim was to test tea."),
        ("No significant side effects were seen.", "No significant side effects were seen."),
        ("Stays fell (T = 24 days, T&P = 11 days).", "Stays fell (T = 24 days, T&P = 11 days)."),
        ("The men were 42 ± 15 years old.", "The men were 42 years old on average."),
        ("There were 3/61 (5%) deaths.", "There were 3 deaths among 61."),
        ("Bias cannot be excluded.", "Bias cannot be ruled out."),
        ("Patients aged ≥65 years were excluded.", "Patients aged 65 or older were left out."),
        (
            "The quit rates were 14.7% and 17.8% in the hypnosis and relaxation groups, respectively.",
            "The quit rates were about 15 in 100 in the hypnosis group and about 18 in 100 in the relaxation group.",
        ),
        (
            "Pain was lower in the cream group after one week, but the effect was gone by the end of the month.",
            "Pain was lower in the cream group after one week. But the effect was gone by the end of the month.",
        ),
    ],
)
def test_plain_wording(source, plain):
    assert safe_wording(source, "plain", LEXICON) == plain


@pytest.mark.parametrize(
    "source",
    [
        "The results may suggest that the cream works in children, and the gel is of no use in adults.",
        "The trial was a double-blind one, in which both the patients and the researchers were blinded to the groups.",
        "The cure rate at the end of the year was 58 for the whole group and 97 for the patients who had a transplant.",
        "Many countries have seen that programs with wide reach but of low cost are needed for the young.",
        "A plan that is based on risk is more effective than one based on blood pressure levels alone.",
        "More work is needed to make the cream last for longer, especially in patients with very dry skin.",
        "There was less itch at one week and less rash and swelling at 6 months after the last dose.",
        "The worst events were falls, which hurt two women in the tea group, and burns, which hurt one man.",
        "Stroke is the leading cause of death in the world, with a rate of 9 a year, and accounts for much illness.",
        "Patients were sent home if the pain was gone by noon, and the wound was dry and clean.",
    ],
)
def test_a_clause_under_a_hedge_or_an_if_is_not_cut_loose(source):
    assert safe_wording(source, "plain", LEXICON).count(".") == 1


def test_the_other_levels_keep_the_terms():
    source = "We treated hypertension (p=0.01)."
    assert safe_wording(source, "standard", LEXICON) == "The researchers treated hypertension (high blood pressure)."
    assert safe_wording(source, "original", LEXICON) == "The researchers treated hypertension (p=0.01)."


def test_a_row_keeps_each_value_with_its_own_column():
    row = Row(
        "Table 2: Harms", "Rash", (("Placebo (n=50)", "1 (2%)"), ("Cream (n=40)", "8 (20%)"), ("p value", "0.20"))
    )
    worded = word_row(row, 3, "plain", LEXICON)
    assert "1 of 50 for dummy treatment and 8 of 40 for cream" in worded and "chance" in worded


def test_a_row_with_doubtful_columns_sends_the_reader_to_the_page():
    worded = word_row(Row("Table 2: Harms", "Rash", (("n", "17"), ("n", "48"))), 3, "plain", LEXICON)
    assert "page 3" in worded and "17" not in worded
