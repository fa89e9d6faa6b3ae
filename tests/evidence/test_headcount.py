import pytest

from assistant.evidence.headcount import headcount
from assistant.paper import Sentence


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("We screened 510 patients, of whom 240 were randomly assigned.", 240),
        (
            "A total of 900 adults were assessed for eligibility, and 310 were included and underwent randomisation.",
            310,
        ),
        ("Patients (n = 150) with gout were randomized to tea or water.", 150),
        ("Patients were randomized to tea (n = 61) or water (n = 59).", 120),
        ("Of the 88 randomized patients, 80 were included in the analysis.", 88),
        ("Forty-two healthy, non-smoking women were recruited.", 42),
        ("A randomized study was conducted in 70 women with gout.", 70),
        ("A total of 64 subjects dropped out during follow-up.", None),
        ("A total of 410 patients were screened for eligibility.", None),
        ("The control group included 30 women.", None),
        ("Of the 25 schools, 20 were eligible and were randomized.", None),
        ("In all, 60 patients were randomized to tea and 58 to water.", None),
    ],
)
def test_only_those_who_joined_are_counted(text, count):
    found = headcount("randomized_trial", [Sentence(0, text, zone="abstract")])
    assert (found and found[0]) == count
