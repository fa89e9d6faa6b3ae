"""Tells a PDF's own text from what surrounds it, and rejoins paragraphs that a column or page cut."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

from assistant.documents.blocks import Block
from assistant.documents.inked import RAISED, RAISED_END, RUN_IN, Inked
from assistant.documents.outline import zone_named
from assistant.resources import cue

_CAPTION = re.compile(r"(?:Extended Data |Supplementa\w+ )?(?:Table|Fig(?:ure|\.)?) ?[\dIVX]+\b(?! ?[a-z,)]{2})", re.I)


def tidy(blocks: list[Block]) -> tuple[str, str, list[Block]]:
    """The title, the front matter and the blocks that are the paper itself."""
    front = " ".join(b.text.bare for b in blocks if b.box.page <= 2 and (b.kind == "margin" or _is_furniture(b)))
    blocks = _without_running_heads(_without_cover(blocks))
    if not blocks:
        return "", front, []
    title = _title(blocks)
    first = blocks[0].box.page
    opening = " ".join(b.text.bare for b in blocks if b.box.page == first and len(b.text.bare) < 40)
    body = _body_face(blocks)
    kept = [
        _retyped(block, body)
        for above, block in zip([Block("margin"), *blocks], blocks, strict=False)
        if not any(block is part for part in title)
        and (
            cue("documents.disclosure").match(above.text.bare)
            and above.kind == "heading"
            or not _in_side_bar(block, body)
        )
        and not _is_furniture(block)
    ]
    if title:  # what is printed above the title is the journal's, not the paper's
        top = title[0].box
        kept = [b for b in kept if not (b.box.page == top.page and b.box.y1 < top.y0 and len(b.text.text) < 200)]
    lines = [line for part in title for line in part.text.text.split("\n")]
    name = "\n".join(line for line in lines if not cue("documents.journal").fullmatch(line))
    return name, f"{opening} {front}", _rejoined(_with_drop_caps(kept))


def _without_cover(blocks: list[Block]) -> list[Block]:
    """Repositories put a page of their own before the paper."""
    cover = " ".join(b.text.bare for b in blocks if b.box.page == 1)
    rest = [b for b in blocks if b.box.page > 1]
    has_text = any(zone_named(b.text.bare.split(" ")[0]) for b in blocks if b.box.page == 1 and b.text.text)
    return rest if rest and not has_text and len(cue("documents.cover").findall(cover)) >= 2 else blocks


def _without_running_heads(blocks: list[Block]) -> list[Block]:
    def key(block: Block) -> tuple[str, int]:
        return re.sub(r"[\W\d]", "", block.text.bare), round(block.box.y0 / 12)

    pages = defaultdict(set)
    for block in blocks:
        pages[key(block)].add(block.box.page)
    count = len({block.box.page for block in blocks})

    def is_running(block: Block) -> bool:
        if block.kind == "table" or _CAPTION.match(block.text.bare):
            return False
        repeats = len(pages[key(block)])
        if block.kind == "margin":  # the layout model also takes a page's first heading or line for a running head
            return repeats > 1 or not (zone_named(block.text.bare) or _reads_as_prose(block.text.bare, 0.75))
        return repeats >= max(3, count / 3)

    return [replace(b, kind="prose") if b.kind == "margin" else b for b in blocks if not is_running(b)]


def _title(blocks: list[Block]) -> list[Block]:
    """The largest words on the first page. A file's own title field is too often junk."""
    first = [b for b in blocks if b.box.page == blocks[0].box.page and b.kind != "table"]
    named = [
        b for b in first if 3 <= len(b.text.bare.split()) <= 60 and not cue("documents.furniture").match(b.text.bare)
    ]
    named = [b for b in named if not cue("documents.journal").search(b.text.bare)]
    if not named:
        return []
    best = max(named, key=lambda b: (round(b.size), b.kind == "heading", -b.box.y0))
    if best.kind != "heading" and best.size <= _body_face(blocks).size + 0.5 and best.text.bare.endswith("."):
        return []
    parts = [best]
    for block in first:
        follows = 0 < block.box.y0 - parts[-1].box.y1 < best.size and block.same_face(best)
        if follows and block.kind == best.kind == "heading" and not zone_named(block.text.bare):
            parts.append(block)
    return parts


def _body_face(blocks: list[Block]) -> Block:
    """A wide paragraph in the face that most of the text is set in."""
    prose = [b for b in blocks if b.kind == "prose"] or blocks
    lengths: Counter[tuple[str, int]] = Counter()
    for block in prose:
        lengths[block.font, round(block.size)] += len(block.text.text)
    same = [b for b in prose if (b.font, round(b.size)) == lengths.most_common(1)[0][0]]
    return max(same, key=lambda b: len(b.text.text))


def _reads_as_prose(text: str, share: float = 0.45) -> bool:
    """Sentences are mostly in lower case; lists of names and addresses are not."""
    words = re.findall(r"[^\W\d]{2,}", text)
    return len(words) >= 4 and sum(word[0].islower() for word in words) >= share * len(words)


def _is_byline(block: Block) -> bool:
    """Authors parted by raised dots, or what is left of a line of dates."""
    text = block.text.bare
    return block.box.page == 1 and (text.count(" · ") > 1 or bool(re.match(r"\W*Published online:? \d", text)))


def _is_furniture(block: Block) -> bool:
    if _is_byline(block):
        return True
    text = block.text.bare
    if block.kind == "table":
        return any(cue("documents.furniture").match(row[0].bare) for row in block.grid) and block.box.page <= 2
    if cue("documents.disclosure").match(text) or zone_named(text.split(":")[0]):
        return False
    if cue("documents.furniture").match(text.lstrip("*†‡ ")) or (
        cue("documents.licence").search(text) and len(text) < 1200
    ):
        return True
    people = text.count(",") >= 2 and (
        RAISED in block.text.text or cue("documents.address").search(text) or block.box.page == 1
    )
    return (
        bool(people)
        and (block.kind != "heading" or block.box.page == 1)
        and not _reads_as_prose(text, 0.3)
        and not re.search(r"\d[%.]\d|=", text)
    )


def is_front_matter(sentence: str, label: str) -> bool:
    """Names, addresses and notes that a first page sets among the abstract. `label` is the abstract's part so far."""
    if cue("documents.front").search(sentence):
        return True
    long = re.findall(r"[^\W\d]{4,}", sentence)
    names = len(long) > 1 and sum(word[0].islower() for word in long) < 0.2 * len(long)
    addressed = sentence.count(",") > 2 and cue("documents.address").search(sentence)
    listed = cue("roles.heading.funding").search(label) or re.search(r"\d[%.]\d|=|\d{6}", sentence)
    return bool(names and not listed and (addressed or not label))


def _in_side_bar(block: Block, body: Block) -> bool:
    narrow = block.box.x1 - block.box.x0 < 0.55 * (body.box.x1 - body.box.x0)
    outside = block.box.x1 < body.box.x0 - 5 and block.box.x1 < 200 or block.box.x0 > 460
    wanted = block.kind in ("table", "caption") or cue("documents.disclosure").match(block.text.bare)
    return (
        narrow and outside and block.size < body.size - 1.2 and not wanted and (block.box.page <= 2 or block.size < 7)
    )


def _retyped(block: Block, body: Block) -> Block:
    """Corrects the layout model where the words themselves say what a block is."""
    text = block.text.bare
    if block.kind == "table":
        return block
    if _CAPTION.match(text) and (block.kind != "prose" or RUN_IN in block.text.text or not block.same_face(body)):
        return replace(block, kind="caption")
    short = len(text.split()) <= 12 and not text.endswith((".", ",", ";", ":"))
    numbered = re.match(r"\d+\.\d[\d.]* ?[A-Z]", text)
    if short and (zone_named(text) and text[:1] != text[:1].lower() or numbered and not block.same_face(body)):
        return replace(block, kind="heading")
    if block.kind == "heading" and "=" in text and not text.endswith(")"):
        return replace(block, kind="note")
    if block.kind == "heading" and (len(text.split()) > 25 or text[:1].islower() and block.same_face(body)):
        return replace(block, kind="prose")
    return replace(block, kind="prose") if block.kind == "caption" and block.same_face(body) else block


def _with_drop_caps(blocks: list[Block]) -> list[Block]:
    """Gives a large first letter back to its paragraph, which opens the paper's introduction."""
    letters = [b for b in blocks if len(b.text.bare) == 1 and b.text.bare.isupper() and b.size > 16]
    blocks = [b for b in blocks if not any(b is letter for letter in letters)]
    for letter in letters:
        for at, block in enumerate(blocks):
            beside = block.box.page == letter.box.page and block.box.x0 - 5 < letter.box.x1 < block.box.x1
            if block.kind == "prose" and beside and abs(block.box.y0 - letter.box.y0) < letter.size:
                blocks[at] = replace(block, text=Inked.join((letter.text.strip(), block.text)))
                break
    return blocks


def _is_open(block: Block) -> bool:
    """Whether the block stops in the middle of a sentence."""
    text = re.sub(rf"{RAISED}[^{RAISED_END}]*{RAISED_END}|\[[\d,–\s-]+\]", "", block.text.text[-80:]).rstrip()
    return not re.search(r"[.?!:][\"”’)]?$", text) or bool(re.search(r"\b(?:vs|al|Figs?|e\.g|i\.e)\.$", text))


def _rejoined(blocks: list[Block]) -> list[Block]:
    joined: list[Block] = []
    ends: dict[int, Block] = {}
    for block in blocks:
        at = _continued(block, joined, ends) if block.kind in ("prose", "item", "note") else None
        if at is None:
            joined.append(block)
        else:
            rest = block.text.sub(RUN_IN, "")
            joined[at] = replace(joined[at], text=Inked.join((joined[at].text, rest), "\n"))
        ends[len(joined) - 1 if at is None else at] = block
    return joined


def _continued(block: Block, earlier: list[Block], ends: dict[int, Block]) -> int | None:
    """Which unfinished block this one goes on from, looking past tables, figures and panels."""
    text = block.text.bare
    if (
        re.match(r"[•▪►●◦–-]\s|\(?(?:\d{1,2}|[a-z])[.)]\s", text)
        or RUN_IN in block.text.text[:40]
        and text[:1].isupper()
        and block.kind != "prose"
    ):
        return None
    for at in range(len(earlier) - 1, max(-1, len(earlier) - 25), -1):
        other, end = earlier[at], ends[at]
        if other.kind == "heading" and (text[:1].isupper() or zone_named(other.text.bare) and not text[:1].islower()):
            return None
        same = other.same_face(block) or end.same_face(block)
        in_panel = other.kind == "item" and block.kind == "prose" and not _is_open(other) and not text[:1].isupper()
        if other.kind not in ("heading", "table") and same and not in_panel:
            # Straight underneath, a capital letter starts a new paragraph or list entry.
            below = (
                end.box.page == block.box.page and block.box.y0 - end.box.y0 > 0 and abs(end.box.x0 - block.box.x0) < 40
            )
            fresh = (
                below
                and at == len(earlier) - 1
                and text[:1].isupper()
                and not re.search(r"(?:\b(?:the|of|and|in|a|to|with|by|for)|[,-])$", other.text.bare)
            )
            return at if _is_open(other) and not fresh else None
    return None
