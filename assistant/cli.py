"""The `plainread` command."""

import argparse
import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from assistant.errors import ReaderError
from assistant.paper import Paper
from assistant.reply import LEVELS, Claim, Reply, cited
from assistant.resources import say

if TYPE_CHECKING:
    from assistant.reader import Reader

_PAPER = "a PDF, JATS XML, Word or text file; a DOI, PMID, PMCID or PubMed link; or `example`"
_TEXT = "the text, or a UTF-8 file that holds it; standard input by default"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="plainread", description="Explains a medical paper. With no command, serves the page."
    )
    parser.set_defaults(run=_serve, model=None)
    commands = parser.add_subparsers(title="commands")

    def command(run: Any, about: str, paper: bool = True, level: bool = True) -> argparse.ArgumentParser:
        sub = commands.add_parser(run.__name__.strip("_"), help=about, description=about)
        sub.set_defaults(run=run)
        sub.add_argument("paper", help=_PAPER) if paper else sub.add_argument(
            "text", nargs="?", default="-", help=_TEXT
        )
        sub.add_argument("--json", action="store_true", help="print JSON")
        sub.add_argument("--model", help="as PLAINREAD_MODEL; `none` uses no generator")
        if level:
            sub.add_argument("--level", choices=LEVELS, default="plain")
        return sub

    ask = command(_ask, "answer one question", level=False)
    ask.add_argument("question")
    for sub, default in ((ask, 1), (command(_chat, "talk with a paper", level=False), None)):
        sub.add_argument(
            "--familiarity",
            type=int,
            choices=range(1, 6),
            default=default,
            help="1: never heard of the topic; 5: work in it",
        )
    command(_guide, "write a visit sheet").add_argument("-o", "--output", type=Path, help="a new PDF file to write")
    command(_simplify, "put a passage plainly, sentence by sentence", paper=False)
    command(_story, "tell the paper as a news story")
    command(_quiz, "check your understanding").add_argument(
        "--explain", metavar="TEXT", help="the study in your own words, for feedback"
    )
    command(_edit, "suggest edits to a text", paper=False, level=False).add_argument(
        "--original", help="its first version, or a file that holds it"
    )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    from assistant.reader import Reader  # after parsing, so that --help is quick

    try:
        options.run(Reader(options.model), options)
    except ReaderError as error:
        _show(str(error), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # piped to `head`, say
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0


def _show(text: str, **where: Any) -> None:
    """Control characters in a paper or a draft must not reach the terminal as commands."""
    print(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text), flush=True, **where)


def _output(options: argparse.Namespace, result: Any, *texts: str) -> None:
    _show(json.dumps(result.to_dict()) if options.json else "\n\n".join(filter(None, texts)))


def _sources(claims: Iterable[Claim], paper: Paper) -> str:
    places = (
        (", ".join(filter(None, [s.section, f"page {s.page}" * bool(paper.pages)])), s.text) for s in cited(claims)
    )
    return "\n".join(f'[{number}] {place}: "{text}"' for number, (place, text) in enumerate(places, 1))


def _open(reader: "Reader", name: str) -> Paper:
    from assistant.documents.europe_pmc import query_for
    from assistant.reader import SAMPLE

    if os.path.exists(name) or not (name == "example" or query_for(name)):
        paper = reader.open(name)
    else:
        paper = reader.open(SAMPLE) if name == "example" else reader.fetch(name)
    for notice in paper.notices:
        _show(notice, file=sys.stderr)
    return paper


def _text(given: str) -> str:
    if given != "-" and not os.path.isfile(given):
        if re.fullmatch(r"\S+\.(?:txt|md)", given):
            raise ReaderError(say("file.missing", name=given, reason="there is no such file"))
        return given
    try:
        return (sys.stdin.buffer.read() if given == "-" else Path(given).read_bytes()).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ReaderError(say("input.not_utf8")) from error


def _serve(reader: "Reader", _: argparse.Namespace) -> None:
    from assistant.web.server import serve

    serve(reader)


def _ask(reader: "Reader", options: argparse.Namespace) -> None:
    paper = _open(reader, options.paper)
    reply = reader.chat(paper, options.familiarity).ask(options.question)
    _output(options, reply, reply.text, _sources(reply.claims, paper))


def _chat(reader: "Reader", options: argparse.Namespace) -> None:
    paper = _open(reader, options.paper)
    chat = reader.chat(paper, options.familiarity)

    def tell(reply: Reply) -> None:
        offered = "\n".join(f"- {question}" for question in reply.suggestions) if reply.intent == "familiarity" else ""
        _output(options, reply, reply.text, offered, _sources(reply.claims, paper))

    _show(f"{paper.title}\n{say('talk.disclaimer')} {say('terminal.leave')}\n", file=sys.stderr)
    tell(chat.greet())
    while (line := _read_line()) is not None and line.lower() not in ("quit", "exit"):
        try:
            tell(chat.ask(line))
        except ReaderError as error:
            _show(str(error), file=sys.stderr)
        except KeyboardInterrupt:
            chat.stop()
            _show(say("answer.stopped"), file=sys.stderr)


def _read_line() -> str | None:
    _show("\n> ", end="", file=sys.stderr)
    return line.strip() if (line := sys.stdin.readline()) else None


def _guide(reader: "Reader", options: argparse.Namespace) -> None:
    sheet = reader.guide(_open(reader, options.paper), level=options.level)
    if options.output:
        pdf = reader.pdf(sheet)
        try:
            with options.output.open("xb") as file:
                file.write(pdf)
        except OSError as error:
            raise ReaderError(say("terminal.not_written", name=options.output, reason=error.strerror)) from error
    _output(options, sheet, say("terminal.written", name=options.output) if options.output else sheet.text)


def _simplify(reader: "Reader", options: argparse.Namespace) -> None:
    simplified = reader.simplify(_text(options.text), options.level)
    _output(options, simplified, simplified.text, *simplified.notices)


def _story(reader: "Reader", options: argparse.Namespace) -> None:
    paper = _open(reader, options.paper)
    story = reader.story(paper, options.level)
    _output(options, story, story.headline, story.text, *story.notices, _sources(story.claims, paper))


def _quiz(reader: "Reader", options: argparse.Namespace) -> None:
    paper = _open(reader, options.paper)
    if options.explain:
        feedback = reader.teach_back(paper, options.explain, options.level)
        _output(options, feedback, feedback.text, _sources((remark.claim for remark in feedback.remarks), paper))
        return
    quiz, mistaken = reader.quiz(paper, options.level), False
    for question in () if options.json else quiz.questions:
        _show("\n".join([question.question, *(f"{n}. {option}" for n, option in enumerate(question.options, 1))]))
        right = _read_line() == str(question.answer + 1)
        mistaken |= not right
        verdict = say("quiz.right") if right else say("quiz.wrong", answer=question.options[question.answer])
        _show(f"{verdict}\n{question.feedback.text} [1]\n{_sources([question.feedback], paper)}\n")
    _output(options, quiz, say("quiz.plainer") if mistaken and options.level != "plain" else "")


def _edit(reader: "Reader", options: argparse.Namespace) -> None:
    review = reader.review(_text(options.text), options.original and _text(options.original))
    _output(
        options,
        review,
        *review.warnings,
        "\n".join(f"{flag.text} -> {' / '.join(flag.choices) or flag.note}" for flag in review.flags),
        *("\n- ".join([advice.sentence, *advice.tips]) for advice in review.advice),
        "\n".join(say("terminal.chains", kind=kind, **vars(chains)) for kind, chains in review.chains.items()),
        "\n".join(f"{name}: {review.before[name]:g} -> {figure:g}" for name, figure in review.after.items()),
        "\n".join(f"{name}: {'yes' if example else 'no'}" for name, example in review.strategies.items()),
    )
