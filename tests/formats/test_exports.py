import csv
import io
import json
import zipfile

import pyarrow.parquet as pq
import pytest
import rdflib
from rdflib.namespace import PROV, RDF, RDFS

from relwhy.errors import InputError
from relwhy.formats import FACT_FORMATS, Provenance, format_of, read_inputs, write_facts
from relwhy.records import Evidence, Fact, Span

ODD = '=cmd|"Zoë"; <a> \\ 😀'
TEXT = f"{ODD}\nfounded MIT.\x07"
SOURCE = Evidence("my notes.pdf", 10, 43, TEXT, (Span(20, 27, "founded"),), fields={"page": 3, "tags": ["a"], "w": 0.5})
DOUBT = Evidence("b.txt", 0, 4, "Not.", stance="denied")
FACTS = [
    Fact("founder of", ODD, "http://example.org/MIT", 0.93, (SOURCE,), (DOUBT,)),
    Fact("@near", "-5", "http://example.org/MIT", 1e-7, status="inferred"),
]
MADE = Provenance("wiki", '"X founded Y" => `founder of`(X, Y)\n')


def written(format, facts=FACTS):
    out = io.BytesIO()
    write_facts(iter(facts), out, format, MADE)
    return io.BytesIO(out.getvalue())


def test_no_cell_of_a_csv_file_runs_as_a_formula():
    first, second = csv.DictReader(io.TextIOWrapper(written("csv"), "utf-8-sig", newline=""))
    assert (first["subject"], second["subject"], second["relation"]) == (f"'{ODD}", "'-5", "'@near")
    assert first["evidence"].startswith("'=")
    assert (first["confidence"], first["document"], first["page"], first["rationale"]) == (
        "0.93",
        "my notes.pdf",
        "3",
        "founded",
    )


def test_an_inferred_fact_is_exported_with_a_sentence_for_each_premise():
    said = [("a", "A owns B.", "owns(A, B)"), ("b", "B is A's.", "owns(A, B)"), ("c", "B owns C.", "owns(B, C)")]
    sources = tuple(Evidence(document, 0, 9, text, premise=premise) for document, text, premise in said)
    facts = [Fact("owns", "A", "C", 0.8, sources, status="inferred")]
    (row,) = csv.DictReader(io.TextIOWrapper(written("csv", facts), "utf-8-sig", newline=""))
    assert (row["document"], row["page"], row["evidence"]) == ("a | c", "", "A owns B. | B owns C.")
    assert pq.read_table(written("parquet", facts)).to_pylist()[0]["evidence"][2]["premise"] == "owns(B, C)"
    graph = rdflib.Graph().parse(written("turtle", facts), format="turtle")
    assert set(map(str, graph.objects(None, rdflib.URIRef("urn:relwhy:term:premise")))) == {"owns(A, B)", "owns(B, C)"}


@pytest.mark.parametrize("format", ["csv", "tsv", "jsonl"])
def test_an_export_reads_back_as_known_facts(tmp_path, format):
    path = tmp_path / f"facts{FACT_FORMATS[format]}"
    write_facts(FACTS, path, format_of(path))
    assert [(t.relation, t.subject, t.object) for t in read_inputs(path)] == [
        (f.relation, f.subject, f.object) for f in FACTS
    ]


def test_parquet():
    table = pq.read_table(written("parquet"))
    first, second = table.to_pylist()
    (source,) = first["evidence"]
    assert (first["subject"], first["confidence"], second["evidence"]) == (ODD, 0.93, [])
    assert (source["text"], source["rationale"][0]["text"], json.loads(source["fields"])) == (
        TEXT,
        "founded",
        SOURCE.fields,
    )
    assert json.loads(table.schema.metadata[b"relwhy"]) == {"model": "wiki", "rules": MADE.rules}
    assert pq.read_table(written("parquet", [])).schema.names == table.schema.names


def test_turtle_leads_from_a_fact_to_its_sentence_model_and_rules():
    graph, why = rdflib.Graph().parse(written("turtle"), format="turtle"), rdflib.Namespace("urn:relwhy:term:")
    subject = graph.value(None, RDFS.label, rdflib.Literal(ODD))
    statement = graph.value(None, RDF.subject, subject)
    relation = graph.value(statement, RDF.predicate)
    assert (subject, relation, rdflib.URIRef("http://example.org/MIT")) in graph
    assert (str(graph.value(relation, RDFS.label)), float(graph.value(statement, why.confidence))) == (
        "founder of",
        0.93,
    )
    source = graph.value(statement, PROV.wasDerivedFrom)
    assert (str(graph.value(source, PROV.value)), str(graph.value(source, why.rationale))) == (TEXT, "founded")
    assert graph.value(source, rdflib.URIRef("urn:relwhy:field:page")).toPython() == 3
    assert str(graph.value(graph.value(source, PROV.wasQuotedFrom), RDFS.label)) == "my notes.pdf"
    assert str(graph.value(graph.value(statement, why.doubtedBy), why.stance)) == "denied"
    used = graph.objects(statement, PROV.wasGeneratedBy / PROV.used / (RDFS.label | PROV.value))
    assert set(map(str, used)) == {"wiki", MADE.rules}


def test_neo4j_files_have_each_node_once_and_one_line_for_each_fact(tmp_path):
    write_facts(FACTS, tmp_path / "graph", "neo4j")
    lines = {path.name: path.read_text("utf-8").splitlines() for path in (tmp_path / "graph").iterdir()}
    assert [node["name:ID"] for node in csv.DictReader(lines["entities.csv"])] == [ODD, "http://example.org/MIT", "-5"]
    first, _ = csv.DictReader(lines["facts.csv"])
    assert len(lines["facts.csv"]) == 3
    assert (first[":START_ID"], first[":TYPE"], first["confidence:double"]) == (ODD, "founder of", "0.93")
    assert json.loads(first["evidence"])[0]["text"] == TEXT
    assert zipfile.ZipFile(written("neo4j")).namelist() == ["entities.csv", "facts.csv"]


@pytest.mark.parametrize(("format", "kept"), [("csv", "out"), ("neo4j", "out/facts.csv")])
def test_an_earlier_export_survives_a_refusal_and_a_failure(save, tmp_path, format, kept):
    def failing():
        yield FACTS[0]
        raise OSError("No space left on device")

    path = save(kept, "mine")
    with pytest.raises(InputError, match="already exists"):
        write_facts(FACTS, tmp_path / "out", format)
    with pytest.raises(OSError, match="No space"):
        write_facts(failing(), tmp_path / "out", format, overwrite=True)
    assert path.read_text() == "mine"
    write_facts(FACTS, tmp_path / "out", format, overwrite=True)
    assert "founder of" in path.read_text("utf-8")
