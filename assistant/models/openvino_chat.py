"""The CPU runtime: OpenVINO GenAI with 8-bit weights, continuous batching and a cached prompt prefix."""

import hashlib
import itertools
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import openvino
import openvino_genai as genai
from filelock import FileLock
from pydantic import PrivateAttr

from assistant.models.gguf_export import export
from assistant.models.local_chat import LocalChat
from assistant.models.mapped import releasing

_CACHE_BLOCKS = 72  # of 32 tokens: the prompts' shared openings, and a few requests
_TOKENS_A_STEP = 128  # a stop or a time limit takes effect between steps
_PROPERTIES = {"DYNAMIC_QUANTIZATION_GROUP_SIZE": 32, "prompt_lookup": True}
_LOOK_AHEAD = 3  # a draft repeats much of its source, so the next few tokens are guessed from the prompt and verified


def _scheduler() -> genai.SchedulerConfig:
    scheduler = genai.SchedulerConfig()
    scheduler.enable_prefix_caching = True
    scheduler.num_kv_blocks = _CACHE_BLOCKS
    scheduler.max_num_batched_tokens = _TOKENS_A_STEP
    return scheduler


def prepare(folder: Path, cache: Path, progress: Callable[[float], None]) -> Path:
    """The folder of this model in OpenVINO's format, which is made once."""
    files = sorted((path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in folder.glob("*.safetensors"))
    target = cache / hashlib.sha256(repr((str(folder.resolve()), files)).encode()).hexdigest()[:16]
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_suffix(".lock")):
        if not target.exists():
            unfinished = target.with_suffix(".partial")
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir()
            gguf = unfinished / "model.gguf"
            export(folder, gguf, progress)
            # Reading a GGUF file takes ten times as long as reading what OpenVINO saves from it.
            with releasing(gguf):
                genai.ContinuousBatchingPipeline(gguf, _scheduler(), "CPU", {"enable_save_ov_model": True})
            gguf.unlink()
            unfinished.rename(target)
    return target


class OpenVinoChat(LocalChat):
    prepared: Path
    _pipeline: Any = PrivateAttr()
    _stepping: threading.Lock = PrivateAttr(default_factory=threading.Lock)
    _ids: Iterator[int] = PrivateAttr(default_factory=itertools.count)

    @property
    def _llm_type(self) -> str:
        return "openvino-genai"

    def model_post_init(self, context: Any) -> None:
        super().model_post_init(context)
        with releasing(self.prepared / "openvino_model.bin"):
            self._pipeline = genai.ContinuousBatchingPipeline(self.prepared, _scheduler(), "CPU", _PROPERTIES)
            for _ in self._tokens(self._tokenizer.encode("Ready"), 2):  # some weights are copied on first use
                pass

    def _tokens(self, prompt: list[int], max_tokens: int) -> Iterator[list[int]]:
        config = genai.GenerationConfig(max_new_tokens=max_tokens, num_assistant_tokens=_LOOK_AHEAD, max_ngram_size=3)
        config.set_eos_token_id(self._tokenizer.eos_token_id)
        with self._stepping:
            request = self._pipeline.add_request(next(self._ids), openvino.Tensor(np.array([prompt], np.int64)), config)
        running = True
        try:
            while running:
                time.sleep(0.001)  # Python's locks are not fair, and other requests need a turn to join the batch
                with self._stepping:  # whichever caller has nothing to read steps the whole batch
                    if not request.can_read() and request.get_status() == genai.GenerationStatus.RUNNING:
                        self._pipeline.step()
                    tokens = []
                    while request.can_read():
                        tokens += [token for output in request.read().values() for token in output.generated_ids]
                    running = request.get_status() == genai.GenerationStatus.RUNNING
                yield tokens
        finally:
            if running:
                request.cancel()
