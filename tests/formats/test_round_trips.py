"""Seeded property tests: whatever the text, offsets and annotations survive being written and read."""

import io
import json
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from relwhy.formats import facts_of, json_values, read_documents, read_inputs, read_mentions
from relwhy.formats.annotations import write_documents, write_mentions
from relwhy.formats.output import output
from relwhy.formats.skipped import Skipped
from relwhy.formats.source import Source
from relwhy.records import Document, Entity, Link, Mention, Span

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
PIECES = [
    *"aZ1.,;|\"'=-[]{}\\@ ",
    "  ",
    "\n",
    "\r\n",
    "\t",
    "\xa0",
    "\u2028",
    "é",
    "e\u0301",
    "😀",
    "北京",
    "я",
    "Comment",
    "text",
]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=25).map("".join).filter(str.strip)
labels = st.sampled_from(["spouse", "Cause-Effect(e2,e1)", "org:founded by", "org_founded_by", "место"])


@st.composite
def entities(draw, text):
    filled = [at for at, character in enumerate(text) if not character.isspace()]
    first, last = sorted(draw(st.sampled_from(filled)) for _ in range(2))
    kind, identity = draw(st.sampled_from([None, "PER", "a drug"])), draw(st.sampled_from([None, "Q1", "Bo (x)"]))
    return Entity(first, last + 1, text[first : last + 1], kind, identity)


@st.composite
def mentions(draw):
    text = draw(texts)
    return Mention(text, draw(entities(text)), draw(entities(text)), str(draw(st.integers(0, 99))), draw(labels))


@st.composite
def documents(draw):
    text = draw(texts)
    marked = draw(st.lists(entities(text), min_size=1, max_size=4))
    places = st.integers(0, len(marked) - 1)
    links = draw(
        st.lists(st.builds(Link, places, places, labels), max_size=4, unique_by=lambda link: (link.head, link.tail))
    )
    return Document("a", text, entities=tuple(marked), links=tuple(links))


def again(written, format):
    with TemporaryDirectory() as folder:
        path = Path(folder, f"a.{format}")
        if isinstance(written, Document):
            write_documents([written], path, format)
            (read,) = read_documents(path)
        else:
            with output(path) as file:
                write_mentions([written], file, format)
            (read,) = read_mentions(path)
            assert format == "marked" or list(read_inputs(path)) == [read]
        return read


def squeezed(text):
    return "".join(text.split())


def places(text, spans):
    """Offsets that count no white space."""
    assert all(text[span.start : span.end] == span.text for span in spans)
    return squeezed(text), [(len(squeezed(text[: span.start])), len(squeezed(text[: span.end]))) for span in spans]


@pytest.mark.parametrize("format", ["jsonl", "opennre", "csv", "tsv"])
@seeded
@given(mention=mentions())
def test_a_mention_comes_back_whole(format, mention):
    assert again(mention, format) == mention


@pytest.mark.parametrize("format", ["jsonl", "csv"])
@seeded
@given(mention=mentions(), label=st.sampled_from([None, ("a", "b")]))
def test_so_do_rationales_and_several_labels(format, mention, label):
    mention = replace(mention, label=label, rationale=(Span(mention.head.start, mention.head.end, mention.head.text),))
    assert again(mention, format) == mention


@pytest.mark.parametrize("format", ["semeval", "marked", "tacred", "fewrel"])
@seeded
@given(mention=mentions())
def test_other_formats_change_only_white_space(format, mention):
    read = again(mention, format)
    assert places(read.text, [read.head, read.tail]) == places(mention.text, [mention.head, mention.tail])
    assert read.label == (None if format == "marked" else mention.label)


@pytest.mark.parametrize("format", ["brat", "label-studio"])
@seeded
@given(document=documents())
def test_annotations_come_back_from_their_tools(format, document):
    read = again(document, format)
    assert (read.text, read.links, facts_of(read)) == (document.text, document.links, facts_of(document))
    assert [(e.start, e.end, e.type, e.identity) for e in read.entities] == [
        (e.start, e.end, e.type, e.identity) for e in document.entities
    ]


@seeded
@given(document=documents())
def test_docred_changes_only_white_space(document):
    assume(len({entity.identity for entity in document.entities}) == len(document.entities))
    read = again(document, "docred")
    assert (places(read.text, read.entities), read.links) == (places(document.text, document.entities), document.links)


@seeded
@given(
    records=st.lists(st.dictionaries(texts, texts | st.integers() | st.none(), max_size=3), max_size=4),
    chunk=st.integers(1, 40),
    indent=st.sampled_from([None, 2]),
)
def test_an_array_reads_the_same_wherever_its_chunks_end(records, chunk, indent):
    stream = io.BufferedReader(io.BytesIO(json.dumps(records, indent=indent).encode()))
    source = Source(Path("a.json"), stream, Skipped(), stream.tell)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_values, "_CHUNK", chunk)
        assert [record for _, record in json_values.Scanner(source).values()] == records
