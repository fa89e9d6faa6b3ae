"""What the page can ask of the server. Each request is validated here, since anyone can send one."""

import base64
import secrets
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from assistant.answering.plan import Plan
from assistant.answering.reading import Reading, terms_in
from assistant.documents.europe_pmc import query_for
from assistant.documents.library import is_pdf
from assistant.errors import ReaderError
from assistant.evidence.recipes import key_questions
from assistant.guides.passages import gist_plan, passage_plan
from assistant.guides.story import tell_story
from assistant.language.lexicon import Lexicon
from assistant.paper import Paper
from assistant.reader import SAMPLE, Reader
from assistant.reply import Level, Reply
from assistant.resources import say
from assistant.web import paper_view
from assistant.web.views import View, card_view, claim_views, key_view, reply_view
from assistant.web.visits import MAX_TURNS, Turn, Visit, Visits, worded

_BEGIN_A_VISIT = ("upload", "paste", "example", "ask", "review")


class Request(BaseModel):
    action: str
    token: str = ""
    text: str = ""
    original: str = ""
    level: Level = "plain"
    number: int = Field(0, ge=0)
    ids: list[int] = Field([], max_length=400)
    width: int = Field(1000, ge=200, le=2600)
    share: float = Field(0.7, ge=0, le=1)
    since: int = 0


class Actions:
    """Each `_do_<action>` answers at once, or starts a task whose progress `_do_state` reports."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.visits = Visits(reader.settings.max_visitors, 60 * reader.settings.idle_minutes)

    def handle(self, raw: Any) -> View:
        try:
            request = Request.model_validate(raw)
            act: Callable[[Visit, Request], View | None] | None = getattr(self, f"_do_{request.action}", None)
            if act is None:
                return {"error": say("page.bad_request")}
            token, visit = request.token, self.visits.get(request.token)
            if visit is None:
                if request.action not in _BEGIN_A_VISIT:
                    return {"gone": True, "error": say("page.gone")}
                token = self.visits.add(visit := Visit(self._reader.chat()))
            try:
                return {"token": token} | (act(visit, request) or {})
            except ReaderError as error:
                return {"token": token, "error": str(error)}
        except ValidationError:
            return {"error": say("page.bad_request")}
        except Exception as error:
            return {"error": worded(error)}

    def _do_state(self, visit: Visit, request: Request) -> View:
        busy, version = (
            visit.working.locked(),
            visit.version,
        )  # read first, so that a task's last change is never missed
        turns = [(at, turn) for at, turn in enumerate(list(visit.turns)) if turn.version > request.since]
        return {
            "busy": busy,
            "version": version,
            "status": visit.status,
            "model": self._reader.writer.status,
            "problem": visit.error,
            "paper": visit.paper_id,
            "preview": bool(visit.upload),
            "level": visit.chat.level,
            "familiar": visit.chat.familiarity is not None,
            "result": visit.result,
            "turns": [
                {"at": at, "question": turn.question, "reply": turn.view, "kept": turn.kept} for at, turn in turns
            ],
        }

    def _do_stop(self, visit: Visit, request: Request) -> None:
        visit.halt()

    def _do_forget(self, visit: Visit, request: Request) -> None:
        self.visits.forget(request.token)

    # Opening a paper

    def _do_upload(self, visit: Visit, request: Request) -> None:
        try:
            data = base64.b64decode(request.text)
        except ValueError as error:
            raise ReaderError(say("page.bad_request")) from error
        self._reader.documents.refuse_if_large(len(data))
        self._open(visit, lambda: self._read(visit, data))

    def _do_example(self, visit: Visit, request: Request) -> None:
        self._open(visit, lambda: self._read(visit, SAMPLE.read_bytes()))

    def _do_paste(self, visit: Visit, request: Request) -> None:
        text = request.text.strip()
        is_reference = query_for(text) or len(text.split()) == 1
        self._open(visit, lambda: self._reader.fetch(text) if is_reference else self._reader.open_text(text))

    def _read(self, visit: Visit, data: bytes) -> Paper:
        def progress(status: str) -> None:
            visit.status, visit.upload = status, data if is_pdf(data) else b""
            if visit.stop.is_set():
                raise ReaderError(say("answer.stopped"))

        return self._reader.open_bytes(data, progress)

    def _open(self, visit: Visit, read: Callable[[], Paper]) -> None:
        """The open conversation is replaced only once the new paper has been read."""

        def task() -> None:
            paper = read()
            chat = self._reader.chat(paper)
            visit.paper, visit.chat, visit.turns = paper, chat, []
            self._tell(visit, "", iter([chat.greet()]))
            visit.paper_id = secrets.token_hex(4)

        visit.start(say("page.reading"), task)

    # The conversation

    def _do_ask(self, visit: Visit, request: Request) -> None:
        self._converse(visit, request.text, visit.chat.stream(request.text))

    def _do_familiarity(self, visit: Visit, request: Request) -> None:
        reply = visit.chat.set_familiarity(request.number)
        self._converse(visit, say("familiarity.choices").splitlines()[request.number - 1][3:], iter([reply]))

    def _do_level(self, visit: Visit, request: Request) -> None:
        self._converse(visit, "", visit.chat.reword(request.level))

    def _do_keep(self, visit: Visit, request: Request) -> None:
        for turn in visit.turns[request.number : request.number + 1]:
            turn.kept = not turn.kept
            visit.touch(turn)

    def _converse(self, visit: Visit, question: str, replies: Iterator[Reply]) -> None:
        visit.start(say("page.searching"), lambda: self._tell(visit, question, replies))

    def _tell(self, visit: Visit, question: str, replies: Iterator[Reply]) -> None:
        turn = None
        lexicon = self._reader.reading(visit.paper).lexicon if visit.paper else Lexicon()
        for reply in replies:
            if turn is None:
                if len(visit.turns) >= MAX_TURNS and reply.intent not in ("emergency", "self_harm"):
                    raise ReaderError(say("page.long_chat"))
                del visit.turns[MAX_TURNS:]
                visit.turns.append(turn := Turn(question[: self._reader.settings.max_message]))
            turn.reply, turn.view, visit.status = reply, reply_view(reply, lexicon), say("page.writing")
            visit.touch(turn)

    # The paper

    def _paper(self, visit: Visit) -> Paper:
        if visit.paper is None:
            raise ReaderError(say("talk.no_paper"))
        return visit.paper

    def _reading(self, visit: Visit) -> Reading:
        return self._reader.reading(self._paper(visit))

    def _sentence_ids(self, visit: Visit, request: Request) -> list[int]:
        return [i for i in request.ids if 0 <= i < len(self._paper(visit).sentences)]

    def _do_outline(self, visit: Visit, request: Request) -> View:
        return paper_view.outline(self._paper(visit)) | {"questions": [recipe.text for recipe in key_questions()]}

    def _do_preview(self, visit: Visit, request: Request) -> View:
        pdf = visit.upload
        return (
            {"image": paper_view.data_url(self._reader.documents.render(pdf, 1, request.width), "image/jpeg")}
            if pdf
            else {}
        )

    def _do_page(self, visit: Visit, request: Request) -> View:
        paper = self._paper(visit)
        if not 1 <= request.number <= len(paper.pages):
            raise ReaderError(say("page.bad_request"))
        return paper_view.page_view(
            paper, request.number, request.width, self._reading(visit).lexicon, self._reader.documents
        )

    def _do_terms(self, visit: Visit, request: Request) -> View:
        return {
            "pieces": paper_view.marked_sentences(
                self._paper(visit), self._sentence_ids(visit, request), self._reading(visit).lexicon
            )
        }

    def _do_gist(self, visit: Visit, request: Request) -> None:
        self._help(visit, gist_plan(request.text, self._reading(visit).study))

    def _do_explain(self, visit: Visit, request: Request) -> None:
        sentences = [self._paper(visit).sentences[i] for i in self._sentence_ids(visit, request)]
        self._help(visit, passage_plan(sentences, self._reading(visit).study))

    def _help(self, visit: Visit, plan: Plan) -> None:
        reading = self._reading(visit)

        def task() -> None:
            # Help that only quoted the passage back would be no help.
            job = replace(reading.job("plain" if visit.chat.level == "plain" else "standard"), stop=visit.stop)
            reply = Reply("paper_question", job.level, plan.found, closing=say("page.first_part") if plan.spare else "")
            for claim in reading.claims.write(plan.points, job):
                reply = replace(reply, claims=(*reply.claims, claim))
                visit.result = reply_view(
                    replace(reply, terms=terms_in(reply.claims, reading.lexicon), notices=tuple(job.notices)),
                    reading.lexicon,
                )

        visit.start(say("page.writing"), task)

    # The guides

    def _do_card(self, visit: Visit, request: Request) -> View:
        paper = self._paper(visit)
        return card_view(self._reader.card(paper, visit.chat.level), self._reading(visit).lexicon)

    def _do_key(self, visit: Visit, request: Request) -> View:
        recipes = key_questions()
        return key_view(recipes[request.number % len(recipes)].topic, self._reading(visit), visit.chat.level)

    def _do_pictures(self, visit: Visit, request: Request) -> View:
        return {"pictures": [picture.to_dict() for picture in self._reader.pictures(self._paper(visit))]}

    def _do_people(self, visit: Visit, request: Request) -> View:
        people, lexicon = (
            self._reader.people(self._paper(visit), request.text, visit.chat.level),
            self._reading(visit).lexicon,
        )
        claims = claim_views((detail.claim for detail in people.details), lexicon)
        details = [
            {"heading": d.heading, "touches": d.touches, "claims": [claim]}
            for d, claim in zip(people.details, claims, strict=True)
        ]
        return {"details": details, "closing": people.closing}

    def _do_sheet(self, visit: Visit, request: Request) -> View:
        kept, question = [], ""
        for turn in visit.turns:
            question = turn.question if turn.reply and turn.reply.intent not in ("simpler", "more_detail") else question
            kept += [(question, turn.reply)] if turn.kept and turn.reply else []
        sheet = self._reader.guide(self._paper(visit), kept or None, visit.chat.level)
        return {"file": paper_view.data_url(self._reader.pdf(sheet), "application/pdf")}

    def _do_story(self, visit: Visit, request: Request) -> None:
        reading = self._reading(visit)

        def task() -> None:
            for story in tell_story(reading, replace(reading.job(visit.chat.level), background=True, stop=visit.stop)):
                claims = iter(claim_views(story.claims, reading.lexicon))
                parts = [{"heading": heading, "claims": [next(claims) for _ in some]} for heading, some in story.parts]
                visit.result = {"headline": story.headline, "parts": parts, "notices": story.notices}

        visit.start(say("page.writing"), task)

    def _do_quiz(self, visit: Visit, request: Request) -> View:
        quiz, lexicon = self._reader.quiz(self._paper(visit), visit.chat.level), self._reading(visit).lexicon
        return {"questions": [q.to_dict() | {"claims": claim_views([q.feedback], lexicon)} for q in quiz.questions]}

    def _do_teach(self, visit: Visit, request: Request) -> View:
        feedback, lexicon = (
            self._reader.teach_back(self._paper(visit), request.text, visit.chat.level),
            self._reading(visit).lexicon,
        )
        remarks = [
            {"kind": r.kind, "lead": r.lead, "claims": claim_views([r.claim], lexicon)} for r in feedback.remarks
        ]
        return {"opening": feedback.opening, "remarks": remarks, "offers_plainer": feedback.offers_plainer}

    def _do_review(self, visit: Visit, request: Request) -> View:
        return self._reader.review(request.text, request.original, request.share, request.number or 3).to_dict()

    def _do_rewrite(self, visit: Visit, request: Request) -> None:
        if len(request.text) > (limit := self._reader.settings.max_message):
            raise ReaderError(say("input.long_passage", length=len(request.text), limit=limit))

        def task() -> None:
            text = " ".join(claim.text for claim in self._reader.simplify(request.text).claims)
            visit.result = {"text": text} if text != request.text else {"note": say("editor.no_rewrite")}

        visit.start(say("page.writing"), task)
