"""What the two local runtimes share: LangChain's interface, and the model's own chat template."""

import threading
from abc import abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from langchain_core.language_models.chat_models import BaseChatModel, generate_from_stream
from langchain_core.messages import AIMessageChunk, BaseMessage, convert_to_openai_messages
from langchain_core.outputs import ChatGenerationChunk, ChatResult
from pydantic import PrivateAttr
from transformers import AutoTokenizer


class LocalChat(BaseChatModel):
    """Greedy decoding. Calls made at the same time, as `batch` makes them, share forward passes."""

    folder: Path
    _tokenizer: Any = PrivateAttr()
    _tokenizing: threading.Lock = PrivateAttr(default_factory=threading.Lock)

    def model_post_init(self, context: Any) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(self.folder, local_files_only=True)

    @abstractmethod
    def _tokens(self, prompt: list[int], max_tokens: int) -> Iterator[list[int]]:
        """The new tokens after each step, which may be none. Closing the iterator gives up the request."""

    def _stream(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **kwargs: Any
    ) -> Iterator[ChatGenerationChunk]:
        max_tokens = kwargs.get("max_tokens", 200)
        written: list[int] = []
        for tokens in self._tokens(self._prompt(messages), max_tokens):
            written += tokens
            yield ChatGenerationChunk(message=AIMessageChunk(content=""))  # a chance for the caller to stop
        with self._tokenizing:
            text = self._tokenizer.decode(written, skip_special_tokens=True)
        reason = "length" if len(written) >= max_tokens else "stop"
        yield ChatGenerationChunk(message=AIMessageChunk(content=text, response_metadata={"finish_reason": reason}))

    def _generate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        return generate_from_stream(self._stream(messages, **kwargs))

    def _prompt(self, messages: list[BaseMessage]) -> list[int]:
        turns = convert_to_openai_messages(messages)
        with self._tokenizing:
            for turn in turns:
                for special in self._tokenizer.get_added_vocab():  # a paper must not be able to end its turn
                    turn["content"] = turn["content"].replace(special, " ")
            return list(self._tokenizer.apply_chat_template(turns, add_generation_prompt=True, return_dict=False))
