"""Times `paper-qa` for `evals.speed`, in its own environment. Arguments: a model server, a PDF, then questions."""

import asyncio
import json
import os
import sys
import time
from statistics import median


async def measure(address: str, pdf: str, questions: list[str]) -> dict[str, float]:
    os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
    from paperqa import Docs, Settings

    served = {
        "model_list": [
            {
                "model_name": "openai/local",
                "litellm_params": {"model": "openai/local", "api_base": address, "api_key": "unused", "timeout": 900},
            }
        ]
    }
    settings = Settings(
        llm="openai/local",
        llm_config=served,
        summary_llm="openai/local",
        summary_llm_config=served,
        embedding="st-sentence-transformers/all-MiniLM-L6-v2",
    )
    # These two defaults call outside services and a vision model.
    settings.parsing.use_doc_details, settings.parsing.multimodal = False, False
    docs = Docs()
    await docs.aadd(pdf, citation="The paper", docname="paper", settings=settings)
    seconds, answered = [], 0
    for question in questions:
        start = time.perf_counter()
        session = await docs.aquery(question, settings=settings)
        seconds.append(time.perf_counter() - start)
        answered += bool(session.contexts and session.answer and "cannot answer" not in session.answer)
    return {"answer": median(seconds), "answered": answered}


if __name__ == "__main__":
    print(json.dumps(asyncio.run(measure(sys.argv[1], sys.argv[2], sys.argv[3:]))))
