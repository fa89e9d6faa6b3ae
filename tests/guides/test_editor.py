import pytest

TEXT = "A placebo was given to the patients with hypertension. Nausea is not uncommon. The assessment found 12 cases."


def test_choices_fit_their_sentence(reader):
    flags = {flag.text: flag for flag in reader.review(TEXT, flagged=1).flags}
    assert flags["A placebo"].choices[0] == "A dummy treatment"
    assert flags["hypertension"].choices[0] == "high blood pressure"
    assert flags["not uncommon"].choices == ("fairly common",)
    assert '"assess"' in flags["assessment"].note
    assert all(TEXT[flag.start : flag.end] == flag.text for flag in flags.values())


def test_the_controls_limit_flags_and_choices(reader):
    few, many = reader.review(TEXT, flagged=0.3, choices=1).flags, reader.review(TEXT, flagged=1).flags
    assert len(few) < len(many) and max(len(flag.choices) for flag in few) == 1 < max(
        len(flag.choices) for flag in many
    )


@pytest.mark.parametrize(
    ("sentence", "tip"),
    [
        ("The tests were done by nurses.", "passive"),
        ("We read the cancer drug trial safety report.", "piles up"),
        ("It goes " + "on and " * 14 + "on.", "31 words"),
    ],
)
def test_sentence_advice_comes_with_an_example(reader, sentence, tip):
    (advice,) = reader.review(sentence).advice
    assert tip in advice.tips[0] and "For example" in advice.tips[0]


def test_chains_join_repeats_and_then_synonyms(reader):
    chains = reader.review("The doctor saw the rash. A physician treated the rash. The doctor left.").chains
    assert (chains["exact"].count, chains["exact"].length, chains["exact"].crossings) == (2, 2, 1)
    assert chains["synonym"].length == 2.5


@pytest.mark.parametrize(
    ("edited", "warning"), [("Pain was lower in 21 people.", "21"), ("Pain was higher in 12 people.", "direction")]
)
def test_an_edit_that_changes_a_number_or_a_direction_is_flagged(reader, edited, warning):
    assert warning in " ".join(reader.review(edited, "Pain was lower in 12 patients.").warnings)


def test_a_faithful_edit_is_not_flagged_and_shows_in_the_statistics(reader):
    review = reader.review("High blood pressure was lower in 12 people.", "Hypertension was lower in 12 participants.")
    assert not review.warnings and review.after["Hard terms"] < review.before["Hard terms"]
    assert review.strategies["Active voice"] and not review.strategies["Present tense"]
