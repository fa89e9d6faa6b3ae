import threading

import pymupdf
import pytest
from playwright.sync_api import expect

from assistant.documents.writing import typeset
from assistant.reader import SAMPLE
from tests.papers import COHORT

HOSTILE = "<img src=x onerror=window.hacked=1> ![a](/tracker.png) ${window.hacked=1} {{7*7}}"


def test_upload_ask_and_open_a_citation(visit):
    room = visit()
    page = room.page
    expect(page.locator("#privacy")).to_have_text("Your paper and your questions stay on this computer.")
    expect(page.get_by_text("does not replace your doctor")).to_have_count(1)
    room.upload("trial.pdf", SAMPLE.read_bytes())
    expect(page.locator(".familiarity button")).to_have_count(5)
    room.press("I know the basics")
    expect(page.locator("#level")).to_have_value("standard")
    room.settle()
    room.ask("who paid for this?").locator(".cite").first.click()
    expect(page.locator("#help")).to_contain_text("Funding, page 2")
    expect(page.locator("#help")).to_contain_text("This study was funded by")
    expect(page.locator('.page[data-page="2"] .light').first).to_be_in_viewport()
    expect(page.locator('.page[data-page="2"] img')).to_be_visible()
    width = page.locator(".page").first.bounding_box()["width"]
    room.press("Zoom in")
    assert page.locator(".page").first.bounding_box()["width"] > 1.2 * width
    room.press("Text", "#toolbar")
    expect(page.locator("#text .lit")).to_contain_text("This study was funded by")


def test_the_guide_has_the_card_and_key_questions_that_lead_to_their_passages(visit):
    room = visit().open_example()
    page = room.page
    expect(page.locator("#card")).to_contain_text("412 people")
    expect(page.locator("#keys > li")).to_have_count(12)
    expect(page.locator("#keys > li").last).to_contain_text("Imaginary Medicines")
    room.press("Were there side effects or harms?", "#keys")
    expect(page.locator(".turn").last).to_contain_text("died")
    expect(page.locator(".light").first).to_be_attached()


def test_gists_selections_and_terms_open_beside_the_paper(visit):
    room = visit().open_example()
    page = room.page
    room.press("Gist of Introduction", "#pages")
    expect(page.locator("#help .cite").first).to_have_accessible_name("Source 1: Introduction, page 1")
    room.settle()
    page.locator(".words span", has_text="subgroup").first.evaluate("word => getSelection().selectAllChildren(word)")
    room.press("Explain this", "#toolbar")
    expect(page.locator("#help")).to_contain_text("similar in women and men")
    page.locator('.print .term[aria-label="somnolence"]').first.click()
    expect(page.locator("#term")).to_contain_text("Source: model-written glossary")


def test_the_level_switch_rewords_and_a_reload_keeps_and_forget_erases(visit):
    room = visit().open_example()
    page = room.page
    expect(room.ask("how long did the sleepiness last?")).to_contain_text("Sleepiness")
    page.select_option("#level", "original")
    expect(page.locator(".turn").last).to_contain_text("Somnolence usually resolved")
    expect(page.locator(".turn").last.locator(".suggestions button")).to_have_count(3)
    page.reload()
    expect(page.locator(".turn")).to_have_count(4)
    token = page.evaluate("sessionStorage.plainread")
    room.press("Forget this paper")
    expect(page.locator("#room")).not_to_contain_text("Veltrapine")
    page.evaluate("token => sessionStorage.plainread = token", token)
    page.reload()
    expect(page.locator("#problem")).to_contain_text("erased")


def test_a_bad_file_names_its_cause_and_keeps_the_conversation(visit):
    room = visit().open_example()
    room.press("Another paper")
    for data, cause in (
        (b"", "empty"),
        (b"<html><body>Sign in</body></html>", "sign-in page"),
        (b"x" * 2_100_000, "2 MB"),
    ):
        room.upload("paper.pdf", data)
        expect(room.page.locator("#problem")).to_contain_text(cause)
        room.settle()
    room.press("Back to my paper")
    expect(room.ask("Who paid for it?")).to_contain_text("Imaginary Medicines")


def test_the_source_shows_while_the_model_writes_and_stop_ends_the_wait(visit, model, monkeypatch):
    room, release = visit().open_example(), threading.Event()
    monkeypatch.setattr(model, "script", lambda text: release.wait(90) and text or "")
    room.press("What condition does this paper study?", "#keys")
    expect(room.page.locator("#status")).to_contain_text("Writing")
    expect(room.page.locator(".turn").last.locator("blockquote")).to_contain_text("Migraine")
    room.press("Stop")
    expect(room.page.locator(".turn").last).to_contain_text("Stopped.")
    release.set()


def test_markup_in_a_paper_or_a_question_stays_text(visit):
    room = visit()
    text = COHORT.replace("Association", f"{HOSTILE} Association", 1).replace(
        "was self-reported", f"was self-reported {HOSTILE}"
    )
    room.page.fill("#paste", text)
    room.press("Read this")
    room.press("I research or work in it")
    expect(room.page.locator("#paper-title")).to_contain_text(HOSTILE)
    room.settle()
    expect(room.ask(f"{HOSTILE} was it self-reported?").locator(".asked")).to_contain_text(HOSTILE)
    expect(room.ask("What are the limitations of the findings?")).to_contain_text(HOSTILE)
    assert room.page.locator("#room img").count() == 0 and room.page.evaluate("window.hacked") is None


def test_visitors_never_see_each_others_paper(visit):
    first, second = visit().open_example(), visit()
    second.upload("cohort.pdf", typeset("".join(f"<p>{part}</p>" for part in COHORT.split("\n\n"))))
    expect(second.page.locator(".familiarity")).to_be_visible()
    expect(first.ask("What did the paper find?")).to_contain_text("Veltrapine")
    expect(second.page.locator("#room")).to_contain_text("gout")
    expect(second.page.locator("#room")).not_to_contain_text("eltrapine")
    expect(first.page.locator("#room")).not_to_contain_text("gout")


def test_pictures_people_and_the_visit_sheet(visit):
    room = visit().open_example()
    page = room.page
    room.ask("how long did the sleepiness last?").get_by_role("button", name="Keep for my visit sheet").click()
    room.press("Numbers as pictures")
    array = page.get_by_role("img", name="Veltrapine group: about 42 in 100")
    expect(array.locator("i")).to_have_count(100)
    expect(array.locator(".on")).to_have_count(42)
    assert room.serious_faults() == []
    room.press("Were people like me in it?", "#more")
    page.fill("#tool textarea", "I have epilepsy")
    room.press("Mark the lines")
    expect(page.locator(".touched")).to_contain_text("You mentioned: epilepsy")
    with page.expect_download() as download:
        room.press("Download a visit sheet")
    assert "how long did the sleepiness last?" in "".join(
        sheet.get_text() for sheet in pymupdf.open(download.value.path(), filetype="pdf")
    )


def test_the_story_and_the_quiz(visit):
    room = visit().open_example()
    page = room.page
    room.press("Read it as a news story")
    expect(page.locator("#tool")).to_contain_text("What it does and does not mean")
    expect(page.locator(".headline")).to_contain_text("veltrapine")
    room.settle()
    room.press("Check my understanding")
    page.locator("fieldset").first.get_by_role("button").filter(has_not_text="412").first.click()
    expect(page.locator("fieldset").first).to_contain_text("Not quite. The answer is: 412")
    page.fill("#tool textarea", "Veltrapine reduced migraine days more than placebo.")
    room.press("See how I did")
    expect(page.locator(".remark.got")).to_be_visible()
    assert room.serious_faults() == []


def test_the_editor_applies_undoes_warns_and_rewrites(visit):
    room = visit()
    page = room.page
    room.press("Open the editor")
    field, start = (
        page.locator("#tool textarea"),
        "🙂 Hypertension fell in 12 patients. The drug was administered to the patients.",
    )
    field.fill(start)
    room.press("Get suggestions")
    room.press("Hypertension", "#tool .draft")
    room.press("High blood pressure", ".picker")
    expect(field).to_have_value(start.replace("Hypertension", "High blood pressure"))
    room.press("Undo")
    expect(field).to_have_value(start)
    expect(page.locator(".flag", has_text="Hypertension")).to_be_visible()
    room.press("Suggest a rewrite")
    room.press("Use this")
    expect(field).to_have_value(start.replace("administered", "given"))
    expect(page.locator("mark.chain")).to_have_count(2)
    field.fill(start.replace("12", "21"))
    room.press("Get suggestions")
    expect(page.locator("#tool [role=alert]")).to_contain_text("not in the first version: 21")
    assert room.serious_faults() == []


@pytest.mark.parametrize(
    ("width", "height", "scheme"),
    [(1400, 900, "light"), (1400, 900, "dark"), (390, 800, "dark"), (640, 400, "light")],
    ids=["light", "dark", "phone", "200% zoom"],
)
def test_the_whole_flow_works_by_keyboard_with_no_serious_fault(visit, width, height, scheme):
    room = visit(width, height, color_scheme=scheme)
    page = room.page

    def tab_to(selector, key="Tab"):
        for _ in range(150):
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            page.keyboard.press(key)
        pytest.fail(f"The keyboard never reached {selector}")

    assert room.serious_faults() == []
    tab_to("#example")
    page.keyboard.press("Enter")
    expect(page.locator(".familiarity button").first).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#turns")).to_contain_text("plain words")
    room.settle()
    tab_to("#question")
    page.keyboard.type("What did the paper find?\n")
    expect(page.locator(".turn").last).to_contain_text("Keep for my visit sheet")
    tab_to("#turns .term", "Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#term")).to_be_in_viewport(ratio=1)
    assert room.serious_faults() == []
    page.keyboard.press("Escape")
    tab_to("#turns .cite")
    page.keyboard.press("Enter")
    expect(page.locator("#help")).to_be_focused()
    assert room.serious_faults() == []
    page.keyboard.press("Escape")
    expect(page.locator("#turns .cite:focus")).to_be_visible()
    assert page.evaluate("room.scrollWidth <= innerWidth")
