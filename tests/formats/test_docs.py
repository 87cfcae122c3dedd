import io
import json
import re
from pathlib import Path

import rdflib

from relwhy.formats import Provenance, mention_from, read_cues, read_inputs, read_terms, write_facts
from relwhy.records import Evidence, Fact

PAGE = (Path(__file__).parents[2] / "docs/formats.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", PAGE)


def test_the_sample_files_read(save):
    facts, terms, cues = (save(f"{number}.csv", block) for number, block in enumerate(blocks("csv")))
    assert next(read_inputs(facts)).object == "William King"
    assert read_terms(terms)[0].aliases == ("ASA", "acetylsalicylic acid")
    assert read_cues(cues) == {"Cause-Effect": ("from", "caused by", "due to")}
    assert mention_from(json.loads(blocks("json")[0])).rationale[0].text == "from"


def test_the_query_finds_the_provenance():
    out = io.BytesIO()
    write_facts(
        [Fact("knows", "A", "B", 0.5, (Evidence("a.txt", 0, 8, "A met B."),))], out, "turtle", Provenance("wiki")
    )
    (row,) = rdflib.Graph().parse(out.getvalue(), format="turtle").query(blocks("sparql")[0])
    assert [value.toPython() for value in row] == ["A", "knows", "B", 0.5, "A met B.", "a.txt", "wiki"]
