import re
from dataclasses import replace

import pytest

from relwhy.errors import InputError
from relwhy.extraction.observations import Claim
from relwhy.extraction.observer import Observer
from relwhy.formats import PathPair, parse_marked, read_documents
from relwhy.records import Document, Entity, Link, Span, Triple


@pytest.fixture
def observe(reader, terms):
    return lambda item: Observer(reader, terms).observe([Document("a.txt", item) if isinstance(item, str) else item])[0]


def pairs(observations, pattern):
    return [(o.mention.head.identity, o.mention.tail.identity) for o in observations if pattern in o.patterns]


def test_an_observation_has_its_place_stance_patterns_and_claims(observe):
    text = "😀 Intro.\n\nAda King did not found Acme."
    [seen] = observe(Document("a.pdf", text, page_starts=(0, 9)))
    assert (seen.document, seen.start, seen.page, seen.stance, seen.known) == ("a.pdf", 10, 2, "denied", None)
    assert seen.patterns == ("X founded Y",)
    assert seen.claims == (Claim("founder", False, 0.9, (Span(17, 22, "found"),)),)
    assert seen.evidence(fields={"url": "u"}).fields == {"url": "u", "page": 2}


def test_the_same_name_twice_in_a_sentence(observe):
    seen = observe("Ada King praised Acme after Ada King founded Beta.")
    assert pairs(seen, "X praised Y") == [("Ada King", "Acme")]
    assert [o.mention.head.start for o in seen if "X founded Y" in o.patterns] == [28]
    assert all(o.mention.head.identity != o.mention.tail.identity for o in seen)


def test_two_founders_of_three_companies(observe):
    founded = pairs(observe("Ada King and Bob Ray founded Acme, Beta and Gamma."), "X founded Y")
    assert founded == [(who, what) for who in ("Ada King", "Bob Ray") for what in ("Acme", "Beta", "Gamma")]
    founded = pairs(observe("Ada King founded Acme and Beta, and Bob Ray founded Gamma."), "X founded Y")
    assert founded == [("Ada King", "Acme"), ("Ada King", "Beta"), ("Bob Ray", "Gamma")]


def test_nested_overlapping_and_discontinuous_entities(observe, tmp_path):
    (tmp_path / "n.txt").write_text("The Bank of Ulm Trust treats lung and skin cancer.")
    marks = ["ORG 4 15\tBank of Ulm", "LOC 12 15\tUlm", "ORG 12 21\tUlm Trust", "ILL 29 33;43 49\tlung cancer"]
    (tmp_path / "n.ann").write_text(
        "".join(f"T{n}\t{mark}\n" for n, mark in enumerate(marks)) + "R1\tin Arg1:T0 Arg2:T1\n"
    )
    seen = observe(next(read_documents(tmp_path / "n.txt")))
    assert len(seen) == 6
    assert [o.triple(claim) for o in seen for claim in o.known] == [Triple("in", "Bank of Ulm", "Ulm")]
    assert ("Ulm Trust", "lung cancer") in pairs(seen, "X treats Y")


def test_entities_more_than_512_tokens_apart(observe):
    [seen] = observe("Ada King founded, " + "with much toil and " * 200 + "luck, Acme.")
    assert [seen.triple(claim) for claim in seen.claims] == [Triple("founder", "Ada King", "Acme", 0.9)]


def test_a_sentence_with_100_entities(observe):
    names = [f"Firm{n:02}" for n in range(99)]
    text = f"Ada founded {', '.join(names[:-1])} and {names[-1]}."
    firms = (Entity(text.index(name), text.index(name) + 6, name, "ORG") for name in names)
    seen = observe(Document("a", text, entities=(Entity(0, 3, "Ada", "PER"), *firms)))
    assert len(seen) == 100 * 99 // 2
    assert pairs(seen, "X founded Y") == [("Ada", name) for name in names]


def test_wrapped_lines_stuck_punctuation_accents_and_emoji(observe):
    text = '🎉"Zoe\u0308\r\nLi"(a chemist)\r\nfounded Acme\r\nCorp!🎉'
    [seen] = observe(text)
    assert pairs([seen], "X founded Y") == [("Zoë Li", "Acme")]
    assert text[seen.start + seen.mention.tail.start :].startswith("Acme\r\nCorp!")


def test_chinese(observe):
    assert pairs(observe("你好。马云创立了Acme。"), "X 创立了 Y") == [("马云", "Acme")]


def test_markdown_is_read_as_prose_and_quoted_as_written(observe):
    line = "**Ada King** founded [Acme](https://example.org/Beta)."
    [seen] = observe(Document("a.md", f"---\nby: Bob Ray, Gamma\n---\n# Bob Ray\n{line}\n\n```\nBeta(Gamma)\n```"))
    assert (seen.mention.text, seen.patterns[0]) == (line, "X founded Y")


def test_a_surname_joins_its_full_name_and_never_crosses_documents(reader):
    def tag(texts):
        found = (re.finditer("(?P<PER>(?:Ada )?King)|(?P<ORG>Acme)", text) for text in texts)
        return [tuple(Entity(*name.span(), name[0], name.lastgroup) for name in names) for names in found]

    reader.has_tagger, reader.tag = True, tag
    texts = {"a": "Ada King spoke. King founded Acme.", "b": "King founded Acme.", "c": "King founded Acme."}
    observed = Observer(reader).observe([Document(name, text) for name, text in texts.items()])
    assert [seen.mention.head.identity for [seen] in observed] == ["Ada King", "King (b)", "King (c)"]


def test_labels_of_a_file_become_known_claims(observe):
    entities = (Entity(0, 4, "Acme"), Entity(11, 14, "Ada"))
    [seen] = observe(Document("a", "Acme hired Ada.", entities=entities, links=(Link(1, 0, "employer"),)))
    assert seen.known == (Claim("employer", reversed=True),)
    mention = parse_marked("[Headaches] from [mold].")
    assert observe(replace(mention, label="Cause-Effect(e2,e1)"))[0].known == (Claim("Cause-Effect", reversed=True),)
    assert observe(replace(mention, label="Other"))[0].known == ()


def test_an_imported_path_is_observed_as_its_phrase(observe):
    path = "path#appos|->appos->founder->prep->of->pobj->|pobj:INV"
    [seen] = observe(PathPair("Acme", "Ada", (path,), "ORG", "PER"))
    assert (seen.mention.text, seen.patterns, seen.paths) == ("Ada, founder of Acme", ("Y, founder of X",), (path,))
    assert seen.mention.head == Entity(16, 20, "Acme", "ORG")


def test_a_model_without_a_tagger_asks_for_entities(reader):
    with pytest.raises(InputError, match="--entities"):
        Observer(reader).observe([Document("a", "Ada founded Acme.")])
