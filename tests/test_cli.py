import io
import json

import pytest

from assistant.cli import main


@pytest.fixture
def run(reader, monkeypatch, capsys):
    monkeypatch.setattr("assistant.reader.Reader", lambda model: reader)

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), encoding="utf-8"))
        return main(arguments), *capsys.readouterr()

    return run


def test_ask_prints_the_answer_and_its_source_with_section_and_page(run):
    status, out, _ = run("ask", "example", "Who paid for it?")
    assert status == 0 and '[1] Funding, page 2: "This study was funded by' in out


def test_json_is_the_same_as_the_python_interface(run, ask):
    assert json.loads(run("ask", "example", "Who paid for it?", "--json")[1]) == ask("Who paid for it?").to_dict()


def test_chat_asks_for_familiarity_and_goes_on_after_a_refusal(run):
    status, out, err = run("chat", "example", typed=f"3\n{'x' * 3000}\nWho paid for it?\n")
    assert (
        status == 0
        and out.index("How familiar") < out.index("standard wording") < out.index("Imaginary")
        and "shorten" in err
    )


def test_a_refusal_is_one_line_and_a_failure_status(run, tmp_path):
    (tmp_path / "paper.pdf").touch()
    status, out, err = run("ask", str(tmp_path / "paper.pdf"), "What did it find?")
    assert (status, out) == (1, "") and err.startswith("That file is empty") and err.count("\n") == 1


def test_guide_writes_a_pdf_and_never_over_another_file(run, tmp_path):
    sheet = tmp_path / "sheet.pdf"
    assert run("guide", "example", "-o", str(sheet))[0] == 0 and sheet.read_bytes().startswith(b"%PDF")
    sheet.write_text("mine")
    assert run("guide", "example", "-o", str(sheet))[0] == 1 and sheet.read_text() == "mine"


def test_simplify_reads_standard_input(run):
    assert run("simplify", typed="\ufeffHypertension was common.\r\n")[1] == "High blood pressure was common.\n"


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (("story", "example"), "Why it matters"),
        (("quiz", "example"), "The answer is: 412"),
        (("quiz", "example", "--explain", "Veltrapine reduced migraine days more than placebo."), "You got this"),
        (("edit", "They treated hypertension."), "hypertension -> high blood pressure"),
    ],
)
def test_the_other_commands_print_text_and_json(run, arguments, printed):
    assert printed in run(*arguments)[1]
    assert json.loads(run(*arguments, "--json")[1])


def test_text_cannot_send_commands_to_the_terminal(run):
    assert "\x1b" not in run("ask", "example", "what does \x1b[2Jzzq mean")[1]
