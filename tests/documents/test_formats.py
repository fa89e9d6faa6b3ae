import io
import os
import re
import textwrap
import time
from urllib.parse import parse_qs, urlsplit

import docx
import pytest

from assistant import ReaderError
from assistant.documents.europe_pmc import query_for
from assistant.documents.library import Documents
from assistant.documents.worker import Worker
from tests.papers import COHORT
from tests.stand_ins import serving

JATS = (
    b'<?xml version="1.0"?><article><front><article-meta>'
    b"<title-group><article-title>Tea and gout</article-title></title-group>\n"
    b"<abstract><p>We followed 900 adults for ten years to see if tea is linked to gout.</p></abstract>"
    b"</article-meta></front>\n"
    b"<body><sec><title>Results</title>"
    b'<p>Counts were below 10<sup>9</sup>/L in the tea group <xref ref-type="bibr">[4]</xref>.</p>\n'
    b"<table-wrap><label>Table 1</label><caption><p>Gout by group</p></caption><table>\n"
    b"<thead><tr><th>Outcome</th><th>Tea</th><th>No tea</th></tr></thead>"
    b"<tbody><tr><td>Gout</td><td>12</td><td>30</td></tr></tbody></table></table-wrap>\n"
    b"</sec></body><back><ref-list><ref>Smith J. An older paper.</ref></ref-list></back></article>"
)


def texts(paper):
    return [sentence.text for sentence in paper.sentences]


def test_jats_gives_sentences_powers_and_rows(reader):
    paper = reader.open_bytes(JATS)
    assert paper.title == "Tea and gout"
    assert "Counts were below 10^9/L in the tea group." in texts(paper)
    assert any("Tea: 12; No tea: 30" in text for text in texts(paper))
    assert "Smith" not in " ".join(texts(paper))


def test_an_abstract_that_opens_with_its_objectives_keeps_its_results(reader):
    parts = {"Objectives:": "We aimed to test tea.", "Methods:": "We gave it to adults.", "Results:": "Gout was rare."}
    sections = "".join(f"<sec><title>{title}</title><p>{text}</p></sec>" for title, text in parts.items())
    paper = reader.open_bytes(re.sub(rb"(?<=<abstract>).*(?=</abstract>)", sections.encode(), JATS))
    assert [s.text for s in paper.sentences if s.zone == "abstract"] == list(parts.values())


def test_jats_cannot_pull_in_a_local_file(reader, tmp_path):
    (tmp_path / "private").write_text("private words")
    entity = f'<!DOCTYPE article [<!ENTITY x SYSTEM "file://{tmp_path}/private">]><article>'.encode()
    with pytest.raises(ReaderError, match="damaged"):
        reader.open_bytes(JATS.replace(b"<article>", entity).replace(b"ten years", b"&x; years"))


def word_file():
    document = docx.Document()
    for paragraph in COHORT.split("\n\n"):
        document.add_paragraph(paragraph.strip())
    document.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        COHORT.encode("utf-8-sig"),
        COHORT.replace("\n", "\r\n").encode(),
        "\n\n".join(textwrap.fill(part, 90) for part in COHORT.split("\n\n")).encode(),
        word_file(),
    ],
    ids=["byte order mark", "Windows line ends", "wrapped lines", "Word"],
)
def test_a_paper_reads_the_same_however_it_was_saved(reader, cohort, saved):
    paper = reader.open_bytes(saved)
    assert (paper.title, texts(paper)) == (cohort.title, texts(cohort))


def test_text_in_another_encoding_is_refused_and_not_misread(reader):
    with pytest.raises(ReaderError, match="UTF-8"):
        reader.open_bytes((COHORT + "The dose was 5 µg.").encode("cp1252"))


@pytest.mark.parametrize(
    ("typed", "query"),
    [
        ("https://doi.org/10.1000/abc.123", 'DOI:"10.1000/abc.123"'),
        (" PMID: 123456 ", "EXT_ID:123456 AND SRC:MED"),
        ("https://pubmed.ncbi.nlm.nih.gov/123456/", "EXT_ID:123456 AND SRC:MED"),
        ("pmc7654321", "PMCID:PMC7654321"),
        ("https://example.org/paper.pdf", None),
        ('10.1000/a" OR "b', None),
    ],
)
def test_only_an_identifier_is_ever_looked_up(typed, query):
    assert query_for(typed) == query


def fetch(reader, respond):
    with serving(respond) as (address, seen):
        documents = Documents(reader.settings, address)
        try:
            return documents.fetch("PMID: 42"), seen
        finally:
            documents.close()


def listing(**record):
    return {"resultList": {"result": [record] if record else []}}


def test_an_open_paper_is_fetched_whole(reader):
    paper, seen = fetch(
        reader, lambda r: r.answer(JATS if "fullTextXML" in r.path else listing(pmcid="PMC7", isOpenAccess="Y"))
    )
    assert paper.title == "Tea and gout" and not paper.notices
    assert parse_qs(urlsplit(seen[0].path).query)["query"] == ["EXT_ID:42 AND SRC:MED"]
    assert seen[1].path == "/PMC7/fullTextXML"


def test_a_closed_paper_gives_its_abstract_with_a_notice(reader):
    abstract = (
        "<h4>Results</h4>In the tea group there was less gout than in the other group (p<0.05), "
        "and the effect was larger in men than in women."
    )
    paper, _ = fetch(
        reader, lambda r: r.answer(listing(title="Tea and gout.", abstractText=abstract, isOpenAccess="N"))
    )
    assert "only have this paper's abstract" in paper.notices[0]
    assert "(p<0.05)" in texts(paper)[0]


@pytest.mark.parametrize(
    ("respond", "cause"),
    [
        (lambda r: r.answer(listing()), "no paper with that number"),
        (lambda r: r.answer(b"oops", 503), "could not get an answer"),
        (
            lambda r: r.answer(listing(title="Moved")) if r.path == "/moved" else r.answer(b"", 302, Location="/moved"),
            "could not get an answer",
        ),
    ],
)
def test_a_failed_look_up_says_why_and_follows_no_redirect(reader, respond, cause):
    with pytest.raises(ReaderError, match=cause):
        fetch(reader, respond)


def test_the_worker_goes_on_after_a_job_that_hangs_or_crashes():
    worker = Worker()
    with pytest.raises(ReaderError, match="too long"):
        worker.run(0.2, time.sleep, 600)
    with pytest.raises(ReaderError, match="damaged"):
        worker.run(60, os._exit, 1)
    assert worker.run(60, abs, -3) == 3
    worker.close()
