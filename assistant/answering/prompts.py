"""Builds chat prompts from the files in `prompts/`: each is instructions, then examples as `> in` and `< out` lines."""

from functools import cache

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage
from langchain_core.prompts import ChatPromptTemplate

from assistant.resources import PROMPTS


@cache
def _template(name: str) -> ChatPromptTemplate:
    lines = (PROMPTS / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    instructions = "\n".join(line for line in lines if line[:1] not in ("<", ">")).strip()
    examples = [(HumanMessage if line[0] == ">" else AIMessage)(line[2:]) for line in lines if line[:1] in ("<", ">")]
    return ChatPromptTemplate.from_messages([SystemMessage(instructions), *examples, ("human", "{text}")])


def prompt(name: str, text: str) -> list[BaseMessage]:
    """All but the last message are the same every time, so a local model has them in its cache."""
    return _template(name).format_messages(text=text)
