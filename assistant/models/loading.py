"""Turns the model setting into a LangChain chat model."""

import sys
from collections.abc import Callable
from urllib.parse import urldefrag

from langchain_core.language_models import BaseChatModel
from tqdm import tqdm

from assistant.models.hub import model_folder
from assistant.resources import say
from assistant.settings import Settings


def load_chat_model(settings: Settings, progress: Callable[[str], None]) -> BaseChatModel:
    return _server_model(settings) if settings.server else _local_model(settings, progress)


def _server_model(settings: Settings) -> BaseChatModel:
    from langchain_openai import ChatOpenAI

    url, name = urldefrag(settings.model)
    # The URL and key are always given, so that OPENAI_* variables cannot send the text, or a key, elsewhere.
    return ChatOpenAI(
        base_url=url,
        api_key=settings.api_key,
        model=name or "default",
        temperature=0,
        timeout=settings.model_timeout,
        max_retries=0,
        use_responses_api=False,
    )


def _local_model(settings: Settings, progress: Callable[[str], None]) -> BaseChatModel:
    from assistant.models.gguf_export import can_export
    from assistant.models.transformers_chat import TransformersChat, best_device

    progress(say("progress.download"))
    folder = model_folder(settings.model)
    on_cpu = best_device() == "cpu" and can_export(folder)
    if settings.runtime == "transformers" or (settings.runtime == "auto" and not on_cpu):
        return TransformersChat(folder=folder, seconds=settings.model_timeout)

    from assistant.models.openvino_chat import OpenVinoChat, prepare

    with tqdm(
        total=100, desc="Preparing the model (once)", delay=1, mininterval=2, leave=False, file=sys.stderr
    ) as bar:

        def advance(share: float) -> None:
            bar.update(round(100 * share) - bar.n)
            progress(say("progress.prepare", percent=bar.n))

        prepared = prepare(folder, settings.cache, advance)
    return OpenVinoChat(folder=folder, prepared=prepared)
