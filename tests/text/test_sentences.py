import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relwhy.records import Document, Entity
from relwhy.text.markdown import prose
from relwhy.text.sentences import MAX_SENTENCE, copy_key, sentences_of, split_sentences


def texts(text):
    return [" ".join(sentence.text.split()) for sentence in split_sentences(text)]


def test_abbreviations_do_not_end_a_sentence():
    assert texts("Dr. J. Smith met Acme Inc. staff on Jan. 5. He left.") == [
        "Dr. J. Smith met Acme Inc. staff on Jan. 5.",
        "He left.",
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("width", [12, 40, 72])
def test_hard_wrapped_lines_are_one_sentence(line_end, width):
    sentences = [
        "Ada Lovelace, the daughter of Lord Byron, was born in London in 1815.",
        "She met Charles Babbage.",
    ] * 2
    assert texts(line_end.join(textwrap.wrap(" ".join(sentences), width))) == sentences


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_headings_list_items_and_table_rows_stand_alone(line_end):
    text = "# Ada\nShe wrote\nnotes\n- on engines\n  and looms\n2. on music\n\n"
    text += "Life\n----\n> Quoted\n> words\n\n| a |\n| b |"
    expected = ["Ada", "She wrote notes", "on engines and looms", "on music", "Life", "Quoted > words", "a |", "b |"]
    assert texts(text.replace("\n", line_end)) == expected


def test_an_unmarked_title_is_not_part_of_the_first_sentence():
    body = "Ada Lovelace was an English mathematician who was born in London in 1815."
    assert texts(f"Ada Lovelace\n{body}") == ["Ada Lovelace", body]


def test_chinese_and_russian_are_split():
    assert texts("马云创立了阿里巴巴。他住在杭州。\n\nАда родилась в Лондоне. Она умерла.") == [
        "马云创立了阿里巴巴。",
        "他住在杭州。",
        "Ада родилась в Лондоне.",
        "Она умерла.",
    ]


def test_lines_without_full_stops_stand_alone_unless_they_run_on():
    assert texts("Acme buys Beta\nAda leaves Acme") == ["Acme buys Beta", "Ada leaves Acme"]
    assert texts("Ada was born in\nNew York City") == ["Ada was born in New York City"]


def test_russian_initials_do_not_end_a_sentence():
    assert texts("А. С. Пушкин родился в г. Москве. Он умер.") == ["А. С. Пушкин родился в г. Москве.", "Он умер."]


def test_footnote_marks_stay_with_their_sentence():
    assert texts("Ada left.[2][3] Bob came.[^1] It rained.") == ["Ada left.[2][3]", "Bob came.[^1]", "It rained."]


@pytest.mark.parametrize("unit", ["word ", "x"])
def test_endless_text_is_cut_and_nothing_is_lost(unit):
    text = unit * 3 * MAX_SENTENCE
    sentences = split_sentences(text)
    assert max(len(sentence.text) for sentence in sentences) <= MAX_SENTENCE
    assert "".join(sentence.text for sentence in sentences).replace(" ", "") == text.replace(" ", "")


def test_a_sentence_never_ends_inside_an_entity():
    text = "It is called Go Now. Go Far by Ada. She left."
    first, second = sentences_of(
        Document("a", text, entities=(Entity(31, 34, "Ada"), Entity(13, 27, "Go Now. Go Far")))
    )
    assert [first.text[entity.start : entity.end] for entity in first.entities] == ["Go Now. Go Far", "Ada"]
    assert (first.positions, second.text) == ((1, 0), "She left.")


def test_markdown_keeps_its_offsets_and_loses_its_markup():
    text = "---\ntitle: Bob\n---\n**Ada** ran [Acme](http://a.b/Bob_(x)).\n\n```\nBob = 1\n```\n"
    assert prose(text).split() == ["Ada", "ran", "Acme", "."]
    assert (len(prose(text)), prose(text).index("Acme")) == (len(text), text.index("Acme"))


def test_copies_share_a_key():
    assert copy_key("Zoë’s  firm\ngrew.") == copy_key("ZOE\u0308's firm grew") != copy_key("Zoë's firm fell.")


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(["Ada", "e\u0301", "😀", "。", ". ", " ", "\n", "\r\n", "\n\n", "# ", "- ", '"', "(", "\u00a0"])
    )
)
def test_sentences_are_in_order_and_hold_every_word(pieces):
    text = "".join(pieces)
    sentences = split_sentences(text)
    assert all(text[sentence.start : sentence.end] == sentence.text for sentence in sentences)
    bounds = [offset for sentence in sentences for offset in (sentence.start, sentence.end)]
    assert bounds == sorted(bounds)
    assert sum(sentence.text.count("Ada") for sentence in sentences) == text.count("Ada")


def test_the_primes_of_a_chemical_name_open_no_quotation():
    parts = ["We used 2,2':6,2'' terpyridine.", "It was heated.", "Then 2,2':6,2'' terpyridine was added.", "It set."]
    assert [sentence.text for sentence in split_sentences(" ".join(parts))] == parts
