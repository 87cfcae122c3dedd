"""RDF Turtle. Each fact is a plain triple, and an rdf:Statement that carries its provenance in PROV-O's terms."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO
from urllib.parse import quote

import msgspec

from relwhy.records import Evidence, Fact

_PREFIXES = """\
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix prov: <http://www.w3.org/ns/prov#> .
@prefix why: <urn:relwhy:term:> .
"""
_IRI = re.compile(r'https?://[^\x00-\x20<>"{}|^`\\]+')


@dataclass(frozen=True)
class Provenance:
    """What made the facts: the reader's name, and the text of the rules."""

    model: str | None = None
    rules: str | None = None


def write_turtle(facts: Iterable[Fact], out: IO[bytes], provenance: Provenance) -> None:
    from importlib.metadata import version

    agent = f"[ a prov:SoftwareAgent ; rdfs:label {_literal('relwhy ' + version('relwhy'))} ]"
    made = ["a prov:Activity", f"prov:wasAssociatedWith {agent}"]
    if provenance.model:
        made.append(f"prov:used [ a why:Model ; rdfs:label {_literal(provenance.model)} ]")
    if provenance.rules:
        made.append(f"prov:used [ a why:Rules ; prov:value {_literal(provenance.rules)} ]")
    run = _iri("run", _digest(*made))
    out.write(f"{_PREFIXES}\n{_block(run, made)}".encode())
    for fact in facts:
        out.write("".join(_fact(fact, run)).encode())


def _fact(fact: Fact, run: str) -> Iterator[str]:
    names = (fact.subject, fact.relation, fact.object)
    subject, relation, object_ = nodes = list(map(_iri, ("entity", "relation", "entity"), names))
    yield f"\n{subject} {relation} {object_} .\n"
    for node, name in zip(nodes, names, strict=True):
        yield f"{node} rdfs:label {_literal(name)} .\n"
    properties = [
        f"a rdf:Statement ; rdf:subject {subject} ; rdf:predicate {relation} ; rdf:object {object_}",
        f'why:confidence "{fact.confidence:.6f}"^^xsd:decimal ; why:status {_literal(fact.status)}',
        f"prov:wasGeneratedBy {run}",
        *(f"prov:wasDerivedFrom {_sentence(evidence)}" for evidence in fact.evidence),
        *(f"why:doubtedBy {_sentence(evidence)}" for evidence in fact.doubts),
    ]
    yield _block(_iri("fact", _digest(run, *names)), properties)
    for document in dict.fromkeys(evidence.document for evidence in (*fact.evidence, *fact.doubts)):
        yield f"{_iri('document', document)} rdfs:label {_literal(document)} .\n"


def _sentence(evidence: Evidence) -> str:
    properties = [
        f"prov:value {_literal(evidence.text)}",
        f"prov:wasQuotedFrom {_iri('document', evidence.document)}",
        f"why:start {evidence.start} ; why:end {evidence.end} ; why:stance {_literal(evidence.stance)}",
        *([f"why:premise {_literal(evidence.premise)}"] if evidence.premise else []),
        *(f"why:rationale {_literal(word.text)}" for word in evidence.rationale),
        *(f"{_iri('field', key)} {_literal(value)}" for key, value in evidence.fields.items() if value is not None),
    ]
    return "[\n        " + " ;\n        ".join(properties) + "\n    ]"


def _block(node: str, properties: list[str]) -> str:
    return f"{node} " + " ;\n    ".join(properties) + " .\n"


def _iri(kind: str, name: str) -> str:
    """A name that is a web address stands for itself."""
    return f"<{name}>" if _IRI.fullmatch(name) else f"<urn:relwhy:{kind}:{quote(name, safe='')}>"


def _literal(value: object) -> str:
    """JSON's strings, whole numbers and truth values are Turtle's too."""
    plain = value if isinstance(value, str | int) else msgspec.json.encode(value).decode().strip('"')
    return json.dumps(plain, ensure_ascii=False)


def _digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:20]
