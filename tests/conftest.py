import os

import pytest
from hypothesis import settings

from assistant import Reader
from assistant.models.encoders import Encoders
from assistant.reader import SAMPLE
from tests import papers

settings.register_profile("quick", derandomize=True, max_examples=150, deadline=None, database=None)
settings.load_profile("quick")

for name in [name for name in os.environ if name.startswith("PLAINREAD_")]:
    del os.environ[name]


@pytest.fixture(scope="session")
def encoders():
    return Encoders()


@pytest.fixture(scope="session")
def reader(encoders):
    reader = Reader("none", encoders=encoders)
    yield reader
    reader.close()


@pytest.fixture(scope="session")
def trial(reader):
    return reader.open(SAMPLE)


@pytest.fixture(scope="session")
def rats(reader):
    return reader.open_text(papers.RATS)


@pytest.fixture(scope="session")
def protocol(reader):
    return reader.open_text(papers.PROTOCOL)


@pytest.fixture(scope="session")
def cohort(reader):
    return reader.open_text(papers.COHORT)


@pytest.fixture
def ask(reader, trial):
    """Asks one question in a new chat, of the sample trial unless another paper is given."""
    return lambda question, paper=trial, familiarity=1: reader.chat(paper, familiarity).ask(question)
