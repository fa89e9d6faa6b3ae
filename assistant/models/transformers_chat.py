"""The runtime for CUDA, for MPS, and for models that the CPU runtime cannot read."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Any

import torch
from pydantic import PrivateAttr
from transformers import AutoModelForCausalLM

from assistant.models.local_chat import LocalChat

Batch = Callable[[list[list[int]], int], list[list[int]]]
_GATHER_SECONDS = 0.03


def best_device() -> str:
    return "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"


class TransformersChat(LocalChat):
    seconds: float = 40
    _write: Batch = PrivateAttr()
    _turn: threading.Lock = PrivateAttr(default_factory=threading.Lock)
    _waiting: list[tuple[list[int], int, Future[list[int]]]] = PrivateAttr(default_factory=list)

    @property
    def _llm_type(self) -> str:
        return "transformers"

    def model_post_init(self, context: Any) -> None:
        super().model_post_init(context)
        device = best_device()
        dtype = torch.float32 if device == "cpu" else "auto"
        model: Any = AutoModelForCausalLM.from_pretrained(self.folder, dtype=dtype, local_files_only=True)
        model.to(device)
        end, seconds = self._tokenizer.eos_token_id, self.seconds

        def write(prompts: list[list[int]], max_tokens: int) -> list[list[int]]:
            width = max(map(len, prompts))
            ids = torch.tensor([[end] * (width - len(p)) + p for p in prompts], device=device)
            mask = torch.tensor([[0] * (width - len(p)) + [1] * len(p) for p in prompts], device=device)
            rows = model.generate(
                ids, attention_mask=mask, max_new_tokens=max_tokens, max_time=seconds, do_sample=False, pad_token_id=end
            )[:, width:].tolist()
            return [row[: row.index(end) + 1] if end in row else row for row in rows]

        if os.environ.get("SPACES_ZERO_GPU"):
            import spaces

            self._write = spaces.GPU(duration=20)(write)
        else:
            self._write = write

    def _tokens(self, prompt: list[int], max_tokens: int) -> Iterator[list[int]]:
        answer: Future[list[int]] = Future()
        self._waiting.append((prompt, max_tokens, answer))
        with self._turn:  # the first caller writes for all who have come by then
            if not answer.done():
                time.sleep(_GATHER_SECONDS)
                batch = [self._waiting.pop() for _ in range(len(self._waiting))]
                try:
                    rows = self._write([ids for ids, _, _ in batch], max(limit for _, limit, _ in batch))
                except Exception as error:
                    for _, _, future in batch:
                        future.set_exception(error)
                else:
                    for (_, limit, future), row in zip(batch, rows, strict=True):
                        future.set_result(row[:limit])
        yield answer.result()
