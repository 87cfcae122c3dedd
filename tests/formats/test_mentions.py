import io
import json
import sys
import tracemalloc

import msgspec
import pytest

from relwhy.errors import InputError
from relwhy.formats import Skipped, mention_from, read_inputs, read_mentions
from relwhy.formats.semeval import answer_lines
from relwhy.records import Entity, Mention, Prediction, Span

TOKENS = ["Ada", "Lovelace", "married", "William", "."]
TEXT = " ".join(TOKENS)
OURS = {"text": TEXT, "head": {"start": 0, "end": 12}, "tail": {"start": 21, "end": 28}, "label": "spouse"}
OPENNRE = {"token": TOKENS, "h": {"name": "ada lovelace", "pos": [0, 2]}, "t": {"pos": [3, 4]}, "relation": "spouse"}
BY_CHARACTER = {"text": TEXT, "h": {"pos": [0, 12]}, "t": {"name": "William", "pos": [21, 28]}, "relation": "spouse"}
FEWREL = {"tokens": TOKENS, "h": ["ada lovelace", "", [[0, 1]]], "t": ["william", "", [[3]]]}
TACRED = {"token": TOKENS, "subj_start": 0, "subj_end": 1, "obj_start": 3, "obj_end": 3, "relation": "spouse"}
MARKED = "<e1>Ada Lovelace</e1> married <e2>William</e2> ."
FILES = {
    "ours.jsonl": json.dumps(OURS),
    "array.json": json.dumps([OURS]),
    "spread.json": json.dumps(OURS, indent=2),
    "pasted.json": f"```json\n{json.dumps([OURS])}\n```",
    "names.jsonl": json.dumps({**OURS, "head": "ada lovelace", "tail": {"name": "William"}}),
    "marked.jsonl": json.dumps({"text": MARKED, "label": "spouse"}),
    "opennre.txt": json.dumps(OPENNRE),
    "characters.txt": json.dumps(BY_CHARACTER),
    "fewrel.json": json.dumps({"spouse": [FEWREL], "empty": []}),
    "fewrel-spread.json": json.dumps({"spouse": [FEWREL]}, indent=1),
    "tacred.json": json.dumps([TACRED], indent=1),
    "semeval.txt": f'1\t"{MARKED}"\nspouse\nComment: <e1> is a name\n\n',
    "names.csv": f"Relation,Sentence,Head,Tail\nspouse,{TEXT},Ada Lovelace,William\n",
    "offsets.tsv": f"text\thead start\thead end\ttail start\ttail end\tlabel\n{TEXT}\t0\t12\t21\t28\tspouse\n",
    "marked.csv": "text;label\n[Ada Lovelace] married [William] .;spouse\n",
}


def essence(mention):
    return mention.text, mention.head, mention.tail, mention.label


@pytest.mark.parametrize("read", [read_mentions, read_inputs])
@pytest.mark.parametrize("name", FILES)
def test_every_format_is_recognised_however_it_is_saved(save, name, read):
    content, expected = FILES[name], (TEXT, Entity(0, 12, "Ada Lovelace"), Entity(21, 28, "William"), "spouse")
    windows = content.replace("\n", "\r\n")
    for path in (
        save(name, content),
        save(f"{name}.gz", f"\ufeff\n{content}"),
        save(f"w{name}", windows.encode("utf-16")),
    ):
        assert [essence(mention) for mention in read(path)] == [expected]


def test_unlabelled_sentences(save):
    semeval = list(read_mentions(save("test.txt", f'8001\t"{MARKED}"\n8002\t""Hi," said <e1>a</e1> to <e2>b</e2>"\n')))
    assert [(mention.id, mention.label) for mention in semeval] == [("8001", None), ("8002", None)]
    assert semeval[1].text == '"Hi," said a to b'
    plain = read_mentions(save("plain.txt", f"[Mold] causes [headaches]\n\n{MARKED}\n"))
    assert [mention.head.text for mention in plain] == ["Mold", "Ada Lovelace"]


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(OURS).encode())))
    assert [mention.label for mention in read_mentions("-")] == ["spouse"]


def test_a_prediction_reads_back_and_answers_take_the_official_form():
    head, tail, words = (
        Entity(0, 12, "Ada Lovelace", "PER", "Q7259"),
        Entity(21, 28, "William"),
        (Span(13, 20, "married"),),
    )
    prediction = Prediction("7", TEXT, head, tail, "spouse(e1,e2)", 0.9, words, True, ())
    assert mention_from(json.loads(msgspec.json.encode(prediction))) == Mention(
        TEXT, head, tail, "7", "spouse(e1,e2)", words
    )
    assert list(answer_lines([prediction])) == ["7\tspouse(e1,e2)\n"]


@pytest.mark.parametrize(("given", "read"), [(None, None), ([], ()), (["a", "b"], ("a", "b")), (0, "0")])
def test_labels(given, read):
    assert mention_from(OURS | {"label": given}).label == read


def test_tacred_brackets_and_types():
    mention = mention_from(TACRED | {"token": ["-LRB-", "Ada", "-RRB-", "MIT"], "subj_start": 1, "subj_type": "PERSON"})
    assert (mention.text, mention.head) == ("( Ada ) MIT", Entity(2, 5, "Ada", "PERSON"))


@pytest.mark.parametrize(
    ("text", "tail", "cause"),
    [
        (TEXT, {"start": 21, "end": 27, "text": "William"}, "probably inclusive"),
        (TEXT, {"start": 3, "end": 4, "text": "William"}, "probably token offsets"),
        (TEXT, {"start": 3, "end": 3, "name": "William"}, "probably token offsets"),
        ("Ada Lovelace 😀😀 married William", {"start": 26, "end": 33, "text": "William"}, "UTF-16"),
        ("Ada Lovelace вышла за William", {"start": 29, "end": 36, "text": "William"}, "count bytes"),
        (TEXT, {"start": 22, "end": 29, "text": "William"}, "count from 1"),
        (TEXT, {"start": 13, "end": 20, "text": "William"}, "stands at 21:28"),
        (TEXT, {"start": 21, "end": 99}, "do not fit a text of 30 characters"),
        (TEXT, {"start": 29, "end": 29}, "probably inclusive"),
        (TEXT, {"start": -5, "end": 3}, "do not fit"),
        (TEXT, {"start": 3, "end": 4}, "white space. They may be token offsets"),
        (TEXT, {"start": "x", "end": 4}, r"\$.tail.start"),
        (TEXT, None, "tail has no offsets"),
        ("Ada Lovelace, William and William", "William", "2 times"),
    ],
)
def test_wrong_offsets_name_the_record_and_the_cause(text, tail, cause):
    with pytest.raises(InputError, match=f"Record 'r7'.*{cause}"):
        mention_from(OURS | {"id": "r7", "text": text, "tail": tail})


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (OPENNRE | {"h": {"name": "Ada Lovelace", "pos": [0, 1]}}, "probably inclusive"),
        (OPENNRE | {"t": {"pos": [21, 28]}}, "count characters"),
        (BY_CHARACTER | {"t": {"name": "William", "pos": [3, 4]}}, "token offsets"),
        (TACRED | {"obj_end": 5}, "ends are inclusive"),
        (FEWREL | {"t": ["ada", "", [[3]]]}, "cover 'William', not 'ada'"),
    ],
)
def test_wrong_token_positions(record, cause):
    with pytest.raises(InputError, match=cause):
        mention_from(record)


def test_names_match_whatever_their_case_spacing_and_accents_form():
    record = {"text": "Rene\u0301  Coty met me", "head": {"start": 0, "end": 11, "text": "rené coty"}, "tail": "me"}
    assert mention_from(record).head.text == "Rene\u0301  Coty"


@pytest.mark.parametrize("bad", [b'{"text": "cut', b"[1]", b'{"text": "no pair"}', b'{"text": "caf\xe9"}'])
def test_a_bad_record_stops_with_its_line_or_is_counted(save, bad):
    good = json.dumps(OURS).encode()
    path = save("long.jsonl", b"\n".join([good, b"", bad, good]))
    with pytest.raises(InputError, match=r"long.jsonl, line 3: .*--skip-bad"):
        list(read_mentions(path))
    skipped = Skipped(skip_bad=True)
    assert len(list(read_mentions(path, skipped))) == 2
    assert skipped.report()[0] == "Skipped 1 bad record:"


def test_errors_in_a_long_array_have_their_line(save):
    lines = ["[", *[json.dumps(TACRED) + ","] * 2000, json.dumps(TACRED | {"obj_end": 9}) + ",", '{"token": oops}]']
    skipped = Skipped(skip_bad=True)
    with pytest.raises(InputError, match="line 2003: This is not valid JSON"):
        list(read_mentions(save("long.json", "\n".join(lines)), skipped))
    assert "line 2002" in skipped.examples[0]


def test_half_an_emoji_keeps_the_offsets(save):
    (mention,) = read_mentions(save("cut.jsonl", json.dumps(OURS | {"text": TEXT + "\ud83d"})))
    assert mention.text == TEXT + "\ufffd"


@pytest.mark.parametrize("shape", ["{0}\n", "[{0}]", '{{"spouse": [{0}]}}'])
def test_memory_does_not_grow_with_the_file(save, shape):
    record = json.dumps(FEWREL | {"tokens": [*TOKENS, "x" * 4000]})
    path = save("big.json", shape.format(("\n" if "\n" in shape else ",").join([record] * 1000)))
    next(read_mentions(path))
    tracemalloc.start()
    count = sum(1 for _ in read_mentions(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1000
    assert peak < path.stat().st_size / 4


@pytest.mark.parametrize(
    ("name", "count", "labels"),
    [("semeval2010/TRAIN_FILE.TXT", 8000, 19), ("fewrel/val_wiki.json", 11200, 16), ("wiki80/dev.txt", 5600, 80)],
)
def test_public_data(data, name, count, labels):
    mentions = list(read_mentions(data / name))
    assert (len(mentions), len({mention.label for mention in mentions})) == (count, labels)
    assert all(m.text[span.start : span.end] == span.text for m in mentions for span in (m.head, m.tail))
