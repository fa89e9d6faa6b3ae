"""Definitions from scispaCy's UMLS linker, where the operator has installed one of scispaCy's trained pipelines."""

import logging
from functools import cache
from importlib.util import find_spec
from typing import Any

log = logging.getLogger(__name__)
_PIPELINES = ("en_core_sci_sm", "en_core_sci_md", "en_core_sci_lg")
_SURE = 0.98


@cache
def load_linker() -> Any:
    """scispaCy downloads its knowledge base the first time, so this runs only when the setting asks for it."""
    name = next((name for name in _PIPELINES if find_spec(name)), None)
    if name is None:
        log.warning("PLAINREAD_UMLS is set, but none of %s is installed.", ", ".join(_PIPELINES))
        return None
    import scispacy.linking  # noqa: F401 - registers the linker
    import spacy

    nlp = spacy.load(name)
    nlp.add_pipe("scispacy_linker", config={"linker_name": "umls", "threshold": _SURE})
    return nlp


def umls_definition(term: str, nlp: Any) -> str | None:
    """Only for a term that is linked whole, to one concept."""
    for entity in nlp(term).ents:
        if entity.text == term and len(entity._.kb_ents) == 1:
            definition: str | None = nlp.get_pipe("scispacy_linker").kb.cui_to_entity[entity._.kb_ents[0][0]].definition
            return definition
    return None
