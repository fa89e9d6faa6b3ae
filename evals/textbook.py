"""The baseline: 1,000-character chunks, MiniLM, the top four, one prompt."""

import faiss
import pymupdf
from langchain_core.messages import BaseMessage, HumanMessage

from assistant.models.encoders import Encoders

_CHUNK, _OVERLAP, _TOP = 1000, 200, 4
MAX_TOKENS = 200


class Textbook:
    def __init__(self, pdf: bytes, encoders: Encoders) -> None:
        text = " ".join(" ".join(page.get_text().split()) for page in pymupdf.open(stream=pdf))
        self._chunks = [text[at : at + _CHUNK] for at in range(0, len(text), _CHUNK - _OVERLAP)]
        self._encoders = encoders
        vectors = encoders.embed(self._chunks)
        self._index = faiss.IndexFlatIP(vectors.shape[1])
        self._index.add(vectors)

    def retrieve(self, question: str) -> list[str]:
        return [self._chunks[i] for i in self._index.search(self._encoders.embed([question]), _TOP)[1][0]]

    def prompt(self, question: str) -> list[BaseMessage]:
        context = "\n\n".join(self.retrieve(question))
        return [
            HumanMessage(
                f"Answer the patient's question in plain words, from these parts of a paper. "
                f"If they do not say, say so.\n\n"
                f"{context}\n\nQuestion: {question}"
            )
        ]
