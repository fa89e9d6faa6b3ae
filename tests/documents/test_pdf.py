import pymupdf
import pytest

from assistant import ReaderError
from assistant.documents.writing import typeset
from assistant.language.words import words
from assistant.reader import SAMPLE

FILLER = "The patients in the trial were seen at the clinic by a nurse, and all of the visits were recorded. "


def texts(paper):
    return [sentence.text for sentence in paper.sentences]


def test_each_sentence_has_boxes_over_its_own_words(trial):
    document = pymupdf.open(SAMPLE)
    for sentence in (s for s in trial.sentences if s.kind == "prose"):
        under = " ".join(document[box.page - 1].get_textbox(pymupdf.Rect(box[1:])) for box in sentence.boxes)
        assert set(words(sentence.text)) <= set(words(under.replace("ﬁ", "fi").replace("ﬀ", "ff").replace("ﬃ", "ffi")))
        assert sentence.page == sentence.boxes[0].page


def test_title_and_sections_are_found_and_references_left_out(trial):
    assert trial.title.startswith("Veltrapine versus placebo") and "fictional" in trial.title
    assert {"Introduction", "Methods › Participants", "Funding"} <= set(trial.sections)
    assert not any("no references" in text for text in texts(trial))


def test_a_reference_with_no_heading_above_it_is_left_out(reader):
    body = f"<p>{FILLER * 3}</p><p>12. van den Berg F, Smit AD. Tea and gout. J Tea (2013) 2:75.</p>"
    assert not any("Smit" in text for text in texts(reader.open_bytes(typeset(f"<h1>Tea</h1><h2>Results</h2>{body}"))))


def test_a_table_row_carries_its_caption_and_headings(trial):
    row = next(s for s in trial.sentences if s.row and s.row.label == "Somnolence")
    assert "Adverse events over 24 weeks" in row.text
    assert "Veltrapine (n=206): 37 (18.0%); Placebo (n=206): 12 (5.8%)" in row.text


def test_powers_and_signs_survive_and_reference_marks_go(reader):
    body = (
        f"<p>{FILLER * 3}Platelets were below 50 × 10<sup>9</sup>/L in 12 patients.<sup>14,15</sup> "
        f"The change was –8·70 mm Hg.</p>"
    )
    found = texts(reader.open_bytes(typeset(f"<h1>A study of platelets</h1><h2>Results</h2>{body}")))
    assert any("10^9/L in 12 patients." in text and "14" not in text for text in found)
    assert "The change was -8.70 mm Hg." in found


def test_addresses_are_no_part_of_the_abstract_and_numbered_labels_are_its_headings(reader):
    body = (
        "<p>Write to the first author at a.writer@example.org for a copy.</p>"
        f"<p>Abstract: (1) Background: {FILLER * 3}(2) Results: The pain was lower with the cream.</p>"
    )
    paper = reader.open_bytes(typeset(f"<h1>A study of a cream</h1>{body}"))
    assert not any("@" in text for text in texts(paper))
    assert (paper.sentences[-1].section, texts(paper)[-1]) == (
        "Abstract › Results",
        "The pain was lower with the cream.",
    )


def test_a_sentence_crosses_pages_without_the_running_head(reader):
    document = pymupdf.open()
    bodies = [
        FILLER * 12 + "The drug lowered the number of attacks in",
        "most of the patients who finished. " + FILLER * 12,
        FILLER * 12,
    ]
    for number, body in enumerate(bodies, 1):
        page = document.new_page()
        page.insert_text((72, 30), f"Journal of Fictional Medicine 2020, page {number}", fontsize=8)
        page.insert_textbox((72, 90, 520, 760), body, fontsize=11)
    paper = reader.open_bytes(document.tobytes())
    crossing = next(s for s in paper.sentences if "attacks" in s.text)
    assert crossing.text == "The drug lowered the number of attacks in most of the patients who finished."
    assert {box.page for box in crossing.boxes} == {1, 2}
    assert not any("Journal" in text for text in texts(paper))


def test_a_scan_is_read_with_a_notice_to_check_numbers(reader):
    scan = pymupdf.open()
    page = pymupdf.open(SAMPLE)[0]
    scan.new_page().insert_image(page.rect, pixmap=page.get_pixmap(dpi=170))
    paper = reader.open_bytes(scan.tobytes())
    assert any("412 adults" in text for text in texts(paper))
    assert "check them on the page" in paper.notices[0]


def encrypted(**passwords):
    return pymupdf.open(SAMPLE).tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, permissions=0, **passwords)


def test_a_pdf_that_only_forbids_copying_reads_the_same(reader, trial):
    assert texts(reader.open_bytes(encrypted(owner_pw="owner"))) == texts(trial)


def blank(pages):
    document = pymupdf.open()
    for _ in range(pages):
        document.new_page()
    return document.tobytes()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: SAMPLE.read_bytes()[:20_000], "damaged"),
        (lambda: encrypted(owner_pw="owner", user_pw="secret"), "password"),
        (lambda: b"<!DOCTYPE html><html><body>Please sign in</body></html>", "sign-in page"),
        (lambda: b"\x89PNG\r\n\x1a\n\x00\x00", "not a PDF"),
        (lambda: blank(1), "blank"),
        (lambda: blank(301), "301 pages"),
        (lambda: b"%PDF-" + b" " * 50_000_000, "50 MB"),
        (
            lambda: typeset(
                "<p>" + "Die Patienten erhielten täglich zwei Tabletten und wurden nach sechs Monaten untersucht. " * 9
            ),
            "English",
        ),
    ],
)
def test_a_file_that_cannot_be_read_gets_a_message_that_names_the_cause(reader, make, cause):
    with pytest.raises(ReaderError, match=cause):
        reader.open_bytes(make())


def test_a_missing_file_is_named(reader, tmp_path):
    with pytest.raises(ReaderError, match="nowhere.pdf"):
        reader.open(tmp_path / "nowhere.pdf")
