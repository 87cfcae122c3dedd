import random
from dataclasses import replace

from relwhy.formats import parse_marked
from relwhy.reader.learning.swapping import Swapper
from relwhy.records import Span

BIRTHS = [("Ada", "London"), ("Marie", "Warsaw"), ("Niels", "Copenhagen")]
MENTIONS = [
    *(replace(parse_marked(f"[{who}] was born in [{where}]."), label="birthplace") for who, where in BIRTHS),
    replace(parse_marked("[Acme] bought [Volna]."), label="owns"),
]


def test_donors_play_the_same_part_and_offsets_follow():
    swapper, rng = Swapper(MENTIONS), random.Random(0)
    made = [mention for _ in range(50) for mention in swapper(rng)]
    assert {m.text for m in made if m.label == "owns"} == {"Acme bought Volna."}
    assert {m.text for m in made if m.label == "birthplace"} == {
        f"{who} was born in {where}." for who, _ in BIRTHS for _, where in BIRTHS
    }
    assert all(m.text[e.start : e.end] == e.text for m in made for e in (m.head, m.tail))


def test_stray_donors_come_from_any_relation():
    swapper, rng = Swapper(MENTIONS), random.Random(0)
    assert any("Acme was born" in mention.text for _ in range(50) for mention in swapper(rng, stray=1))


def test_a_sentence_with_a_rationale_label_is_left_as_it_is():
    mentions = [replace(mention, rationale=(Span(mention.head.end + 1, mention.head.end + 4),)) for mention in MENTIONS]
    assert Swapper(mentions)(random.Random(0), stray=1) == mentions
