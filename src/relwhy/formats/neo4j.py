"""The files that `neo4j-admin database import` reads: entities as nodes, facts as relationships."""

import csv
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import msgspec

from relwhy.formats.citations import citation_of, one_line
from relwhy.records import Fact

_FACT = (":START_ID", ":TYPE", ":END_ID", "confidence:double", "status", "document", "sentence", "evidence")


def write_neo4j(facts: Iterable[Fact], folder: Path) -> None:
    seen = set[str]()
    with (
        (folder / "entities.csv").open("w", encoding="utf-8", newline="") as nodes,
        (folder / "facts.csv").open("w", encoding="utf-8", newline="") as relationships,
    ):
        entities, edges = csv.writer(nodes), csv.writer(relationships)
        entities.writerow(("name:ID", ":LABEL"))
        edges.writerow(_FACT)
        for fact in facts:
            subject, relation, object_ = map(one_line, (fact.subject, fact.relation, fact.object))
            entities.writerows((name, "Entity") for name in dict.fromkeys((subject, object_)) if name not in seen)
            seen.update((subject, object_))
            cited = citation_of(fact)
            sources = cited.document, cited.evidence, msgspec.json.encode(fact.evidence).decode()
            edges.writerow((subject, relation, object_, fact.confidence, fact.status, *sources))


def write_neo4j_zip(facts: Iterable[Fact], out: IO[bytes]) -> None:
    import zipfile

    with TemporaryDirectory() as folder, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        write_neo4j(facts, Path(folder))
        for file in sorted(Path(folder).iterdir()):
            archive.write(file, file.name)
