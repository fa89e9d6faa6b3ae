"""Fetches the paper that a DOI, PMID, PMCID or PubMed link names, from Europe PMC's REST service and nowhere else."""

import json
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

import httpx

from assistant.errors import ReaderError
from assistant.resources import say

SERVICE = "https://www.ebi.ac.uk/europepmc/webservices/rest"
_FORMS = (
    (r"(?:\S*/|PMCID:? *)?PMC ?([0-9]{1,9})/?(?:[?#]\S*|pdf\S*)?", "PMCID:PMC{}"),
    (
        (
            r"(?:PMID:? *|\S*(?:pubmed\.ncbi\.nlm\.nih\.gov|nih\.gov/pubmed|europepmc\.org/\w+/MED)/)?"
            r"([0-9]{1,9})/?(?:[?#]\S*)?"
        ),
        "EXT_ID:{} AND SRC:MED",
    ),
    (r"(?:doi:? *)?(?:\S*/)?(10\.[0-9]{4,9}/[^\s\"\\?#]+?)[./]?(?:[?#]\S*)?", 'DOI:"{}"'),
)


@dataclass(frozen=True)
class Fetched:
    title: str
    abstract: str
    """HTML, as the service gives it."""
    front_matter: str
    jats: bytes | None


def query_for(reference: str) -> str | None:
    """The search that finds this reference, or None where it is no identifier. A link is read, never followed."""
    reference = unquote(reference.strip())
    for pattern, query in _FORMS if len(reference) < 400 else ():
        if match := re.fullmatch(pattern, reference, re.IGNORECASE):
            return query.format(match[1])
    return None


def fetch(query: str, max_bytes: int, service: str = SERVICE) -> Fetched:
    try:
        with httpx.Client(base_url=service, timeout=20, follow_redirects=False) as client:
            search = {"query": query, "format": "json", "resultType": "core", "pageSize": "1"}
            results: list[dict[str, Any]] = json.loads(_get(client, "search", search, max_bytes) or b"")["resultList"][
                "result"
            ]
            if not results:
                raise ReaderError(say("fetch.unknown"))
            record = results[0]
            is_open = record.get("isOpenAccess") == "Y" and re.fullmatch(r"PMC[0-9]+", record.get("pmcid", ""))
            jats = _get(client, f"{record['pmcid']}/fullTextXML", {}, max_bytes) if is_open else None
    except (httpx.HTTPError, ValueError, KeyError, TypeError) as error:
        raise ReaderError(say("fetch.failed")) from error
    if not jats and not record.get("abstractText"):
        raise ReaderError(say("fetch.closed"))
    kinds = record.get("pubTypeList", {}).get("pubType", [])
    return Fetched(
        record.get("title", ""), record.get("abstractText", ""), " ".join([*kinds, record.get("doi", "")]), jats
    )


def _get(client: httpx.Client, path: str, params: dict[str, str], max_bytes: int) -> bytes | None:
    with client.stream("GET", path, params=params) as response:
        if response.status_code == httpx.codes.NOT_FOUND:
            return None
        body = bytearray()
        for chunk in response.raise_for_status().iter_bytes():
            body += chunk
            if len(body) > max_bytes:
                raise ReaderError(say("file.too_much_text"))
        return bytes(body)
